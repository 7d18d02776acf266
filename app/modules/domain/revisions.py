"""`data_revision`: one counter over the shared airports and flights."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import func, select

from app.contracts.events import SHARED_EVENTS, DataChanged, Event
from app.modules.domain.sql import Sql, Transaction, transaction
from app.modules.domain.tables import data_state
from app.platform.runtime import Runtime

_CURRENT = select(data_state.c.revision)
_TAKE_WRITERS_LOCK = select(func.pg_advisory_xact_lock(func.hashtext("chat-agent data writer")))


@dataclass(frozen=True)
class DataWrite:
    sql: Transaction
    revision: int
    """The one being written."""

    @property
    def previous(self) -> int:
        return self.revision - 1


async def current_revision(sql: Sql) -> int:
    return int((await sql.run(_CURRENT))[0].revision)


async def hold_revision(sql: Transaction) -> None:
    """No data write can commit until this transaction ends."""
    await sql.run(_CURRENT.with_for_update(read=True))


class Revisions:
    def __init__(self, runtime: Runtime, announced: int = 0) -> None:
        self._runtime = runtime
        self._announced = announced
        # Writers queue here, so that those behind a long import do not each hold a connection.
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[DataWrite]:
        """One transaction that makes the next revision."""
        async with self._turn, transaction(self._runtime.database) as sql:
            await sql.run(_TAKE_WRITERS_LOCK)
            revision = await current_revision(sql) + 1
            yield DataWrite(sql, revision)
            # The counter's row is locked last, so an approval waits for the commit and not for the whole import.
            await sql.run(data_state.update().values(revision=revision))
        await self._announce(revision)

    async def announce_outside_writes(self) -> None:
        """A command-line import shares the database with a server, but not its in-memory bus."""
        await self._announce(await current_revision(self._runtime.database))

    async def _announce(self, revision: int) -> None:
        if revision > self._announced:
            self._announced = revision
            event = Event(kind="data", data=DataChanged(data_revision=revision))
            await self._runtime.bus.publish(SHARED_EVENTS, event)
