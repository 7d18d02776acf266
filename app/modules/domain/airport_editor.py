"""Local edits to the catalogue. Each airport has one, which every further change is merged into."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Row, func, select

from app.aviation.airports import Airport, AirportEdit
from app.aviation.catalogue import Catalogue
from app.aviation.geometry import bearing_deg, distance_km
from app.contracts.data import (
    AirfieldAddition,
    AirportChange,
    AirportDetails,
    AirportPatch,
    AirportRef,
    LocalEdit,
    LocalEdits,
    Page,
    Written,
)
from app.contracts.errors import BAD_REQUEST, CONFLICT, NOT_FOUND, Refusal
from app.contracts.geo import Position
from app.modules.domain.catalogues import Catalogues, find_by_id
from app.modules.domain.flights import flight_numbers
from app.modules.domain.positions import take_snapshot
from app.modules.domain.revisions import DataWrite, Revisions
from app.modules.domain.sql import Sql
from app.modules.domain.tables import airport_edits, flights, retire, visible
from app.platform.database.engine import Database


@dataclass(frozen=True)
class AirportEditor:
    database: Database
    catalogues: Catalogues
    revisions: Revisions

    async def get(self, query: AirportRef) -> AirportDetails:
        snapshot = await take_snapshot(self.database, query.session_id)
        return await self._details(query.code, snapshot.data_revision, snapshot.position if query.session_id else None)

    async def edit(self, change: AirportChange) -> AirportDetails:
        edit = _checked(change.patch)
        async with self.revisions.write() as write:
            airport = (await self.catalogues.at(write.sql, write.previous)).get(change.code)
            earlier = await _find_edit(write.sql, write.previous, airport.id)
            await _store(write, airport.id, earlier.merged(edit) if earlier else edit)
        return await self._details(airport.code, write.revision)

    async def add(self, addition: AirfieldAddition) -> AirportDetails:
        code, edit = addition.airfield.code, _checked(addition.airfield)
        async with self.revisions.write() as write:
            if taken := (await self.catalogues.at(write.sql, write.previous)).find(code):
                raise Refusal(CONFLICT, f"{code} is already the code of {taken.name}. Choose another code.")
            await _store(write, code, edit)
        return await self._details(code, write.revision)

    async def reset(self, target: AirportRef) -> Written:
        async with self.revisions.write() as write:
            airport = (await self.catalogues.at(write.sql, write.previous)).find(target.code)
            if airport and airport.kind == "private":
                await _refuse_if_flights_use(write, airport)
            # An edit outlives an airport that a newer catalogue dropped, and is then listed under its id.
            edit = airport_edits.c.airport_id == (airport.id if airport else target.code)
            if not await write.sql.run(retire(airport_edits, write.revision).where(edit).returning(airport_edits)):
                raise Refusal(NOT_FOUND, f"“{target.code[:40]}” has no local edit to reset. Check the code.")
        return Written(data_revision=write.revision)

    async def edits(self, page: Page) -> LocalEdits:
        catalogue, revision = await self.catalogues.current(self.database)
        current = visible(airport_edits, revision)
        latest_first = select(airport_edits).where(current).order_by(airport_edits.c.added.desc())
        rows = await self.database.run(latest_first.offset(page.offset).limit(page.limit))
        [(total,)] = await self.database.run(select(func.count()).where(current))
        return LocalEdits(edits=[_listed(row, catalogue) for row in rows], total=total)

    async def _details(self, code: str, revision: int, start: Position | None = None) -> AirportDetails:
        airport = (await self.catalogues.at(self.database, revision)).get(code)
        details = airport.details(datetime.now(UTC))
        if airport.kind == "private":
            details["origin"] = "private"
        else:
            details["origin"] = "edited" if await _find_edit(self.database, revision, airport.id) else "catalogue"
        if start:
            details["distance_km"] = round(distance_km(start.lat, start.lon, airport.lat, airport.lon), 3)
            details["bearing_deg"] = bearing_deg(start.lat, start.lon, airport.lat, airport.lon)
        return AirportDetails(**details, data_revision=revision)


def _checked(patch: AirportPatch) -> AirportEdit:
    if not (fields := patch.model_dump(exclude_none=True, exclude={"code"})):
        raise Refusal(BAD_REQUEST, f"Nothing to change. Give any of: {', '.join(AirportPatch.model_fields)}.")
    try:
        return AirportEdit(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(BAD_REQUEST, f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}.") from None


async def _find_edit(sql: Sql, revision: int, airport_id: str) -> AirportEdit | None:
    edits = select(airport_edits.c.edit).where(visible(airport_edits, revision))
    rows = await sql.run(edits.where(airport_edits.c.airport_id == airport_id))
    return AirportEdit.model_validate(rows[0].edit) if rows else None


async def _store(write: DataWrite, airport_id: str, edit: AirportEdit) -> None:
    await write.sql.run(retire(airport_edits, write.revision).where(airport_edits.c.airport_id == airport_id))
    fields = edit.model_dump(exclude_none=True)
    await write.sql.run(airport_edits.insert().values(airport_id=airport_id, edit=fields, added=write.revision))


async def _refuse_if_flights_use(write: DataWrite, airfield: Airport) -> None:
    if numbers := await flight_numbers(write.sql, write.previous, flights.c.destination == airfield.code, limit=5):
        message = f"Flights still use {airfield.code}, such as {', '.join(numbers)}. Change or delete them first."
        raise Refusal(CONFLICT, message)


def _listed(row: Row[Any], catalogue: Catalogue) -> LocalEdit:
    airport = find_by_id(catalogue, row.airport_id)
    return LocalEdit(
        code=airport.code if airport else row.airport_id,
        name=airport.name if airport else "",
        private=airport is not None and airport.kind == "private",
        changes=row.edit,
        edited_at=row.edited_at,
    )
