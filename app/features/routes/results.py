"""A route as it is drawn under an answer."""

from app.contracts.base import JsonObject
from app.contracts.words import joined
from app.features.airports.strings import CLOSED_NOTE
from app.features.routes import strings
from app.kit import Result, World, column, fact, note, result, row


async def route(world: World, preview: JsonObject) -> Result:
    legs, timed = preview["legs"], "minutes" in preview
    stops = [strings.AIRCRAFT if legs[0]["start"] == "aircraft" else legs[0]["start"], *(leg["end"] for leg in legs)]
    measures = {"distance_km": column(strings.DISTANCE, "distance"), "bearing_deg": column(strings.BEARING, "bearing")}
    if timed:
        measures["minutes"] = column(strings.TIME, "minutes")
    several = len(legs) > 1
    return result(
        "route",
        joined(stops, " → "),
        facts=[
            fact(strings.DISTANCE, preview["distance_km"], "distance"),
            *([] if several else [fact(strings.BEARING, legs[0]["bearing_deg"], "bearing")]),
            *([fact(strings.TIME, preview["minutes"], "minutes")] if timed else []),
        ],
        columns=[column(strings.FROM), column(strings.TO, "code"), *measures.values()] if several else [],
        rows=[row(stops[at], leg["end"], *(leg[key] for key in measures)) for at, leg in enumerate(legs) if several],
        notes=[note(CLOSED_NOTE(codes=", ".join(preview["closed"])), "problem")] if "closed" in preview else [],
    )
