"""Dropping rows that no snapshot can still read."""

from datetime import UTC, datetime, timedelta

from app.modules.domain.tables import airport_edits, catalogues, flights, plan_versions, upload_chunks
from app.platform.database.engine import Database
from app.settings import Settings

_ABANDONED_UPLOAD = timedelta(hours=1)


def retention(settings: Settings) -> timedelta:
    """Never under a day, so that a queued request keeps its snapshot whatever the setting."""
    return timedelta(days=max(settings.keep_days, 1))


async def prune(database: Database, keep: timedelta) -> None:
    """A snapshot younger than `keep` was taken after these rows were replaced. A proposal carries its own basis."""
    now = datetime.now(UTC)
    for table in (flights, airport_edits, catalogues):
        await database.run(table.delete().where(table.c.removed_at < now - keep))
    await database.run(plan_versions.delete().where(plan_versions.c.deleted_at < now - keep))
    await database.run(upload_chunks.delete().where(upload_chunks.c.staged_at < now - _ABANDONED_UPLOAD))
