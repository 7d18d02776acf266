"""A transaction that is used as the pool is, so that one query function serves both."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Executable, Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.platform.database.engine import Database, reporting_outages, rows_of


@dataclass(frozen=True)
class Transaction:
    connection: AsyncConnection

    async def run(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        # Here and not at the transaction's end, or an outage would be blamed on the feature that met it.
        with reporting_outages():
            return await rows_of(self.connection, statement, parameters)


@asynccontextmanager
async def transaction(database: Database) -> AsyncIterator[Transaction]:
    async with database.transaction() as connection:
        yield Transaction(connection)
