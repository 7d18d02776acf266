"""Dates, times of day and offsets. Their labels are `2026-12-27`, `--12-27`, `09:00`, `14:00Z` and `UTC+180`."""

import re

from app.modules.agent.checks.codes import ZONES
from app.modules.agent.checks.figures.units import MINUTE
from app.modules.agent.checks.figures.written import Reading, Written

DAY = 24 * 60

_MONTHS = [
    r"jan(?:uary)?|янв(?:ар[ья])?",
    r"feb(?:ruary)?|фев(?:рал[ья])?",
    r"mar(?:ch)?|мар(?:та?)?",
    r"apr(?:il)?|апр(?:ел[ья])?",
    r"(?-i:May)|ма[йя]",
    r"june?|июн[ья]?",
    r"july?|июл[ья]?",
    r"aug(?:ust)?|авг(?:уста?)?",
    r"sep(?:t|tember)?|сен(?:т|тябр[ья])?",
    r"oct(?:ober)?|окт(?:ябр[ья])?",
    r"nov(?:ember)?|ноя(?:бр[ья])?",
    r"dec(?:ember)?|дек(?:абр[ья])?",
]
_MONTH = "|".join(_MONTHS)
_YEAR = r"(?:\.?,?\s(?P<year>(?:19|20)\d\d)(?![\d:]))?"
_DAY_OF_MONTH = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|-го)?"
_DAY_FIRST = re.compile(rf"{_DAY_OF_MONTH}(?:\sof)?\s(?P<month>{_MONTH})\b{_YEAR}", re.I)
_DAY_SECOND = re.compile(rf"{_DAY_OF_MONTH}(?!\w|[:.]\d){_YEAR}")
_MONTH_BEFORE = re.compile(rf"\b(?P<month>{_MONTH})\.?\s$", re.I)
_IN_DIGITS = re.compile(r"([0-3]?\d)([./])([0-3]?\d)\2(\d{4}|\d\d)(?!\d)")

ISO = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d)(?:[T ](?P<clock>[0-2]\d:[0-5]\d)(?::\d\d(?:\.\d+)?)?(?P<offset>Z|[+-]\d\d:\d\d)?)?"
)
_HALF = r"(?:\s?(?P<half>[ap]\.?m\b|утра|вечера|ночи|(?<=:\d\d\s)дня))"
_CLOCK = re.compile(rf"(?P<hours>\d\d?):(?P<minutes>[0-5]\d)(?::[0-5]\d)?(?!\d){_HALF}?", re.I)
_HOUR = re.compile(rf"(?P<hours>[01]?\d)(?:\.(?P<minutes>[0-5]\d))?(?:\sчас\w*)?{_HALF}", re.I)
_MILITARY = re.compile(r"(?:[0-3]\d)??(?P<hours>[0-2]\d)(?P<minutes>[0-5]\d)(?=Z\b|\s(?:UTC|Zulu|local)\b)")
_ZONE = re.compile(rf"[*_]*\s?\(?(?:по )?({'|'.join(ZONES)})\b(?![+−-]\d)", re.I)
_UTC_HEADING = re.compile(r"\b(?:UTC|GMT|Zulu|Z)\b(?![+−-])")
_OFFSET = re.compile(r"(?P<hours>[01]?\d)(?::(?P<minutes>[0-5]\d))?(?!\d)")
_BEFORE_AN_OFFSET = re.compile(r"(?:UTC|GMT)\s?([+−–-])\s?$")


def clock_label(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes % DAY, 60))


def offset_label(minutes: int) -> str:
    return f"UTC{minutes:+}"


def read_date(text: str, start: int, before: str) -> Written | None:
    if match := ISO.match(text, start):
        return Written(start, match.end("date"), (match["date"],))
    if match := _IN_DIGITS.match(text, start):
        first, mark, second, year = match.groups()
        orders = [(second, first), (first, second)] if mark == "/" else [(second, first)]
        return Written(start, match.end(), tuple(_date_label(year, int(month), day) for month, day in orders))
    if match := _DAY_FIRST.match(text, start):
        return Written(start, match.end(), (_date_label(match["year"], _month(match["month"]), match["day"]),))
    if (month := _MONTH_BEFORE.search(before)) and (match := _DAY_SECOND.match(text, start)):
        label = _date_label(match["year"], _month(month["month"]), match["day"])
        return Written(start - len(month[0]), match.end(), (label,))
    return None


def _month(name: str) -> int:
    return next(number for number, month in enumerate(_MONTHS, 1) if re.fullmatch(month, name, re.I))


def _date_label(year: str | None, month: int, day: str) -> str:
    return f"{'-' if year is None else '20' + year if len(year) == 2 else year}-{month:02}-{day:0>2}"


def read_offset(text: str, start: int, before: str) -> Written | None:
    if (sign := _BEFORE_AN_OFFSET.search(before)) and (match := _OFFSET.match(text, start)):
        minutes = _minutes(match)
        return Written(start, match.end(), (offset_label(minutes if sign[1] == "+" else -minutes),))
    return None


def read_clock(text: str, start: int, headings: tuple[str, ...]) -> Written | None:
    """`2:45` is a time of day or 165 minutes, until something beside it says which."""
    match = _CLOCK.match(text, start) or _HOUR.match(text, start) or _MILITARY.match(text, start)
    if match is None:
        return None
    minutes, half = _minutes(match), match.groupdict().get("half")
    if half:
        minutes = minutes % (DAY // 2) + DAY // 2 * (half[0].lower() in "pвд")
    zone = _ZONE.match(text, match.end())
    ahead = ZONES[zone[1].upper()] if zone else 0 if any(map(_UTC_HEADING.search, headings)) else None
    labels = [] if ahead == 0 or minutes > DAY else [clock_label(minutes)]
    if ahead is not None:
        labels.append(clock_label(minutes - 60 * ahead) + "Z")
    duration = () if half or ahead is not None else (Reading(minutes, minutes - 0.5001, minutes + 0.999, MINUTE),)
    return Written(start, match.end(), tuple(labels), duration, clock=minutes)


def _minutes(match: re.Match[str]) -> int:
    return int(match["hours"]) * 60 + int(match["minutes"] or 0)
