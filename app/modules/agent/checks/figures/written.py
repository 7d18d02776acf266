"""A figure in a text, and the values that it may stand for."""

from typing import Literal, NamedTuple

from app.modules.agent.checks.figures.units import Unit

Hedge = Literal["", "about", "over", "under"]

_MOST_ROUNDED_OFF: dict[Hedge, tuple[float, float]] = {
    "": (0.025, 0.025),
    "about": (0.05, 0.05),
    "over": (0, 0.15),
    "under": (0.15, 0),
}
"""The share by which the true value may lie below and above a round number."""


class Reading(NamedTuple):
    """A number as it is written, and the values from `low` to `high` that a careful person might write so."""

    value: float
    low: float
    high: float
    unit: Unit | None


class Written(NamedTuple):
    """It stands for any of its `labels`, which must match exactly, or of its `readings`."""

    start: int
    end: int
    labels: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    clock: int | None = None
    """Minutes after midnight, if it may be a time of day."""


def reading_of(digits: str, unit: Unit | None, hedge: Hedge = "") -> Reading:
    """`digits` has a decimal point and no other mark."""
    whole, _, fraction = digits.partition(".")
    value, last_digit = float(digits), 10.0 ** -len(fraction)
    if unit is None and not fraction and value < 10:
        return Reading(value, value, value, None)  # a count
    below = above = last_digit * 0.5001
    if value >= 10 * last_digit or hedge == "over":
        above = last_digit * 0.999  # decimals may be dropped
    if hedge == "under":
        below = last_digit * 0.999
    if not fraction:
        step = 10 ** (len(whole) - len(whole.rstrip("0")))
        step = 5 if hedge and whole.endswith("5") else 50 if hedge and whole.endswith("50") else step
        reach = step if hedge in ("over", "under") else step / 2
        share_below, share_above = _MOST_ROUNDED_OFF[hedge]
        below, above = max(below, min(reach, value * share_below)), max(above, min(reach, value * share_above))
    return Reading(value, value - below, value + above, unit)
