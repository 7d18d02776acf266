"""Reads the numbers, clock times and codes in English or Russian text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple


class Unit(NamedTuple):
    dimension: Literal["length", "time", "speed", "angle"]
    size: float
    """In metres, minutes, km/h or degrees."""


METRE = Unit("length", 1)
KILOMETRE = Unit("length", 1000)
FOOT = Unit("length", 0.3048)
MINUTE = Unit("time", 1)
HOUR = Unit("time", 60)
KM_PER_HOUR = Unit("speed", 1)
DEGREE = Unit("angle", 1)

_UNITS = {
    r"km/h|kmh|kph|км/ч(?:ас)?|kilomet(?:er|re)s per hour|километр\w* в час": KM_PER_HOUR,
    r"knots?|kts?|узл\w+|узел": Unit("speed", 1.852),
    r"mph": Unit("speed", 1.609344),
    r"km|kilomet(?:er|re)s?|км|километр\w*": KILOMETRE,
    r"nmi?|nautical miles?|морск\w+ мил\w+": Unit("length", 1852),
    r"mi|miles?|мил[ьяию]": Unit("length", 1609.344),
    r"ft|feet|foot|фут\w*": FOOT,
    r"m|met(?:er|re)s?|м|метр(?:а|ов|ах|ы)?": METRE,
    r"mins?|minutes?|мин|минут\w*": MINUTE,
    r"h|hrs?|hours?|ч|час(?:а|ов)?": HOUR,
    r"seconds?|secs?|сек|секунд\w*": Unit("time", 1 / 60),
    r"°|degrees?|градус\w*": DEGREE,
}
_UNIT_OF_GROUP = list(_UNITS.values())
_ANY_UNIT = "|".join(f"({spellings})" for spellings in _UNITS)
_UNIT = re.compile(rf"[*_]{{0,2}}[ \u00a0\u202f-]?(?:{_ANY_UNIT})(?:(?<=°)|(?!\w))", re.I)
_MINUTES_AFTER_HOURS = re.compile(r"\.?,? (?:and |и )?(\d\d?) ?(?:min(?:ute)?s?|мин(?:ут[аыу]?)?)\b")

_FIGURE = re.compile(
    r"""(?=[0-9A-Z])(?<![^\W_])(?:
        (?P<date>\d{4}-\d\d-\d\d)(?:T(?P<stamp>\d\d:\d\d)[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?
      | (?P<clock>[0-2]?\d:[0-5]\d)(?::[0-5]\d)?(?P<half>[ ]?[AaPp][Mm]\b)?
      | (?P<code>(?:[A-Z]{3,4}|[A-Z]{1,6}\d[A-Z\d]{0,6}|\d[A-Z]\d{1,5})(?![^\W_]))
      | (?P<number>[1-9]\d{0,2}(?:[ \u00a0\u202f,]\d{3}(?!\d)){1,4}(?:[.,]\d{1,15})?|\d{1,15}(?:[.,]\d{1,15})?)(?!\d)
    )""",
    re.X,
)
NOT_CODES = frozenset(
    {"UTC", "GMT", "MSK", "IATA", "ICAO", "GPS", "ETA", "ETD", "VFR", "IFR", "ILS", "ATC", "MSL", "AMSL", "AGL"}
    | {"CSV", "GPX", "KML", "JSON", "API", "USA", "UAE", "NOT", "AND", "THE", "NOTE"}
    | {"NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "NNW"}
)
_DROP_SPACES = str.maketrans("", "", " \u00a0\u202f")


class Reading(NamedTuple):
    value: float
    precision: float
    """One unit of the last digit that was meant."""


class Written(NamedTuple):
    """A figure in a text: either `label`, which must match exactly, or a number with its `readings`."""

    start: int
    end: int
    label: str = ""
    readings: tuple[Reading, ...] = ()
    unit: Unit | None = None


def read_figures(text: str) -> Iterator[Written]:
    position = 0
    while match := _FIGURE.search(text, position):
        start, position = match.span()
        if match["number"]:
            if not _numbers_a_list(text, start, position):
                figure = _quantity(text, match)
                position = figure.end
                yield figure
        elif match["date"]:
            yield Written(*match.span("date"), match["date"])
            if match["stamp"]:
                yield Written(*match.span("stamp"), match["stamp"])
        elif match["clock"]:
            yield Written(start, position, _clock(match["clock"], match["half"]))
        elif match["code"] not in NOT_CODES:
            yield Written(start, position, match["code"])


def _numbers_a_list(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 8) : start].rstrip(" *#")
    return end - start <= 2 and text[end : end + 2] in (". ", ") ") and (not before or before[-1] == "\n")


def _clock(time: str, half: str | None) -> str:
    hours, minutes = time.split(":")
    hour = int(hours) % 12 + 12 * ("p" in half.lower()) if half else int(hours)
    return f"{hour:02}:{minutes}"


def _quantity(text: str, match: re.Match[str]) -> Written:
    start, end = match.span()
    readings = _readings(match[0])
    unit, unit_end = _unit_at(text, end)
    if unit == HOUR and (rest := _MINUTES_AFTER_HOURS.match(text, unit_end)):
        return Written(start, rest.end(), readings=(Reading(readings[0].value * 60 + int(rest[1]), 1),), unit=MINUTE)
    return Written(start, end, readings=readings, unit=unit)


def _unit_at(text: str, position: int) -> tuple[Unit | None, int]:
    match = _UNIT.match(text, position)
    return (_UNIT_OF_GROUP[match.lastindex - 1], match.end()) if match and match.lastindex else (None, position)


def _readings(number: str) -> tuple[Reading, ...]:
    """`33,607` is a decimal in Russian and thousands in English, and a model mixes the two."""
    digits = number.translate(_DROP_SPACES)
    if "," not in digits:
        return (_reading(digits),)
    head, _, tail = digits.rpartition(",")
    if "." in tail:
        return (_reading(digits.replace(",", "")),)
    decimal = _reading(f"{head.replace(',', '')}.{tail}")
    return (decimal, _reading(digits.replace(",", ""))) if len(tail) == 3 else (decimal,)


def _reading(digits: str) -> Reading:
    whole, _, fraction = digits.partition(".")
    if fraction:
        return Reading(float(digits), 10.0 ** -len(fraction))
    # Trailing zeros may be rounding, but two digits always count: 630 may stand for 634, and 600 may not.
    zeros = len(whole) - len(whole.rstrip("0"))
    return Reading(float(whole), 10.0 ** max(0, min(zeros, len(whole) - 2)))
