"""Cells as properties, so that a table gives the same values however a spreadsheet saved it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta

from app.contracts.base import Json
from app.features.layers.messages import INVALID_LAYER, MAX_FIELDS
from app.features.layers.readers import strings
from app.features.layers.readers.collector import name_field
from app.features.layers.readers.dates import iso, iso_dates
from app.kit import TOO_LARGE, Refusal

_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan", "none", "\\n", "н/д", "#н/д"}
_TRUTHS = {"true": True, "истина": True, "false": False, "ложь": False}
_INVISIBLE = dict.fromkeys(map(ord, "\x00\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_NUMBERS = {
    ".": re.compile(r"[-−]?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[ ,']\d{3}){1,4})(?:\.\d+)?(?:[eE][-+]\d\d?)?"),
    ",": re.compile(r"[-−]?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[ .']\d{3}){1,4})(?:,\d+)?(?:[eE][-+]\d\d?)?"),
}


def text_of(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = str(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def typed_columns(rows: Iterable[Mapping[str, object]], decimal_mark: str | None) -> list[dict[str, Json]]:
    """`decimal_mark` is the one that the file's coordinates use, which settles what "1,200" is."""
    typed = [dict(row) for row in rows]
    fields = list(dict.fromkeys(field for row in typed for field in row))
    if len(fields) > MAX_FIELDS:
        raise Refusal(TOO_LARGE, strings.TOO_MANY_FIELDS(limit=MAX_FIELDS))
    names = name_field(fields)
    for field in fields:
        holders = [row for row in typed if field in row]
        cells = [row[field] for row in holders]
        values = [text_of(cell) or None for cell in cells] if field == names else _column(field, cells, decimal_mark)
        for row, value in zip(holders, values, strict=True):
            row[field] = value
    return typed


def _column(field: str, cells: list[object], decimal_mark: str | None) -> list[Json]:
    texts = {cell: text_of(cell) for cell in set(cells) if isinstance(cell, str)}
    readings = {text: _readings(text) for text in texts.values()}
    marks = {mark for found in readings.values() if len(found) == 1 for mark in found}
    mark = marks.pop() if len(marks) == 1 else decimal_mark
    dates = iso_dates(readings)
    values = {cell: dates.get(text) or _value(field, text, readings[text], mark) for cell, text in texts.items()}
    return [values[cell] if isinstance(cell, str) else _plain(cell) for cell in cells]


def _readings(text: str) -> dict[str, float]:
    """The number that the text is under each decimal mark."""
    return {
        mark: float(re.sub(rf"[^-\d{mark}eE]", "", text.replace("−", "-")).replace(",", "."))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(text)
    }


def _value(field: str, text: str, readings: dict[str, float], mark: str | None) -> Json:
    if len(numbers := set(readings.values())) == 1:
        return numbers.pop()
    if numbers:
        if mark is None:
            raise Refusal(INVALID_LAYER, strings.AMBIGUOUS_NUMBER(field=field[:60], value=text))
        return readings[mark]
    return None if text.casefold() in _BLANKS else _TRUTHS.get(text.casefold(), text)


def _plain(cell: object) -> Json:
    if isinstance(cell, datetime | time):
        return iso(cell)
    return str(cell) if isinstance(cell, date | timedelta) else cell
