from app.contracts.base import JsonObject
from app.features.airports.arguments import MAX_ROWS, Amount, Code, Limit, Offset, Words, too_many_rows
from app.features.airports.data import catalogue
from app.features.flights.data import FLIGHTS, FlightRecord, earliest_flights, get_flight
from app.kit import World


async def flight_get(world: World, flight_number: Words) -> JsonObject:
    """its destination and departure, and the time left

    Keys: to, departure_in_minutes, travel_minutes, buffer_minutes, and minutes_left after both.
    """
    return await _described(world, await get_flight(world, flight_number))


async def flights_list(
    world: World,
    to: Code | None = None,
    within_minutes: Amount | None = None,
    limit: Limit | None = None,
    offset: Offset = 0,
) -> list[JsonObject]:
    """earliest first

    `within_minutes` leaves out the flights that have gone.
    """
    world.depends_on(FLIGHTS)
    count = limit or MAX_ROWS + 1
    query = earliest_flights(
        world.revision(FLIGHTS),
        world.now,
        offset + count,
        to=(await catalogue(world)).get(to).code if to else None,
        within_minutes=within_minutes,
    )
    rows = await world.sql.run(query.offset(offset).limit(count))
    if len(rows) > MAX_ROWS:
        raise too_many_rows("to or within_minutes")
    return [await _described(world, FlightRecord.from_row(row)) for row in rows]


async def _described(world: World, flight: FlightRecord) -> JsonObject:
    shown = flight.shown(await catalogue(world), world.now)
    minutes_left = shown.departure_in_minutes - shown.travel_minutes - shown.buffer_minutes
    return shown.model_dump(exclude={"demo"}) | {"minutes_left": minutes_left}
