"""Recognises column names, in Russian or English, with the units and time zones written beside them."""

import re
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import lru_cache
from typing import Literal

from app.aviation.flight_table.cells import INVALID_TABLE, Cell, Row, quoted, text_of
from app.aviation.flight_table.dates import NAMED_ZONE, DateOrder, parse_zone
from app.aviation.flight_table.durations import UNIT_MINUTES
from app.contracts.errors import Refusal

Field = Literal["flight", "to", "departure", "date", "time", "zone", "departure_in", "travel", "buffer"]
CLOCK_FIELDS: tuple[Field, ...] = ("departure", "time", "date")

_DEPARTURE = "(departure|departs?|dep|takeoff|вылета?|отправлени[ея])"
_AIRPORT = "(airport|аэропорта?|а п)"

# A whole name must match, so "Arrival time" or "Departure (EST)" is never taken for something else.
# Of several columns for one field, the one that matches the earliest pattern is used.
_NAMES: dict[Field, list[str]] = {
    "flight": ["((номер|код|no|n) )?(flight|flt|рейса?)( ?(number|num|no|nr|code|id|номер))?", "number|номер|callsign"],
    "to": [
        f"(to|куда)( {_AIRPORT})?( code)?|{_AIRPORT} to",
        f"({_AIRPORT}|destination|dest) code|код {_AIRPORT}( назначения)?",
        f"{_AIRPORT}( name)?|аэродром|(destination|dest|arrival|{_DEPARTURE}) {_AIRPORT}|destination|dest|назначение"
        f"|направление|({_AIRPORT}|пункт|город) (назначения|прилета|прибытия|{_DEPARTURE})",
        "iata|иата|code|код",
        "icao|икао",
        "city|город",
    ],
    "departure": [
        f"{_DEPARTURE}( (at|в|date ?time|дата время))?|(date ?time|дата время|время дата)( {_DEPARTURE})?|std|когда",
        "etd",
    ],
    "date": [f"{_DEPARTURE} date|(date|дата|день) {_DEPARTURE}|flight date|дата рейса", "date|дата|day|день"],
    "time": [f"{_DEPARTURE} time|(time|время) {_DEPARTURE}", "time|время"],
    "zone": ["time ?zone|tz|(часовой )?пояс|offset"],
    "departure_in": [f"{_DEPARTURE} (in|через)|((time|время|осталось) )?(to|until|before|до) {_DEPARTURE}"],
    "travel": [
        f"((time|время) )?((на|в) )?(travel|drive|driving|journey|commute|transfer|road|дорог[аеиу]|пут[иь]|проезда?"
        f"|трансфера?|поездк[аиу]|ехать)( (time|duration))?( (to|до) {_AIRPORT})?|(time to|(время )?до) {_AIRPORT}"
    ],
    "buffer": ["((time|время|safety) )?(на )?(buffer|margin|reserve|spare|запаса?|резерва?|буфер)( (time|времени))?"],
}
_PATTERNS = [(field, rank, re.compile(name)) for field, names in _NAMES.items() for rank, name in enumerate(names)]
_FILLER = frozenset(
    {"of", "and", "the", "и", "по", "local", "lt", "местное", "местн", "scheduled", "planned", "плановое"}
)
_CODE_SYSTEMS = frozenset({"iata", "icao", "иата", "икао"})
_FORMAT_HINT = re.compile(r"\b(?:(?:dd?|mm?|yy|yyyy|hh?|ss|дд|мм|гг|гггг|чч?|сс)(?:[./:-]|\b)){2,}")
_ZONE = re.compile(rf"(?<![^\W_]){NAMED_ZONE}(?![^\W_])")
_MOSCOW_TIME = re.compile(r"\b(московское|москве|moscow)\b")
_ANNOUNCEMENT = re.compile(
    rf"\b(?:times?|timezone|время|пояс)\W+(?:[^\W\d]+\W+){{0,3}}?({NAMED_ZONE})\b"
    rf"|(?<![\d:] )\b({NAMED_ZONE}) (?:time|время)"
)
_TYPE_NAMES = frozenset({"", "no", "id", "text", "string", "iso", "iso 8601", "unit", "units", "текст", "ед изм"})
_MAX_COLUMNS = 500

_REQUIRED: list[tuple[set[Field], str]] = [
    ({"flight"}, "“flight_number” or “Рейс”"),
    ({"to"}, "“to” or “Куда”"),
    ({"departure", "date", "time", "departure_in"}, "“departure_at” or “Вылет” (or “departure_in_minutes”)"),
    ({"travel"}, "“travel_minutes” or “Дорога, мин”"),
    ({"buffer"}, "“buffer_minutes” or “Запас, мин”"),
]


@dataclass(frozen=True)
class Label:
    """What a header cell, or a cell of a units row, says."""

    name: str
    unit_minutes: float | None
    zone: tzinfo | None
    date_order: DateOrder | None


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    label: Label


Columns = dict[Field, Column]


def named_fields(row: Row) -> set[Field]:
    return {found[0] for cell in row[:_MAX_COLUMNS] if (found := _field(_label(text_of(cell))))}


def missing_columns(row: Row) -> list[str]:
    fields = named_fields(row)
    return [names for choices, names in _REQUIRED if fields.isdisjoint(choices)]


def read_header(row: Row, number: int) -> Columns:
    candidates: dict[Field, list[tuple[int, Column]]] = {}
    for index, cell in enumerate(row[:_MAX_COLUMNS]):
        label = _label(text_of(cell))
        if found := _field(label):
            candidates.setdefault(found[0], []).append((found[1], Column(index, text_of(cell), label)))
    columns = {}
    for field, ranked in candidates.items():
        best = min(rank for rank, _ in ranked)
        columns[field], *rivals = [column for rank, column in ranked if rank == best]
        if rivals:
            titles = f"{quoted(columns[field].title)} and {quoted(rivals[0].title)}"
            raise Refusal(INVALID_TABLE, f"Row {number}: the columns {titles} mean the same. Rename or remove one.")
    return columns


def joined_header(upper: Row, lower: Row) -> list[Cell]:
    """A header of two rows: "Departure" over "Date" and "Time", or names over a blank or a unit."""
    joined: list[Cell] = []
    for index in range(min(max(len(upper), len(lower)), _MAX_COLUMNS)):
        top, bottom = (text_of(row[index]) if index < len(row) else "" for row in (upper, lower))
        both = f"{top} {bottom}".strip() if top != bottom else top
        joined.append(both if named_fields([both]) else bottom)
    return joined


def announced_zone(row: Row) -> tzinfo | None:
    """From a title or a note such as "All times UTC" or «Время московское»."""
    text = _MOSCOW_TIME.sub("мск", " ".join(text_of(cell) for cell in row[:20]).lower())
    found = _ANNOUNCEMENT.search(text)
    return parse_zone(found[1] or found[2]) if found else None


def with_units(columns: Columns, row: Row) -> Columns | None:
    """The columns as the row under the header describes them, or None if that row is not units or more names."""
    described = {}
    for field, column in columns.items():
        below, above = _label(text_of(row[column.index]) if column.index < len(row) else ""), column.label
        if below.name not in _TYPE_NAMES and not _field(below):
            return None
        label = Label(
            above.name,
            below.unit_minutes or above.unit_minutes,
            below.zone or above.zone,
            below.date_order or above.date_order,
        )
        described[field] = replace(column, label=label)
    return described


@lru_cache(maxsize=1024)
def _label(text: str) -> Label:
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower().replace("ё", "е").replace("_", " ")
    text = _MOSCOW_TIME.sub("мск", text)
    zone = _ZONE.search(text)
    order: DateOrder | None = None
    if hint := re.search(r"\b(?:(dd?[./-]mm?|дд[./-]мм)|mm?[./-]dd?|мм[./-]дд)[./-][yг]", text):
        order = "day first" if hint[1] else "month first"
    words = [
        word for word in re.findall(r"[^\W_]+", _FORMAT_HINT.sub(" ", _ZONE.sub(" ", text))) if word not in _FILLER
    ]
    unit = None
    for at, word in enumerate(words):
        if word in UNIT_MINUTES and word not in ("day", "день"):
            unit = UNIT_MINUTES[word]
            # "in minutes" goes as a whole, except from departure_in_minutes.
            preposition = at > 0 and words[at - 1] in ("in", "в") and not re.fullmatch(_DEPARTURE, words[0])
            del words[at - preposition : at + 1]
            break
    name = " ".join([word for word in words if word not in _CODE_SYSTEMS] or words)
    return Label(name, unit, parse_zone(zone[0]) if zone else None, order)


@lru_cache(maxsize=1024)
def _field(label: Label) -> tuple[Field, int] | None:
    for field, rank, pattern in _PATTERNS:
        if pattern.fullmatch(label.name):
            if label.unit_minutes and field == "departure" and label.unit_minutes <= 1:
                return "departure_in", 1
            if label.unit_minutes and field in ("flight", "to", "date", "time"):
                return None  # "Flight, min" is how long it takes
            return field, rank
    return None
