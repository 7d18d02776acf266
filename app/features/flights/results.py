"""Flights as they are drawn under an answer."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote, urlencode

from app.contracts.base import JsonObject
from app.contracts.results import Action, Cell, Level, Measure, Note
from app.features.airports.strings import FIRST_ROWS
from app.features.flights import strings
from app.kit import Result, Said, World, action, column, fact, note, result, row

_MOST_ROWS = 50
_MOST_CALENDARS = 3
_FIELDS: dict[str, tuple[Said, Measure]] = {
    "to": (strings.AIRPORT, "code"),
    "destination": (strings.DESTINATION, "code"),
    "status": (strings.STATUS, "text"),
    "departure_at": (strings.DEPARTURE, "time"),
    "scheduled_at": (strings.SCHEDULED, "time"),
    "arrival_at": (strings.ARRIVAL, "time"),
    "departure_in_minutes": (strings.DEPARTS_IN, "minutes"),
    "travel_minutes": (strings.TRAVEL, "minutes"),
    "buffer_minutes": (strings.BUFFER, "minutes"),
    "leave_by": (strings.LEAVE_BY, "time"),
    "minutes_left": (strings.TO_SPARE, "minutes"),
}
_IN_A_LIST = ("to", "destination", "status", "departure_at", "leave_by", "minutes_left")


async def flight(world: World, found: JsonObject) -> Result:
    return result(
        "flight",
        strings.TITLE(number=found["flight_number"]),
        facts=[
            fact(label, cell, measure)
            for key, (label, measure) in _FIELDS.items()
            if (cell := _cell(found, key)) is not None
        ],
        notes=_notes([found]),
        actions=[_calendar(found, strings.TO_CALENDAR)] if _is_ahead(found) else [],
    )


async def flights(world: World, found: Sequence[JsonObject]) -> Result | None:
    if not (shown := found[:_MOST_ROWS]):
        return None
    keys = [key for key in _IN_A_LIST if any(_cell(each, key) is not None for each in shown)]
    cut = [note(FIRST_ROWS(shown=len(shown), total=len(found)))] if len(shown) < len(found) else []
    ahead = [each for each in shown if _is_ahead(each) and each["minutes_left"] >= 0][:_MOST_CALENDARS]
    return result(
        "flights",
        strings.FLIGHTS,
        columns=[column(strings.FLIGHT), *(column(*_FIELDS[key]) for key in keys)],
        rows=[
            row(
                each["flight_number"],
                *(_cell(each, key, strings.STATUSES["scheduled"]) for key in keys),
                level=_level(each),
            )
            for each in shown
        ],
        notes=[*_notes(shown), *cut],
        actions=[
            _calendar(
                each,
                strings.FLIGHT_TO_CALENDAR(
                    number=each["flight_number"], day=short_day(each["departure_at"] or each["leave_by"])
                ),
            )
            for each in ahead
        ],
    )


def warnings(found: Sequence[JsonObject]) -> Iterator[Said]:
    if closed := sorted({each["to"] for each in found if each.get("airport_closed")}):
        yield strings.AIRPORT_CLOSED(codes=", ".join(closed))
    for each in found:
        for moment in each.get("cancelled_before", ()):
            yield strings.EARLIER_CANCELLED(number=each["flight_number"], when=clock(moment))


def short_day(moment: str) -> Said:
    month = int(moment[5:7]) - 1
    return strings.DAY(day=int(moment[8:10]), month=strings.MONTHS[month])


def clock(moment: str) -> Said:
    return strings.CLOCK(time=moment[11:16], day=short_day(moment))


def _notes(found: Sequence[JsonObject]) -> list[Note]:
    notes = [note(warning, "problem") for warning in warnings(found)]
    if own := sorted({each["to"] for each in found if each.get("own_travel")}):
        notes.append(note(strings.OWN_TRAVEL(codes=", ".join(own))))
    return notes


def _cell(found: JsonObject, key: str, usual_status: Said | None = None) -> Cell:
    if key == "status":
        return usual_status if found[key] == "scheduled" else strings.STATUSES[found[key]]
    return found.get(key)


def _level(found: JsonObject) -> Level:
    if found.get("airport_closed"):
        return "problem"
    return "warning" if found["minutes_left"] < 0 else "info"


def _is_ahead(found: JsonObject) -> bool:
    return found["status"] in ("scheduled", "delayed") and found["departure_in_minutes"] >= 0


def _calendar(found: JsonObject, label: Said) -> Action:
    query = f"?{urlencode({'departure_at': found['departure_at']})}" if found["departure_at"] else ""
    return action(label, path=f"core/domain/flights/{quote(found['flight_number'])}/calendar{query}")
