"""Lets one query function serve both a lone statement and a transaction.

Code inside a transaction must use that transaction for every query: if it asked the pool for a second connection,
transactions waiting on its locks could be holding them all.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Executable, Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.platform.database.engine import Database


@dataclass(frozen=True)
class Transaction:
    connection: AsyncConnection

    async def run(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        result = await self.connection.execute(statement, parameters)
        return result.all() if result.returns_rows else ()


Sql: TypeAlias = Database | Transaction


@asynccontextmanager
async def transaction(database: Database) -> AsyncIterator[Transaction]:
    async with database.transaction() as connection:
        yield Transaction(connection)
