from litestar import get, put
from litestar.params import JSONBody

from app.contracts.preferences import CHANGE_PREFERENCES, Preferences, PreferencesChange
from app.kit.web import USER, Caller


@get("/core/preferences", opt=USER)
async def get_preferences(caller: Caller) -> Preferences:
    """The caller's. What was never chosen is null."""
    return await _change(caller, Preferences())


@put("/core/preferences", opt=USER)
async def put_preferences(caller: Caller, data: JSONBody[Preferences]) -> Preferences:
    """Changes the fields given, and answers with all. Null clears one."""
    return await _change(caller, data)


async def _change(caller: Caller, preferences: Preferences) -> Preferences:
    change = PreferencesChange(
        user_id=caller.user.id, preferences=preferences, given=list(preferences.model_fields_set)
    )
    return await caller.bus.call(CHANGE_PREFERENCES, change)


ROUTES = [get_preferences, put_preferences]
