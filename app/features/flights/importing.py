"""Importing a flight table: every row in one revision, or none."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

import pydantic_core
from sqlalchemy import text

from app.aviation.catalogue import Catalogue
from app.aviation.flight_table import FlightRow, read_flights
from app.contracts.data import FlightImport, ImportResult
from app.contracts.errors import CONFLICT, Refusal
from app.features.airports.data import catalogue
from app.features.flights.data import FLIGHTS, FlightRecord, in_minutes
from app.features.flights.settings import ImportSettings
from app.kit import Host, Upload
from app.kit.sql import Sql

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


def _one_file_in_memory() -> asyncio.Lock:
    return asyncio.Lock()


async def import_upload(host: Host, upload: FlightImport) -> ImportResult:
    async with host.service(_one_file_in_memory):
        content = await host.take_upload(Upload.model_validate(upload, from_attributes=True))
        rows = await read(host, content, upload.file_name)
        return await (preview(host, rows) if upload.dry_run else commit(host, rows))


async def read(host: Host, content: bytes, file_name: str) -> list[FlightRow]:
    airports, limits = await catalogue(await host.world()), ImportSettings()
    return await asyncio.to_thread(
        read_flights, content, file_name, airports, max_bytes=limits.max_import_bytes, max_rows=limits.max_import_rows
    )


async def preview(host: Host, rows: Sequence[FlightRow]) -> ImportResult:
    world = await host.world()
    airports = await catalogue(world)
    async with host.transaction() as sql:
        return await _compare(sql, rows, airports, world.revision(FLIGHTS), dry_run=True)


async def commit(host: Host, rows: Sequence[FlightRow]) -> ImportResult:
    async with host.write(FLIGHTS) as write:
        airports, sql = await catalogue(write.world), write.world.sql
        if gone := sorted(code for code in {row.to for row in rows} if airports.find(code) is None):
            raise Refusal(CONFLICT, f"{gone[0]} was removed while the file was being read. Nothing was imported.")
        result = await _compare(sql, rows, airports, write.revision, dry_run=False)
        await sql.run(_RETIRE_CHANGED, {"revision": write.revision})
        await sql.run(_ADD_MISSING, {"revision": write.revision})
        # Otherwise open connections keep plans that scan the table, made while it was small.
        await sql.run(text("ANALYZE flights"))
    return result


async def _compare(
    sql: Sql, rows: Sequence[FlightRow], airports: Catalogue, revision: int, *, dry_run: bool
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
        flights=[_record(row, now).shown(airports, now) for row in rows[:PREVIEW_ROWS]],
    )


def _record(row: FlightRow, now: datetime) -> FlightRecord:
    return FlightRecord(
        flight_number=row.flight_number,
        destination=row.to,
        departure_at=row.departure_at or in_minutes(now, row.departure_in_minutes or 0),
        travel_minutes=row.travel_minutes,
        buffer_minutes=row.buffer_minutes,
    )
