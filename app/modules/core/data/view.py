"""A chat's aircraft and what its page shows."""

from typing import Annotated

from litestar import get, put
from litestar.params import JSONBody, QueryParameter

from app.contracts.agent import GET_MAP
from app.contracts.data import (
    MOVE_AIRCRAFT,
    PREVIEW_ROUTE,
    Move,
    PositionBody,
    RouteQuery,
    View,
)
from app.contracts.geo import Position, Route
from app.contracts.snapshots import TAKE_SNAPSHOT
from app.modules.core.data.plans import all_plans
from app.platform.web.access import USER, Caller, SessionId


@get("/view", opt=USER)
async def get_view(caller: Caller, session_id: SessionId) -> View:
    """The chat's aircraft and map, and the caller's plans."""
    chat = await caller.chat(session_id)
    snapshot = await caller.bus.call(TAKE_SNAPSHOT, chat)
    return View(
        position=snapshot.position,
        data_revision=snapshot.data_revision,
        plans=await all_plans(caller.bus, snapshot),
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


ROUTES = [get_view, put_position, preview_route]
