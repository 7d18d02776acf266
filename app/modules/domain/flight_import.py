"""Importing a flight table: every row in one revision, or none."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

import pydantic_core
from sqlalchemy import text
from sqlalchemy.dialects.postgresql import insert

from app.aviation.catalogue import Catalogue
from app.aviation.flight_table import FlightRow, read_flights
from app.contracts.base import Ack
from app.contracts.data import FlightImport, ImportResult, UploadChunk
from app.contracts.errors import CONFLICT, Refusal
from app.modules.domain.catalogues import Catalogues
from app.modules.domain.flights import FlightRecord, in_minutes
from app.modules.domain.revisions import Revisions, current_revision
from app.modules.domain.settings import DomainSettings
from app.modules.domain.sql import Transaction, transaction
from app.modules.domain.tables import upload_chunks
from app.platform.database.engine import Database

PREVIEW_ROWS = 100
# Encoding one batch holds the event loop for a few milliseconds.
BATCH_ROWS = 1000

_CREATE_INCOMING = text("""
    CREATE TEMPORARY TABLE incoming (
        flight_number text COLLATE "C", destination text, departure_at timestamptz,
        travel_minutes integer, buffer_minutes integer
    ) ON COMMIT DROP""")
_FILL_INCOMING = text("INSERT INTO incoming SELECT * FROM json_populate_recordset(NULL::incoming, CAST(:rows AS json))")
_SAME_FLIGHT = "f.flight_number = i.flight_number AND f.removed IS NULL"
_DIFFERS = """(f.destination, f.departure_at, f.travel_minutes, f.buffer_minutes)
    IS DISTINCT FROM (i.destination, i.departure_at, i.travel_minutes, i.buffer_minutes)"""
_COMPARE = text(f"""
    SELECT count(*) FILTER (WHERE f.added IS NULL) AS added,
           count(*) FILTER (WHERE f.added IS NOT NULL AND {_DIFFERS}) AS changed
    FROM incoming i LEFT JOIN flights f ON {_SAME_FLIGHT}""")
_RETIRE_CHANGED = text(
    f"UPDATE flights f SET removed = :revision, removed_at = now() FROM incoming i WHERE {_SAME_FLIGHT} AND {_DIFFERS}"
)
# ON CONFLICT, and not NOT EXISTS: planned for a small table, that would rescan it as it grows.
_ADD_MISSING = text("""
    INSERT INTO flights (flight_number, destination, departure_at, travel_minutes, buffer_minutes, added)
    SELECT *, :revision FROM incoming ON CONFLICT (flight_number) WHERE removed IS NULL DO NOTHING""")


class FlightImporter:
    def __init__(self, database: Database, catalogues: Catalogues, revisions: Revisions) -> None:
        self._database = database
        self._catalogues = catalogues
        self._revisions = revisions
        self._settings = DomainSettings()
        # One file in memory at a time.
        self._turn = asyncio.Lock()

    async def stage(self, chunk: UploadChunk) -> Ack:
        row = insert(upload_chunks).values(upload_id=chunk.upload_id, index=chunk.index, content=chunk.content)
        await self._database.run(row.on_conflict_do_nothing())
        return Ack()

    async def import_upload(self, upload: FlightImport) -> ImportResult:
        async with self._turn:
            rows = await self.read(await self._take_upload(upload), upload.file_name)
            return await (self.preview(rows) if upload.dry_run else self.commit(rows))

    async def read(self, content: bytes, file_name: str) -> list[FlightRow]:
        catalogue, _ = await self._catalogues.current(self._database)
        return await asyncio.to_thread(
            read_flights,
            content,
            file_name,
            catalogue,
            max_bytes=self._settings.max_import_bytes,
            max_rows=self._settings.max_import_rows,
        )

    async def preview(self, rows: Sequence[FlightRow]) -> ImportResult:
        async with transaction(self._database) as sql:
            revision = await current_revision(sql)
            return await _compare(sql, rows, await self._catalogues.at(sql, revision), revision, dry_run=True)

    async def commit(self, rows: Sequence[FlightRow]) -> ImportResult:
        async with self._revisions.write() as write:
            catalogue = await self._catalogues.at(write.sql, write.previous)
            if gone := sorted(code for code in {row.to for row in rows} if catalogue.find(code) is None):
                raise Refusal(CONFLICT, f"{gone[0]} was removed while the file was being read. Nothing was imported.")
            result = await _compare(write.sql, rows, catalogue, write.revision, dry_run=False)
            await write.sql.run(_RETIRE_CHANGED, {"revision": write.revision})
            await write.sql.run(_ADD_MISSING, {"revision": write.revision})
            # Otherwise open connections keep plans that scan the table, made while it was small.
            await write.sql.run(text("ANALYZE flights"))
        return result

    async def _take_upload(self, upload: FlightImport) -> bytes:
        staged = upload_chunks.delete().where(upload_chunks.c.upload_id == upload.upload_id)
        chunks = await self._database.run(staged.returning(upload_chunks.c["index"], upload_chunks.c.content))
        if len(chunks) != upload.chunks:
            raise Refusal(CONFLICT, "Part of the upload is missing, so nothing was imported. Send the file again.")
        return b"".join(chunk.content for chunk in sorted(chunks))


async def _compare(
    sql: Transaction, rows: Sequence[FlightRow], catalogue: Catalogue, revision: int, *, dry_run: bool
) -> ImportResult:
    """Leaves the rows in the temporary table `incoming`."""
    now = datetime.now(UTC)
    await sql.run(_CREATE_INCOMING)
    for start in range(0, len(rows), BATCH_ROWS):
        batch = [_record(row, now) for row in rows[start : start + BATCH_ROWS]]
        await sql.run(_FILL_INCOMING, {"rows": pydantic_core.to_json(batch).decode()})
    await sql.run(text("ANALYZE incoming"))
    [counts] = await sql.run(_COMPARE)
    return ImportResult(
        data_revision=revision,
        dry_run=dry_run,
        imported=len(rows),
        added=counts.added,
        changed=counts.changed,
        unchanged=len(rows) - counts.added - counts.changed,
        flights=[_record(row, now).shown(catalogue, now) for row in rows[:PREVIEW_ROWS]],
    )


def _record(row: FlightRow, now: datetime) -> FlightRecord:
    return FlightRecord(
        flight_number=row.flight_number,
        destination=row.to,
        departure_at=row.departure_at or in_minutes(now, row.departure_in_minutes or 0),
        travel_minutes=row.travel_minutes,
        buffer_minutes=row.buffer_minutes,
    )
