"""Flights as they are drawn under an answer."""

from collections.abc import Sequence

from app.contracts.base import JsonObject
from app.contracts.results import Measure
from app.features.airports.strings import FIRST_ROWS
from app.features.flights import strings
from app.kit import Result, Said, World, column, fact, note, result, row

_MOST_ROWS = 50
_FIELDS: dict[str, tuple[Said, Measure]] = {
    "to": (strings.AIRPORT, "code"),
    "departure_in_minutes": (strings.DEPARTS_IN, "minutes"),
    "travel_minutes": (strings.TRAVEL, "minutes"),
    "buffer_minutes": (strings.BUFFER, "minutes"),
    "minutes_left": (strings.TO_SPARE, "minutes"),
}


async def flight(world: World, found: JsonObject) -> Result:
    facts = [fact(label, found[key], measure) for key, (label, measure) in _FIELDS.items()]
    return result("flight", strings.TITLE(number=found["flight_number"]), facts=facts)


async def flights(world: World, found: Sequence[JsonObject]) -> Result | None:
    if not (shown := found[:_MOST_ROWS]):
        return None
    return result(
        "flights",
        strings.FLIGHTS,
        columns=[column(strings.FLIGHT), *(column(*field) for field in _FIELDS.values())],
        rows=[row(each["flight_number"], *(each[key] for key in _FIELDS)) for each in shown],
        notes=[note(FIRST_ROWS(shown=len(shown), total=len(found)))] if len(shown) < len(found) else [],
    )
