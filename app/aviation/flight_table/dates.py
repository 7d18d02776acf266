"""Dates and clock times. Only 03/04/2030 is left open here: the rest of its column may settle it."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal, NamedTuple

from app.aviation.airports import zone_named
from app.aviation.flight_table.cells import BadCell, Cell, quoted, text_of

DateOrder = Literal["day first", "month first"]

NAMED_ZONE = r"(?:utc|gmt|мск|msk)(?: ?[+−-] ?\d{1,2}(?::?[0-5]\d)?)?"
# A bare offset has two digits, since timetables write 23:30+1 for "the next day".
_ZONE = rf"{NAMED_ZONE}|z|[+−-]\d\d(?::?[0-5]\d)?"

_MONTHS = {
    name: number
    for number, names in enumerate(
        [
            "jan january янв январь января",
            "feb february фев февр февраль февраля",
            "mar march мар март марта",
            "apr april апр апрель апреля",
            "may май мая",
            "jun june июн июнь июня",
            "jul july июл июль июля",
            "aug august авг август августа",
            "sep sept september сен сент сентябрь сентября",
            "oct october окт октябрь октября",
            "nov november ноя нояб ноябрь ноября",
            "dec december дек декабрь декабря",
        ],
        1,
    )
    for name in names.split()
}
_DECORATION = re.compile(
    r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?|\b(пн|вт|ср|чт|пт|сб|вс)\b\.?"
    r"|\b(понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)\b"
    r"|(?<![а-я])(года?|г)\b\.?|\b(at|of|в|local|lt)\b|(?<=\d)(st|nd|rd|th)\b|(?<=\d)t(?=\d)|[,()«»\"']"
)
_AFTER_TIME = rf"(?: ?(?P<half>[ap])\.? ?m\b\.?)?(?: ?(?P<zone>{_ZONE})(?![\w./:-]))?"
_TIME = re.compile(rf"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?(?![\d:]){_AFTER_TIME}")
# 9.30, 9-30, 9h30, 0930 and 9 pm count as a time only at the very end, where no part of the date can be meant.
_LOOSE_TIME = re.compile(
    rf"(?<!\S)(?P<hour>\d\d?)(?:(?:[.hч-]| ч |(?<=\d\d))(?P<minute>\d\d)(?P<second>(?<=\d{{4}})\d\d)?(?: ?мин\.?)?"
    rf"|(?= ?[ap]\.? ?m)){_AFTER_TIME}$"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ](?!24)\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?[0-5]\d)?")
_YEAR_FIRST = re.compile(r"(\d{4})([./-])(\d\d?)\2(\d\d?)|(20\d\d)()(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)\.?")
_NAMED_MONTH = [
    re.compile(pattern.replace("_", "[ ./-]"))
    for pattern in (
        r"(?P<day>\d\d?)_*(?P<month>[a-zа-я]+)_*(?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-zа-я]+)_*(?P<day>\d\d?)_+(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4})_*(?P<month>[a-zа-я]+)_*(?P<day>\d\d?)",
    )
]
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")


class Moment(NamedTuple):
    """As much as one cell says."""

    day: date | None = None
    clock: timedelta | None = None
    """Since midnight; 24:00 is a whole day."""
    zone: tzinfo | None = None
    month_first_day: date | None = None
    """The other reading, when there are two; `day` is then the day-first one."""
    proves: DateOrder | None = None


@lru_cache(maxsize=4096, typed=True)
def parse_moment(cell: Cell, day_zero: date) -> Moment:
    if isinstance(cell, str) and _ISO.fullmatch(cell):
        try:
            cell = datetime.fromisoformat(cell)
        except ValueError:
            raise _no_such(cell) from None
    if isinstance(cell, datetime):
        return Moment(cell.date(), _since_midnight(cell.time()), cell.tzinfo)
    if isinstance(cell, date):
        return Moment(cell)
    if isinstance(cell, time):
        return Moment(clock=_since_midnight(cell))
    if isinstance(cell, timedelta) and timedelta() <= cell <= timedelta(days=1):
        return Moment(clock=timedelta(seconds=round(cell.total_seconds())))
    text = text_of(cell).lower()
    if _SERIAL.fullmatch(text):
        days, fraction = divmod(float(text.replace(",", ".")), 1)
        return Moment(day_zero + timedelta(days), timedelta(minutes=round(fraction * 1440)) if fraction else None)
    if isinstance(cell, float) and not cell.is_integer():
        raise BadCell(f"{quoted(cell)} is a number. Format the cell as a date or a time, or type it as 09:30.")
    try:
        return _from_text(" ".join(_DECORATION.sub(" ", re.sub(r"(?<=:\d\d),\d{3,}", "", text)).split()), cell)
    except ValueError:
        raise _no_such(cell) from None


def parse_zone(text: str) -> tzinfo | None:
    """UTC, МСК+2, +03:00 or Europe/Moscow."""
    compact = text.lower().replace(" ", "").replace("−", "-")
    if named := re.fullmatch(r"(utc|gmt|z|мск|msk|)(?:([+-])(\d{1,2}?):?([0-5]\d)?)?", compact):
        offset = timedelta(hours=int(named[3] or 0), minutes=int(named[4] or 0)) * (-1 if named[2] == "-" else 1)
        offset += timedelta(hours=3 if named[1] in ("мск", "msk") else 0)
        if not compact or abs(offset) > timedelta(hours=14):
            return None
        return timezone(offset) if offset else UTC
    try:
        return zone_named(text) if "/" in text else None
    except (KeyError, ValueError, OSError):
        return None


def _from_text(text: str, cell: Cell) -> Moment:
    if whole := _day(text):
        return whole
    if found := _TIME.search(text) or _LOOSE_TIME.search(text):
        rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" -–—")
        zone = parse_zone(found["zone"]) if found["zone"] else None
        span = re.fullmatch(r"-\d\d:\d\d", found["zone"] or "") and not (found["second"] or _YEAR_FIRST.match(rest))
        # 9:30-10:30 is a span of time, not an offset.
        if (day := _day(rest) if rest else Moment()) and (zone or not found["zone"]) and not span:
            return day._replace(clock=_clock(found), zone=zone)
    raise BadCell(f"{quoted(cell)} is not a full date and time. Write it as 2030-03-14 09:30 or 14.03.2030 09:30.")


def _clock(found: re.Match[str]) -> timedelta:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    elif found["half"] == "a":
        raise ValueError("no such hour in the morning")
    if (hour, minute, second) == (24, 0, 0):
        return timedelta(days=1)
    return _since_midnight(time(hour, minute, second))


def _day(text: str) -> Moment | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return Moment(date(*(int(part) for part in found.groups() if part and part.isdigit())))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        # No country that writes dates with dots puts the month first.
        if found[2] == "." or first == second:
            return Moment(date(year, second, first))
        if first > 12:
            return Moment(date(year, second, first), proves="day first")
        if second > 12:
            return Moment(date(year, first, second), proves="month first")
        return Moment(date(year, second, first), month_first_day=date(year, first, second))
    for pattern in _NAMED_MONTH:
        if (found := pattern.fullmatch(text)) and found["month"] in _MONTHS:
            return Moment(date(_year(found["year"]), _MONTHS[found["month"]], int(found["day"])))
    return None


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _since_midnight(clock: time) -> timedelta:
    # Workbooks store fractions of a day, so 09:30 can come back as 09:29:59.999.
    return timedelta(seconds=clock.hour * 3600 + clock.minute * 60 + clock.second + round(clock.microsecond / 1e6))


def _no_such(cell: Cell) -> BadCell:
    return BadCell(f"{quoted(cell)} is a date or time that does not exist. Write it as 2030-03-14 09:30.")
