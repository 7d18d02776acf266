"""The flight table as the page and the API see it: always the current revision."""

from datetime import UTC, date, datetime

from sqlalchemy import ColumnElement, or_, select

from app.aviation.airports import Airport
from app.aviation.catalogue import Catalogue
from app.aviation.flights import local_to_utc, normalise_flight_number
from app.contracts.data import FlightBody, FlightChange, FlightRef, Flights, FlightSearch, StoredFlight, Written
from app.contracts.errors import BAD_REQUEST, Refusal
from app.features.airports.data import catalogue
from app.features.flights.data import FLIGHTS, FlightRecord, count_flights, get_flight, in_minutes
from app.features.flights.tables import flights
from app.kit import Host
from app.kit.sql import retire, visible


async def search(host: Host, query: FlightSearch) -> Flights:
    world = await host.world()
    airports, revision = await catalogue(world), world.revision(FLIGHTS)
    conditions = [_matching(query.text, airports)] if query.text.strip() else []
    matches = select(flights).where(visible(flights, revision), *conditions).order_by(flights.c.flight_number)
    rows = await host.sql.run(matches.offset(query.offset).limit(query.limit))
    now = datetime.now(UTC)
    return Flights(
        flights=[FlightRecord.from_row(row).shown(airports, now) for row in rows],
        total=await count_flights(host.sql, revision, *conditions),
        data_revision=revision,
    )


async def get(host: Host, query: FlightRef) -> StoredFlight:
    world = await host.world()
    airports, revision = await catalogue(world), world.revision(FLIGHTS)
    flight = await get_flight(world, query.flight_number)
    return StoredFlight(**dict(flight.shown(airports, datetime.now(UTC))), data_revision=revision)


async def put(host: Host, change: FlightChange) -> StoredFlight:
    number, body = normalise_flight_number(change.flight_number), change.flight
    if body.flight_number and normalise_flight_number(body.flight_number) != number:
        raise Refusal(BAD_REQUEST, f"The path names flight {number} and the body {body.flight_number}. Name one.")
    async with host.write(FLIGHTS) as write:
        airports = await catalogue(write.world)
        airport, now = airports.get(body.to), datetime.now(UTC)
        flight = FlightRecord(
            flight_number=number,
            destination=airport.code,
            departure_at=_departure_time(body, airport, now),
            travel_minutes=body.travel_minutes,
            buffer_minutes=body.buffer_minutes,
        )
        await write.world.sql.run(retire(flights, write.revision).where(flights.c.flight_number == number))
        await write.world.sql.run(flights.insert().values(**dict(flight), added=write.revision))
    return StoredFlight(**dict(flight.shown(airports, now)), data_revision=write.revision)


async def delete(host: Host, target: FlightRef) -> Written:
    async with host.write(FLIGHTS) as write:
        flight = await get_flight(write.world, target.flight_number)
        await write.world.sql.run(
            retire(flights, write.revision).where(flights.c.flight_number == flight.flight_number)
        )
    return Written(data_revision=write.revision)


def _matching(text: str, airports: Catalogue) -> ColumnElement[bool]:
    fragment = "".join(filter(str.isalnum, text.upper()))
    codes = [airport.code for airport in airports.search(text)]
    return or_(flights.c.flight_number.contains(fragment or text, autoescape=True), flights.c.destination.in_(codes))


def _departure_time(body: FlightBody, airport: Airport, now: datetime) -> datetime:
    if body.departure_at is None:
        return in_minutes(now, body.departure_in_minutes or 0)
    try:
        clock = datetime.fromisoformat(body.departure_at)
    except ValueError:
        clock = None
    if clock is None or _is_bare_date(body.departure_at):
        raise Refusal(
            BAD_REQUEST,
            "departure_at must be a date and time,"
            " such as 2030-03-14T09:30 (local to the airport) or 2030-03-14T09:30+03:00.",
        )
    return local_to_utc(clock, airport.timezone)


def _is_bare_date(text: str) -> bool:
    """`datetime.fromisoformat` would take it for midnight."""
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
