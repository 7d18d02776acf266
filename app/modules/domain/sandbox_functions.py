"""The functions that sandboxed code calls. Each reads one snapshot and nothing else.

Results cost model tokens, so lists carry only the fields that comparing needs. A list is cut only by a `limit`
that the caller can see; one that would be too long is refused.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from sqlalchemy import Row, Select

from app.aviation.airports import Airport
from app.aviation.catalogue import Catalogue
from app.contracts.base import Json, JsonObject, Text, storable
from app.contracts.errors import BAD_REQUEST, TOO_LARGE, Refusal
from app.contracts.snapshots import Snapshot
from app.modules.domain.flights import FlightRecord, earliest_flights, get_flight
from app.modules.domain.plans import name_key, plan_from_row, plans_at
from app.modules.domain.recent import Recent
from app.modules.domain.routing import resolve_stops, route_through
from app.modules.domain.tables import plan_versions
from app.platform.database.engine import Database

MAX_ROWS = 2000
DEFAULT_NEAREST = 5
_ROWS_ON_THE_LOOP = 50


def _code_of(value: Json) -> Json:
    """Lets an airport that another function returned stand for its code."""
    return value.get("code", value) if isinstance(value, dict) else value


def _as_list(value: Json) -> Json:
    return value if isinstance(value, list) else [value] if value else []


def _as_pair(value: Json) -> Json:
    return [value.get("lat"), value.get("lon")] if isinstance(value, dict) else value


Words = Annotated[Text, Field(max_length=200)]
Code = Annotated[Words, BeforeValidator(_code_of)]
Codes = Annotated[list[Code], BeforeValidator(_as_list)]
Limit = Annotated[int, Field(ge=1, le=MAX_ROWS)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
Amount = Annotated[float, Field(ge=0, le=10**6)]

_COORDINATES = TypeAdapter[tuple[float, float]](Annotated[tuple[float, float], BeforeValidator(_as_pair)])


KnownFlights = Recent[tuple[int, str], FlightRecord]
"""By data revision and number. A revision never changes, so an entry cannot go stale."""


@dataclass(frozen=True)
class World:
    database: Database
    catalogue: Catalogue
    snapshot: Snapshot
    known_flights: KnownFlights


async def position_get(world: World, /) -> JsonObject:
    position = world.snapshot.position
    return {"lat": position.lat, "lon": position.lon, "time": world.snapshot.taken_at.isoformat(timespec="seconds")}


async def airport_get(world: World, /, code: Code) -> JsonObject:
    return world.catalogue.get(code).details(world.snapshot.taken_at)


async def airports_search(
    world: World, /, query: Words, limit: Annotated[int, Field(ge=1, le=200)] = 10
) -> list[JsonObject]:
    return [{**_brief(airport), "status": airport.status} for airport in world.catalogue.search(query, limit)]


async def airports_nearest(
    world: World,
    /,
    limit: Limit | None = None,
    radius_km: Amount | None = None,
    min_runway_m: Amount | None = None,
    paved: bool = False,
    scheduled: bool = True,
    near: Json = None,
) -> list[JsonObject]:
    """A radius with no limit gives everything inside it."""
    wanted = limit or (DEFAULT_NEAREST if radius_km is None else MAX_ROWS + 1)
    nearest = partial(
        world.catalogue.nearest,
        *_origin(world, near),
        radius_km=radius_km,
        min_runway_m=min_runway_m,
        paved=paved,
        scheduled=scheduled,
    )

    def rows(count: int) -> list[JsonObject]:
        return [
            {**_brief(airport, paved=paved), "distance_km": km, "bearing_deg": bearing}
            for airport, km, bearing in nearest(limit=count)
        ]

    found = rows(min(wanted, _ROWS_ON_THE_LOOP))
    if len(found) == _ROWS_ON_THE_LOOP < wanted:
        found = await asyncio.to_thread(rows, wanted)
    if len(found) > MAX_ROWS:
        raise Refusal(TOO_LARGE, f"Over {MAX_ROWS} airports are that close. Pass a smaller radius_km, or a limit.")
    return found


async def flight_get(world: World, /, flight_number: Words) -> JsonObject:
    key = (world.snapshot.data_revision, flight_number)
    flight = world.known_flights.get(key) or world.known_flights.put(key, await get_flight(world.database, *key))
    return _flight(world, flight)


async def flights_list(
    world: World,
    /,
    to: Code | None = None,
    within_minutes: Amount | None = None,
    limit: Limit | None = None,
    offset: Offset = 0,
) -> list[JsonObject]:
    """Earliest first. `within_minutes` leaves out the flights that have gone."""
    query = earliest_flights(
        world.snapshot.data_revision,
        world.snapshot.taken_at,
        offset + (limit or MAX_ROWS + 1),
        to=world.catalogue.get(to).code if to else None,
        within_minutes=within_minutes,
    )
    rows = await _page(world, query, limit, offset, "to or within_minutes")
    return [_flight(world, FlightRecord.from_row(row)) for row in rows]


async def route_preview(
    world: World, /, code: Code, via: Codes | None = None, speed_kmh: Amount | None = None
) -> JsonObject:
    stops = resolve_stops(world.catalogue, [*(via or ()), code])
    route = route_through(world.snapshot.position, stops, speed_kmh)
    preview = route.model_dump(include={"distance_km", "minutes", "legs"}, exclude_none=True)
    if closed := [stop.code for stop in stops if stop.status == "closed"]:
        preview["closed"] = closed
    return preview


async def plans_list(
    world: World, /, name: Words | None = None, limit: Limit | None = None, offset: Offset = 0
) -> list[JsonObject]:
    """Most recently saved first. `name` is any part of a name."""
    query = plans_at(world.snapshot.user_id, world.snapshot.plans_revision)
    if name:
        query = query.where(plan_versions.c.name_key.contains(name_key(name), autoescape=True))
    rows = await _page(world, query, limit, offset, "name")
    return [plan_from_row(row).model_dump(mode="json", exclude={"id"}) for row in rows]


async def _page(
    world: World, query: Select[*tuple[Any, ...]], limit: int | None, offset: int, filters: str
) -> Sequence[Row[Any]]:
    rows = await world.database.run(query.offset(offset).limit(limit or MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        remedy = f"Filter by {filters}, or read pages with limit={MAX_ROWS} and offset."
        raise Refusal(TOO_LARGE, f"Over {MAX_ROWS} rows match. {remedy}")
    return rows


def _origin(world: World, near: Json) -> tuple[float, float]:
    if near in (None, "", "aircraft"):
        return world.snapshot.position.lat, world.snapshot.position.lon
    if isinstance(code := _code_of(near), str):
        airport = world.catalogue.get(storable(code))
        return airport.lat, airport.lon
    try:
        return _COORDINATES.validate_python(near)
    except ValidationError:
        remedy = "Leave it out to measure from the aircraft."
        raise Refusal(BAD_REQUEST, f'near is an airport code such as "SVO", or [lat, lon]. {remedy}') from None


def _brief(airport: Airport, *, paved: bool = False) -> JsonObject:
    return {
        "code": airport.code,
        "name": airport.name,
        "city": airport.city,
        "country": airport.country,
        "lat": airport.lat,
        "lon": airport.lon,
        "longest_runway_m": airport.longest_runway_m(paved),
    }


def _flight(world: World, flight: FlightRecord) -> JsonObject:
    shown = flight.shown(world.catalogue, world.snapshot.taken_at)
    minutes_left = shown.departure_in_minutes - shown.travel_minutes - shown.buffer_minutes
    return shown.model_dump(exclude={"demo"}) | {"minutes_left": minutes_left}
