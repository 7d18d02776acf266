import re

from app.contracts.units import distance
from app.contracts.words import joined
from app.features.airports.strings import CLOSED_NOTE
from app.features.routes import strings
from app.kit import BadArguments, CommandRun


async def route(run: CommandRun, text: str) -> str:
    destination, *via = re.split(r"\s+(?:via|через)\s+", text, maxsplit=1, flags=re.IGNORECASE)
    if not destination:
        raise BadArguments
    stops = {"via": via[0].replace(",", " ").split()} if via else {}
    drawn = await run.call("map_show_route", code=destination, **stops)
    closed = [CLOSED_NOTE(codes=", ".join(drawn["closed"]))] if "closed" in drawn else []
    return joined([strings.ROUTE(code=drawn["to"], distance=distance(drawn["distance_km"], run.world.units)), *closed])
