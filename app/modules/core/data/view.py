"""A chat's aircraft and what its page shows."""

from typing import Annotated

from litestar import get, put
from litestar.params import JSONBody, QueryParameter

from app.contracts.agent import GET_MAP
from app.contracts.data import (
    LIST_PLANS,
    MOVE_AIRCRAFT,
    PREVIEW_ROUTE,
    Move,
    Plan,
    PlansQuery,
    PositionBody,
    RouteQuery,
    View,
)
from app.contracts.geo import Position, Route
from app.contracts.snapshots import TAKE_SNAPSHOT, Snapshot
from app.platform.bus import Bus
from app.platform.web.access import USER, Caller, SessionId


@get("/view", opt=USER)
async def get_view(caller: Caller, session_id: SessionId) -> View:
    """The chat's aircraft and map, and the caller's plans."""
    chat = await caller.chat(session_id)
    snapshot = await caller.bus.call(TAKE_SNAPSHOT, chat)
    return View(
        position=snapshot.position,
        data_revision=snapshot.data_revision,
        plans=await _all_plans(caller.bus, snapshot),
        map=await caller.bus.call(GET_MAP, chat),
    )


@put("/position", opt=USER)
async def put_position(caller: Caller, session_id: SessionId, data: JSONBody[PositionBody]) -> Position:
    """Moves the aircraft. An old `revision` is refused with 409 and the current `position`."""
    chat = await caller.chat(session_id)
    return await caller.bus.call(MOVE_AIRCRAFT, Move(**dict(chat), position=data))


@get("/route", opt=USER)
async def preview_route(
    caller: Caller, session_id: SessionId, codes: Annotated[list[str], QueryParameter(min_items=1)]
) -> Route:
    """The route from the aircraft through `codes`. Draws and stores nothing."""
    chat = await caller.chat(session_id)
    return await caller.bus.call(PREVIEW_ROUTE, RouteQuery(session_id=chat.session_id, codes=codes))


async def _all_plans(bus: Bus, snapshot: Snapshot) -> list[Plan]:
    plans: list[Plan] = []
    before = None
    while True:
        query = PlansQuery(user_id=snapshot.user_id, plans_revision=snapshot.plans_revision, before=before)
        page = await bus.call(LIST_PLANS, query)
        plans += page.plans
        if (before := page.before) is None:
            return plans


ROUTES = [get_view, put_position, preview_route]
