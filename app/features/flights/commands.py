from app.contracts.words import joined
from app.features.flights import strings
from app.kit import BadArguments, CommandRun


async def flight(run: CommandRun, text: str) -> str:
    if not text:
        raise BadArguments
    found = await run.call("flight_get", text)
    await run.call("map_show_route", code=found["to"])
    verdict = strings.TIME_LEFT if found["minutes_left"] >= 0 else strings.TIME_SHORT
    return joined([strings.SUMMARY(**found), verdict(minutes=abs(found["minutes_left"]))])
