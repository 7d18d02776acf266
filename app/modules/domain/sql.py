"""A transaction that is used as the pool is, so that one query function serves both."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Executable, Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.platform.database.engine import Database


@dataclass(frozen=True)
class Transaction:
    connection: AsyncConnection

    async def run(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        result = await self.connection.execute(statement, parameters)
        return result.all() if result.returns_rows else ()


@asynccontextmanager
async def transaction(database: Database) -> AsyncIterator[Transaction]:
    async with database.transaction() as connection:
        yield Transaction(connection)
