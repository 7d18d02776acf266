"""Flight numbers and departure times, however they arrive."""

import re
import unicodedata
from datetime import UTC, datetime, tzinfo

from app.aviation.airports import zone_named
from app.aviation.spelling import latin_by_sound, latin_look_alikes
from app.contracts.errors import BAD_REQUEST, Refusal

MAX_MINUTES = 366 * 24 * 60
YEARS = range(2000, 2100)

_SEPARATORS = re.compile(r"[\s\-‐‑‒–—−\u00ad\u200b-\u200f\ufeff]")
_NUMBER = re.compile("[A-ZА-Я0-9]{1,12}")
# As Russian tickets print them. By its looks СУ would be CY, which is another airline.
_RUSSIAN_CARRIERS = {"СУ": "SU", "С7": "S7", "У6": "U6", "ДР": "DP", "ЮТ": "UT", "ФВ": "FV", "Н4": "N4"}


def normalise_flight_number(text: str) -> str:
    """Upper case without spaces or hyphens: `xx 7` is `XX7`, and so is `ХХ-7` typed in Cyrillic."""
    number = _SEPARATORS.sub("", unicodedata.normalize("NFKC", text)).upper()
    if not _NUMBER.fullmatch(number):
        shown = text.strip()[:40]
        raise Refusal(BAD_REQUEST, f"“{shown}” is not a flight number. Use up to 12 letters and digits, as in SU1234.")
    if number.isascii():
        return number
    if number[:2] in _RUSSIAN_CARRIERS and number[2:].isdigit():
        return _RUSSIAN_CARRIERS[number[:2]] + number[2:]
    # Four Cyrillic letters are a word, and go by sound. Fewer are a code in the wrong alphabet, or a domestic one.
    latin = latin_by_sound(number) if re.match("[А-Я]{4}", number) else latin_look_alikes(number)
    return latin if latin.isascii() else number


def local_to_utc(clock: datetime, timezone: str | None) -> datetime:
    """A clock time with no offset is local to `timezone`."""
    return in_zone(clock, zone_named(timezone) if timezone else None).astimezone(UTC)


def in_zone(clock: datetime, zone: tzinfo | None) -> datetime:
    """Gives `zone` to a clock time that has none, unless a change of the clocks leaves the moment in doubt."""
    if clock.year not in YEARS:
        raise Refusal(BAD_REQUEST, f"The year {clock.year} is outside {YEARS[0]}–{YEARS[-1]}. Check the date.")
    if clock.tzinfo is not None:
        return clock
    if zone is None:
        raise Refusal(BAD_REQUEST, "The airport's time zone is unknown. Give the time with its offset, such as +03:00.")
    earlier, later = zone.utcoffset(clock), zone.utcoffset(clock.replace(fold=1))
    if earlier is not None and later is not None and earlier != later:
        fault = "happens twice" if earlier > later else "does not exist"
        raise Refusal(
            BAD_REQUEST,
            f"{clock:%Y-%m-%d %H:%M} {fault} in {zone}, where the clocks change that night. "
            f"Give the time with its offset, such as {clock.replace(tzinfo=zone).isoformat(' ', 'minutes')}.",
        )
    return clock.replace(tzinfo=zone)
