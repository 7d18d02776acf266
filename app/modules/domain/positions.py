"""Each chat's aircraft, and the snapshot that freezes it with the data and the user's plans."""

from datetime import UTC, datetime

from sqlalchemy import bindparam, select
from sqlalchemy.dialects.postgresql import insert

from app.aviation.geometry import wrap_lon
from app.contracts.base import new_id
from app.contracts.data import STALE_POSITION, Move
from app.contracts.errors import Refusal
from app.contracts.events import PositionMoved
from app.contracts.geo import Position
from app.contracts.snapshots import Snapshot
from app.modules.domain.sql import Sql, Transaction
from app.modules.domain.tables import data_state, plan_owners, positions
from app.platform.runtime import Runtime

START = Position(lat=55.7, lon=37.6, revision=0)
"""Where the aircraft of a chat with no row is."""

_SNAPSHOT = select(
    data_state.c.revision.label("data_revision"),
    plan_owners.c.revision.label("plans_revision"),
    positions.c.lat,
    positions.c.lon,
    positions.c.revision,
).select_from(
    data_state.outerjoin(positions, positions.c.session_id == bindparam("session_id")).outerjoin(
        plan_owners, plan_owners.c.user_id == bindparam("user_id")
    )
)


async def take_snapshot(sql: Sql, session_id: str, user_id: str = "") -> Snapshot:
    """One statement, so the three revisions belong to the same instant."""
    [row] = await sql.run(_SNAPSHOT, {"session_id": session_id, "user_id": user_id})
    return Snapshot(
        snapshot_id=new_id(),
        user_id=user_id,
        taken_at=datetime.now(UTC),
        position=START if row.revision is None else Position(lat=row.lat, lon=row.lon, revision=row.revision),
        data_revision=row.data_revision,
        plans_revision=row.plans_revision or 0,
    )


async def lock_chat(sql: Transaction, session_id: str) -> None:
    """Holds off moves, and other work on the chat's proposals. Makes the row if there is none to lock."""
    row = insert(positions).values(session_id=session_id, **START.model_dump())
    await sql.run(row.on_conflict_do_update(index_elements=["session_id"], set_={"revision": positions.c.revision}))


async def move_aircraft(runtime: Runtime, move: Move) -> Position:
    seen = move.position.revision
    position = Position(lat=move.position.lat, lon=wrap_lon(move.position.lon), revision=seen + 1)
    if seen == START.revision:
        await runtime.database.run(
            insert(positions).values(session_id=move.session_id, **START.model_dump()).on_conflict_do_nothing()
        )
    moved = await runtime.database.run(
        positions.update()
        .where(positions.c.session_id == move.session_id, positions.c.revision == seen)
        .values(position.model_dump())
        .returning(positions.c.revision)
    )
    if not moved:
        current = (await take_snapshot(runtime.database, move.session_id)).position
        raise Refusal(
            STALE_POSITION,
            f"The aircraft's position is at revision {current.revision}, not {seen}. Send that revision to move it.",
            extra={"position": current.model_dump()},
        )
    await runtime.notify(move.user_id, "position", PositionMoved(session_id=move.session_id, position=position))
    return position
