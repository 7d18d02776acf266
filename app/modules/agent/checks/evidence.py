"""The values in one tool result or message, indexed so that a figure can be looked up."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, Self

from app.contracts.base import Json
from app.contracts.replies import Step
from app.modules.agent.checks import quantities
from app.modules.agent.checks.quantities import Reading, Unit, Written, read_figures

_UNIT_OF_KEY_WORD = {
    "kmh": quantities.KM_PER_HOUR,
    "km": quantities.KILOMETRE,
    "m": quantities.METRE,
    "ft": quantities.FOOT,
    "minutes": quantities.MINUTE,
    "hours": quantities.HOUR,
    "deg": quantities.DEGREE,
    "lat": quantities.DEGREE,
    "lon": quantities.DEGREE,
}
_USUAL_UNITS = {"length": quantities.KILOMETRE, "time": quantities.MINUTE}
"""What a bare number from the sandbox is likely to be measured in."""

_LARGEST = 1e15


class Found(NamedTuple):
    size: float
    text: str
    path: str | None


class Evidence:
    def __init__(self) -> None:
        self._labels: dict[str, Found] = {}
        self._numbers: dict[Unit | None, list[Found]] = defaultdict(list)
        self._counts: dict[float, Found] = {}

    @classmethod
    def of_text(cls, text: str) -> Self:
        evidence = cls()
        evidence._add_text(text, None)
        for figure in read_figures(text.upper()):  # People type codes in lower case.
            if figure.label:
                evidence._labels.setdefault(figure.label, Found(0, figure.label, None))
        return evidence._sorted()

    @classmethod
    def of_step(cls, step: Step) -> Self:
        evidence = cls()
        evidence._add(step.result, "", None)
        if isinstance(step.result, dict) and "error" in step.result:
            # An error repeats what the model made up; only the close matches that it offers are evidence.
            asked = str(step.arguments).upper()
            evidence._labels = {label: found for label, found in evidence._labels.items() if label not in asked}
            evidence._numbers.clear()
        elif step.tool == "run_code" and "(" not in (code := str(step.arguments.get("code", ""))):
            # Code that calls nothing has read nothing: a number that it hands back unchanged is the model's own.
            typed = {reading.value for figure in read_figures(code) for reading in figure.readings}
            for numbers in evidence._numbers.values():
                numbers[:] = [found for found in numbers if found.size not in typed]
        return evidence._sorted()

    def find(self, figure: Written) -> Found | None:
        if figure.label:
            return self._labels.get(figure.label)
        best: tuple[float, Found] | None = None
        for unit, numbers in self._numbers.items():
            for scale in _scales(figure.unit, unit):
                for reading in figure.readings:
                    near = _nearest(numbers, reading, scale)
                    if near and (best is None or near[0] < best[0]):
                        best = near
        count = self._counts.get(figure.readings[0].value) if figure.unit is None else None
        return count if best is None or (count and best[0] > 0) else best[1]

    def _add(self, value: Json, path: str, unit: Unit | None) -> None:
        if isinstance(value, str):
            self._add_text(value, path or None)
        elif isinstance(value, dict):
            for key, item in value.items():
                inner = f"{path}.{key}" if path else key
                if key.isupper():
                    self._labels.setdefault(key, Found(0, key, inner))
                self._add(item, inner, _unit_of_key(key) or unit)
        elif isinstance(value, list):
            self._counts.setdefault(len(value), Found(len(value), str(len(value)), f"len({path or 'result'})"))
            for index, item in enumerate(value):
                self._add(item, f"{path}[{index}]", unit)
        elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST:
            # The sign is often put into words: "10 minutes short", "73.8° west".
            self._numbers[unit].append(Found(abs(value), str(value), path or None))

    def _add_text(self, text: str, path: str | None) -> None:
        for figure in read_figures(text):
            written = text[figure.start : figure.end]
            if figure.label:
                self._labels.setdefault(figure.label, Found(0, written, path))
            for reading in figure.readings:
                self._numbers[figure.unit].append(Found(reading.value, written, path))

    def _sorted(self) -> Self:
        for numbers in self._numbers.values():
            numbers.sort(key=_size)
        return self


def _size(found: Found) -> float:
    return found.size


@lru_cache(maxsize=512)
def _unit_of_key(key: str) -> Unit | None:
    return next((_UNIT_OF_KEY_WORD[word] for word in key.split("_") if word in _UNIT_OF_KEY_WORD), None)


def _scales(written: Unit | None, stored: Unit | None) -> tuple[float, ...]:
    """What a stored number may have been multiplied by. Kilometres never come from minutes."""
    if written is None:
        return (1,)
    if stored is None:
        return (1, _USUAL_UNITS.get(written.dimension, written).size / written.size)
    return (stored.size / written.size,) if stored.dimension == written.dimension else ()


def _nearest(numbers: list[Found], reading: Reading, scale: float) -> tuple[float, Found] | None:
    """The closest number that rounds, or is cut, to the reading, and how far off it is."""
    at = bisect_left(numbers, reading.value / scale, key=_size)
    best = None
    for found in numbers[max(0, at - 1) : at + 1]:
        off = (found.size * scale - reading.value) / reading.precision
        cut = 0 < off < 0.999 and reading.precision <= 1 and reading.value >= 10 * reading.precision
        if (abs(off) <= 0.5001 or cut) and (best is None or abs(off) < best[0]):
            best = abs(off), found
    return best
