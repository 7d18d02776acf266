"""Reading a chat's past: for the page, for the model and for search."""

from dataclasses import dataclass

from sqlalchemy import delete, select, text

from app.contracts.agent import MapState
from app.modules.agent.records import COLUMNS, Context, Request
from app.modules.agent.tables import requests
from app.platform.database.engine import Database
from app.platform.database.search import contains_ignoring_case

PAGE_TURNS = 50
_MAX_CONTEXT_TURNS = 300
_MAX_FOUND_CHATS = 200
_LAST_POSITION = 2**63 - 1

_PAGE = text(f"""
    SELECT {COLUMNS} FROM requests WHERE session_id = :session_id AND position < :before
    ORDER BY position DESC LIMIT {PAGE_TURNS + 1}""")

# Only the turns that the last prompt held are read, so a long chat costs no more than a short one.
_WINDOW = text(f"""
    SELECT position, status, context::text FROM requests
    WHERE session_id = :session_id AND context IS NOT NULL AND position >= coalesce((
        SELECT CAST(context ->> 'window_start' AS bigint) FROM requests
        WHERE session_id = :session_id AND context IS NOT NULL ORDER BY position DESC LIMIT 1), 0)
    ORDER BY position DESC LIMIT {_MAX_CONTEXT_TURNS}""")

_MAP = text("""
    SELECT map::text FROM requests WHERE session_id = :session_id AND map IS NOT NULL ORDER BY position DESC LIMIT 1""")


@dataclass(frozen=True)
class PastTurn:
    position: int
    undecided: bool
    context: Context


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, session_id: str, before: int | None) -> list[Request]:
        """Newest first; one more than a page, if there is more."""
        values = {"session_id": session_id, "before": _LAST_POSITION if before is None else before}
        return [Request.from_row(row) for row in await self._database.run(_PAGE, values)]

    async def window(self, session_id: str) -> list[PastTurn]:
        """Oldest first."""
        return [
            PastTurn(row.position, row.status == "AWAITING_CONFIRMATION", Context.model_validate_json(row.context))
            for row in reversed(await self._database.run(_WINDOW, {"session_id": session_id}))
        ]

    async def last_drawn(self, session_id: str) -> MapState:
        row = await self._database.first(_MAP, {"session_id": session_id})
        return MapState.model_validate_json(row.map) if row else MapState()

    async def chats_mentioning(self, user_id: str, words: str) -> list[str]:
        found = contains_ignoring_case(requests.c.text, words) | contains_ignoring_case(
            requests.c.outcome["result"].astext, words
        )
        query = select(requests.c.session_id).distinct().where(requests.c.user_id == user_id, found)
        return [row.session_id for row in await self._database.run(query.limit(_MAX_FOUND_CHATS))]

    async def forget(self, session_id: str) -> list[str]:
        """Deletes the chat's requests and artifacts, and gives the ids of those that were running."""
        statement = delete(requests).where(requests.c.session_id == session_id)
        rows = await self._database.run(statement.returning(requests.c.request_id, requests.c.status))
        return [row.request_id for row in rows if row.status == "RUNNING"]
