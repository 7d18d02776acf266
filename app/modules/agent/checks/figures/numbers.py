"""Reads one number, with the unit and the hedge that the text gives it."""

import re

from app.modules.agent.checks.figures.units import (
    CELSIUS,
    DEGREE,
    HOUR,
    MINUTE,
    MONEY,
    Unit,
    Units,
    units_after,
    units_of_heading,
)
from app.modules.agent.checks.figures.written import Hedge, Reading, Written, reading_of

_GROUPED = r"[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009,]\d{3}(?!\d)){1,4}"
_DIGITS = rf"(?:{_GROUPED}|\d{{1,15}})(?:[.,]\d{{1,15}})?(?!\d)"
_NUMBER = re.compile(_DIGITS, re.A)
_LINK = r"[–—~×xх/G-]|to|and|or|vs\.?|versus|gusting(?: to)?|до|и|или|на|против"
_NEXT_IN_A_RANGE = re.compile(rf"\s?(?:{_LINK})\s?[+−-]?{_DIGITS}")
_MINUTES_AFTER_HOURS = re.compile(
    r"\s?(?:h|hrs?|hours?|ч|час(?:а|ов)?)"
    r"(?:\.?,?\s?(?:and |и )?(\d\d?)\s?(?:m|mins?|minutes?|м|мин(?:ут[аыу]?)?)|\s?([0-5]\d))(?!\w|[.,:]\d)"
)
_ARC_MINUTES = re.compile(r"°\s?(\d\d?(?:\.\d+)?)['′](?:\s?(\d\d?(?:\.\d+)?)[\"″])?")
_GLUED_LETTERS = re.compile(r"(?![NSEWG](?![^\W\d]))(?![x×х]\d)[^\W_]")
_HEDGE = re.compile(
    r"(?:(?P<about>[~≈]|\b(?:about|around|roughly|approx(?:imately|\.)?|some|около|примерно|порядка|приблизительно))"
    r"|(?P<over>>|\b(?:over|above|more than|at least|более|больше|свыше|длиннее))"
    r"|(?P<under><|\b(?:under|below|less than|within|nearly|almost|менее|меньше|почти|в пределах)))[\s*_]*$",
    re.I,
)
_MINUS = re.compile(r"(?:(?<![\w°])[−–-]|\b(?:minus|минус) |\bM)$", re.I)
_BELOW_ZERO = re.compile(r"\s(?:below|мороза|ниже нуля)")
_PARTS = {"¼": 0.25, "½": 0.5, "¾": 0.75}
_THOUSANDS = re.compile(r"\s(?:thousand\b|тыс(?:яч\w*|\b\.?))")
_SPACES = str.maketrans("", "", " \u00a0\u202f\u2009")


def read_number(text: str, start: int, before: str, headings: tuple[str, ...], russian: bool) -> Written | None:
    match = _NUMBER.match(text, start)
    if match is None:
        return None
    end, spellings, hedge = match.end(), _spellings(match[0], russian), _hedge(before)
    if part := _PARTS.get(text[end : end + 1]):
        value, end = float(spellings[0]) + part, end + 1
        units = units_after(text, end)[0]
        return Written(
            start, end, readings=(Reading(value, value - 0.125, value + 0.125, units[0] if units else None),)
        )
    if thousands := _THOUSANDS.match(text, end):
        unit, end = next(iter(units_after(text, thousands.end())[0]), None), thousands.end()
        value, low, high, _ = reading_of(spellings[0], unit, hedge)
        return Written(start, end, readings=(Reading(1000 * value, 1000 * low, 1000 * high, unit),))
    if rest := _MINUTES_AFTER_HOURS.match(text, end):
        minutes = round(HOUR.to(MINUTE, float(spellings[0]))) + int(rest[1] or rest[2])
        slack = 5 if hedge and minutes % 5 == 0 else 0.999
        return Written(start, rest.end(), readings=(Reading(minutes, minutes - slack, minutes + slack, MINUTE),))
    if arc := _ARC_MINUTES.match(text, end):
        degrees = float(spellings[0]) + float(arc[1]) / 60 + float(arc[2] or 0) / 3600
        slack = 1 / (3600 if arc[2] else 60)
        return Written(start, arc.end(), readings=(Reading(degrees, degrees - slack, degrees + slack, DEGREE),))
    units, unit_end = units_after(text, end)
    if not units and _GLUED_LETTERS.match(text, end):
        return None  # "100LL", "3D"
    if text[end:unit_end] == "m" and float(spellings[0]) < 60:
        units = (*units, MINUTE)  # as in "32m"
    units = units or _units_from_around(text, end, before, headings)
    negative = bool(_MINUS.search(before) or _BELOW_ZERO.match(text, unit_end))
    meanings: tuple[Unit | None, ...] = units or (None,)
    readings = tuple(_signed(reading_of(digits, unit, hedge), negative) for digits in spellings for unit in meanings)
    if negative and not units:
        readings += tuple(_signed(reading_of(digits, CELSIUS, hedge), negative) for digits in spellings)
    return Written(start, end, () if units else _labels(match[0]), readings)


def _spellings(number: str, russian: bool) -> tuple[str, ...]:
    """`33,607` is thousands in English. In Russian it is a decimal, unless the model has mixed the two."""
    digits = number.translate(_SPACES)
    head, comma, tail = digits.rpartition(",")
    if not comma or "." in tail:
        return (digits.replace(",", ""),)
    decimal, thousands = f"{head.replace(',', '')}.{tail}", digits.replace(",", "")
    if len(tail) != 3:
        return (decimal,)
    return (decimal, thousands) if russian and tail != "000" else (thousands,)


def _hedge(before: str) -> Hedge:
    match = _HEDGE.search(before)
    return "" if match is None else "about" if match["about"] else "over" if match["over"] else "under"


def _units_from_around(text: str, end: int, before: str, headings: tuple[str, ...]) -> Units:
    """As in "$13", "40–50 min", "Distance (nm): 743", and a table's headings."""
    if before.endswith(("$", "€", "£")):
        return (MONEY,)
    if (following := _NEXT_IN_A_RANGE.match(text, end)) and (units := units_after(text, following.end())[0]):
        return () if units[0].dimension == "speed" and following[0][0] == "/" else units  # wind, as "170/23 kt"
    label = (before,) if before.rstrip(" *_").endswith(":") else ()
    return next(filter(None, map(units_of_heading, (*label, *headings))), ())


def _signed(reading: Reading, negative: bool) -> Reading:
    """Only a temperature keeps its sign. Elsewhere it is often put into words: "10 minutes short", "73.8° west"."""
    if negative and reading.unit and reading.unit.dimension == "temperature":
        return Reading(-reading.value, -reading.high, -reading.low, reading.unit)
    return reading


def _labels(number: str) -> tuple[str, ...]:
    """A bare number may be a count, a year or a name, and `27.12` may be a date."""
    if number.isdigit():
        return (str(int(number)),)
    day, _, month = number.partition(".")
    return (f"--{month}-{day}",) if len(day) == len(month) == 2 else ()
