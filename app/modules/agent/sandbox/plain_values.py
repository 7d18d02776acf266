"""From whatever the sandbox returns to JSON, at a cost bounded by the size allowed."""

import json
import math
from collections import deque
from collections.abc import Mapping
from datetime import date, time, timedelta, tzinfo
from decimal import Decimal
from pathlib import PurePath

from pydantic_monty import MontyClassProxy

from app.contracts.base import Json, storable

_MAX_DEPTH = 32
_MAX_INT_BITS = 4096
_SIGNIFICANT_DIGITS = 12


class TooLarge(ValueError):
    pass


def compact_json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def plain(value: object, max_bytes: int) -> Json:
    """A list that holds itself twice over is small in memory and huge as JSON, so size is counted on the way."""
    left = max_bytes

    def convert(item: object, depth: int) -> Json:
        nonlocal left
        left -= len(item) + 2 if isinstance(item, str | bytes) else 2
        if left < 0 or (isinstance(item, int) and item.bit_length() > _MAX_INT_BITS):
            raise TooLarge(f"The value is larger than {max_bytes // 1024} KiB. Filter or summarise it in the code.")
        if depth > _MAX_DEPTH:
            raise TooLarge(f"The value is nested more than {_MAX_DEPTH} deep. Return something flatter.")
        match item:
            case None | bool() | int():
                return item
            case float():
                # Drops the noise of binary fractions, such as 0.30000000000000004.
                return float(f"{item:.{_SIGNIFICANT_DIGITS}g}") if math.isfinite(item) else str(item)
            case Mapping():
                return {key(name, depth): convert(inner, depth + 1) for name, inner in item.items()}
            case list() | tuple() | deque():
                return [convert(inner, depth + 1) for inner in item]
            case set() | frozenset():
                return sorted((convert(inner, depth + 1) for inner in item), key=compact_json)
            case date() | time():
                return item.isoformat()
            case str() | bytes() | complex() | Decimal() | timedelta() | tzinfo() | range() | PurePath():
                return storable(str(item))
            # Nothing else is asked for its text, which could be of any size.
            case MontyClassProxy():
                return convert(item.attributes, depth + 1)
            case BaseException():
                return convert({type(item).__name__: item.args}, depth + 1)
            case _:
                return f"<{type(item).__name__}>"

    def key(name: object, depth: int) -> str:
        converted = convert(name, depth + 1)
        return converted if isinstance(converted, str) else compact_json(converted)

    converted = convert(value, 0)
    if len(compact_json(converted).encode()) > max_bytes:
        raise TooLarge(f"The value is larger than {max_bytes // 1024} KiB. Filter or summarise it in the code.")
    return converted
