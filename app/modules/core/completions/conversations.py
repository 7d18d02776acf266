"""Finds the chat that a list of messages belongs to, since a client resends them all and names no chat.

A chat goes on only from its end: an edited, regenerated or unknown conversation gets a new one. A digest covers the
user's id, so the same messages from someone else match nothing.
"""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, func, insert, literal, select, update

from app.contracts.base import new_id
from app.modules.core.completions.tables import conversations
from app.platform.web.access import CallContext

Messages = list[tuple[str, str]]
"""The role and text of each."""

_REPEAT_WITHIN = timedelta(minutes=15)
_row = conversations.c


@dataclass(frozen=True)
class Place:
    session_id: str
    request_id: str
    is_new: bool
    """The client has had no answer from this chat."""


class Conversation:
    """`messages` end with the question."""

    def __init__(self, caller: CallContext, messages: Messages) -> None:
        self._caller = caller
        self._database = caller.runtime.database
        self._messages = messages

    async def find_place(self) -> Place:
        asked, before, request_id = self._digest(self._messages), self._digest(self._messages[:-1]), new_id()
        # A client that gave up waiting sends the same again, and joins the request.
        repeated = (_row.asked == asked) & (_row.updated_at > func.now() - _REPEAT_WITHIN)
        running_or_new = func.coalesce(_row.request_id, literal(request_id, _row.request_id.type))
        if place := await self._take(repeated, request_id=running_or_new):
            return place
        # After Stop or an error, the last question has no answer in the client's copy.
        continued = (_row.asked == before) | ((_row.answered == before) & _row.request_id.is_(None))
        if place := await self._take(continued, asked=asked, request_id=request_id, updated_at=func.now()):
            return place
        session_id = (await self._caller.chat(new_id())).session_id
        await self._database.run(
            insert(conversations).values(session_id=session_id, asked=asked, request_id=request_id)
        )
        return Place(session_id, request_id, is_new=True)

    async def note_answer(self, place: Place, content: str) -> None:
        """Like any write, it is refused if the client has hung up; a repeat then still finds the request."""
        answered = self._digest([*self._messages, ("assistant", content)])
        await self._settle(place, answered=answered, asked=None)

    async def note_failure(self, place: Place) -> None:
        await self._settle(place)

    async def _take(self, matches: ColumnElement[bool], **values: object) -> Place | None:
        """One statement, so that of two branches from the same answer only one gets the chat."""
        latest = select(_row.session_id).where(matches).order_by(_row.updated_at.desc()).limit(1)
        taking = update(conversations).where(_row.session_id == latest.correlate(None).scalar_subquery(), matches)
        row = await self._database.first(taking.values(values).returning(*_row))
        return Place(row.session_id, row.request_id, is_new=row.answered is None) if row else None

    async def _settle(self, place: Place, **values: object) -> None:
        own = (_row.session_id == place.session_id) & (_row.request_id == place.request_id)
        await self._database.run(update(conversations).where(own).values(request_id=None, **values))

    def _digest(self, messages: Messages) -> str:
        # Clients trim and rewrap what they store.
        words = [(role, text.split()) for role, text in messages]
        return hashlib.sha256(json.dumps([self._caller.user.id, words]).encode()).hexdigest()
