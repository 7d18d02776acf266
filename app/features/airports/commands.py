import re

from app.contracts.units import M_PER_FT, distance
from app.contracts.words import joined
from app.features.airports import strings
from app.features.weather.arguments import take_categories
from app.kit import BadArguments, CommandRun

MAX_NEAREST = 20


async def nearest(run: CommandRun, text: str) -> str:
    text, categories = take_categories(text)
    numbers = re.fullmatch(r"(?:([0-9]{1,2})\b)?\s*(?:([0-9]{3,5})\s*(?:m|м|(ft|feet|фт|футов))?\.?)?", text, re.I)
    if not numbers or not 0 < (count := int(numbers[1] or 5)) <= MAX_NEAREST:
        raise BadArguments
    runway = {"min_runway_m": round(int(numbers[2]) * (M_PER_FT if numbers[3] else 1))} if numbers[2] else {}
    weather = {"category": categories} if categories else {}
    if not (airports := await run.call("airports_nearest", limit=count, **runway, **weather)):
        return strings.NONE_NEAR
    await run.call("map_show_points", codes=[airport["code"] for airport in airports])
    listed = [
        strings.AT_DISTANCE(code=airport["code"], distance=distance(airport["distance_km"], run.world.units))
        for airport in airports
    ]
    return strings.NEAREST(airports=joined(listed, ", "))
