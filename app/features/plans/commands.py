import re

from app.features.trips.commands import typed_trip
from app.kit import BadArguments, CommandRun

# The last colon that is not a time's.
_NAME_AND_TRIP = re.compile(r"(.*\S)\s*(?:(?<!\d):|:(?!\d\d))\s*(.+)", re.DOTALL)


async def save(run: CommandRun, text: str) -> str:
    if not (parts := _NAME_AND_TRIP.fullmatch(text)):
        raise BadArguments
    asked = await typed_trip(run.world, parts[2], first_is_origin=False)
    if asked.arrive_by or asked.avoid or asked.avoid_countries or not asked.scheduled:
        raise BadArguments
    given = {"origin": asked.route.origin, "aircraft": asked.aircraft, "depart_at": asked.depart_at}
    more = {field: value for field, value in given.items() if value}
    await run.call("plan_save", name=parts[1], airport_codes=asked.route.stops, **more)
    return ""
