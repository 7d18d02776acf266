"""The connection pool. A lost database surfaces as one refusal, UNAVAILABLE, and the pool heals by itself."""

import json
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import pydantic_core
import structlog
from sqlalchemy import URL, Executable, MetaData, Row, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.contracts.errors import UNAVAILABLE, Refusal

log = structlog.get_logger()

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
    }
)
POOL_SIZE = 10


def parse_url(url: str) -> URL:
    return make_url(url).set(drivername="postgresql+psycopg")


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._engine = create_async_engine(
            url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=8,
            pool_use_lifo=True,
            hide_parameters=True,
            json_serializer=pydantic_core.to_json,
            json_deserializer=json.loads,
            connect_args={"connect_timeout": 5, "client_encoding": "utf8"},
        )

    async def run(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        """One statement, committed. Build hot statements once, with `bindparam`, and pass `parameters`."""
        with _reporting_outages():
            async with self._engine.connect() as connection:
                result = await connection.execute(statement, parameters)
                return result.all() if result.returns_rows else ()

    async def first(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Row[Any] | None:
        return next(iter(await self.run(statement, parameters)), None)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """READ COMMITTED. Never wait for a model, a person or the bus inside it."""
        with _reporting_outages():
            async with self._engine.connect() as connection:
                await connection.execution_options(isolation_level="READ COMMITTED")
                async with connection.begin():
                    yield connection

    async def close(self) -> None:
        await self._engine.dispose()


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
        log.warning("database unavailable", error=str(getattr(error, "orig", error)).partition("\n")[0])
        raise Refusal(UNAVAILABLE, "The database is not answering. Try again in a moment.") from error
