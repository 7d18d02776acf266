"""From settings to a migrated database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from app.platform.database.embedded import embedded_postgres
from app.platform.database.engine import Database, parse_url
from app.platform.database.migrations import migrate
from app.settings import Settings


@asynccontextmanager
async def open_database(settings: Settings, *, serving: bool = False, migrated: bool = True) -> AsyncIterator[Database]:
    """`serving` claims the data folder for as long as the block runs; other callers share a running server."""
    async with AsyncExitStack() as stack:
        if settings.database_url:
            url = parse_url(settings.database_url.get_secret_value())
        else:
            url = await stack.enter_async_context(embedded_postgres(settings.data_dir, serving=serving))
        if migrated:
            await asyncio.to_thread(migrate, url)
        database = Database(url)
        stack.push_async_callback(database.close)
        yield database
