"""Local edits to the catalogue. Each airport has one, which every further change is merged into."""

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
from app.contracts.geo import Place, Position
from app.features.airports.data import AIRPORTS, Catalogues, catalogue, find_by_id
from app.features.airports.tables import airport_edits
from app.features.flights.data import flight_numbers
from app.features.flights.tables import flights
from app.kit import Host, Write
from app.kit.sql import Sql, retire, visible


async def get(host: Host, query: AirportRef) -> AirportDetails:
    world = await host.world(query.user_id, query.session_id)
    return await _details(host, query.code, world.revision(AIRPORTS), world.position if query.session_id else None)


async def edit(host: Host, change: AirportChange) -> AirportDetails:
    edit = _checked(change.patch)
    async with host.write(AIRPORTS) as write:
        airport = (await catalogue(write.world)).get(change.code)
        earlier = await _find_edit(write.world.sql, write.revision - 1, airport.id)
        await _store(write, airport.id, earlier.merged(edit) if earlier else edit)
    return await _details(host, airport.code, write.revision)


async def add(host: Host, addition: AirfieldAddition) -> AirportDetails:
    code, edit = addition.airfield.code, _checked(addition.airfield)
    async with host.write(AIRPORTS) as write:
        if taken := (await catalogue(write.world)).find(code):
            raise Refusal(CONFLICT, f"{code} is already the code of {taken.name}. Choose another code.")
        await _store(write, code, edit)
    return await _details(host, code, write.revision)


async def reset(host: Host, target: AirportRef) -> Written:
    async with host.write(AIRPORTS) as write:
        airport = (await catalogue(write.world)).find(target.code)
        if airport and airport.kind == "private":
            await _refuse_if_flights_use(write, airport)
        # An edit outlives an airport that a newer catalogue dropped, and is then listed under its id.
        edit = airport_edits.c.airport_id == (airport.id if airport else target.code)
        if not await write.world.sql.run(retire(airport_edits, write.revision).where(edit).returning(airport_edits)):
            raise Refusal(NOT_FOUND, f"“{target.code[:40]}” has no local edit to reset. Check the code.")
    return Written(data_revision=write.revision)


async def edits(host: Host, page: Page) -> LocalEdits:
    world = await host.world()
    airports, current = await catalogue(world), visible(airport_edits, world.revision(AIRPORTS))
    latest_first = select(airport_edits).where(current).order_by(airport_edits.c.added.desc())
    rows = await host.sql.run(latest_first.offset(page.offset).limit(page.limit))
    [(total,)] = await host.sql.run(select(func.count()).where(current))
    return LocalEdits(edits=[_listed(row, airports) for row in rows], total=total)


async def _details(host: Host, code: str, revision: int, start: Position | None = None) -> AirportDetails:
    airport = (await host.service(Catalogues).at(host.sql, revision)).get(code)
    details = airport.details(datetime.now(UTC))
    if airport.kind == "private":
        details["origin"] = "private"
    else:
        details["origin"] = "edited" if await _find_edit(host.sql, revision, airport.id) else "catalogue"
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


async def _store(write: Write[Place], airport_id: str, edit: AirportEdit) -> None:
    await write.world.sql.run(retire(airport_edits, write.revision).where(airport_edits.c.airport_id == airport_id))
    fields = edit.model_dump(exclude_none=True)
    await write.world.sql.run(airport_edits.insert().values(airport_id=airport_id, edit=fields, added=write.revision))


async def _refuse_if_flights_use(write: Write[Place], airfield: Airport) -> None:
    if numbers := await flight_numbers(
        write.world.sql, write.revision - 1, flights.c.destination == airfield.code, limit=5
    ):
        message = f"Flights still use {airfield.code}, such as {', '.join(numbers)}. Change or delete them first."
        raise Refusal(CONFLICT, message)


def _listed(row: Row[Any], airports: Catalogue) -> LocalEdit:
    airport = find_by_id(airports, row.airport_id)
    return LocalEdit(
        code=airport.code if airport else row.airport_id,
        name=airport.name if airport else "",
        private=airport is not None and airport.kind == "private",
        changes=row.edit,
        edited_at=row.edited_at,
    )
