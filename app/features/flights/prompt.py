"""What a model is told of the flights in a message, and when it strays."""

import re

from app.contracts.snapshots import UNKNOWN_AIRPORT
from app.kit import Moment, Reminder, World

GUIDANCE = (
    "A flight's `to` is the airport to reach in time, which it leaves from. "
    "Travel time is data: never derive it from distance."
)

# An airline's code may hold a digit, as S7 and 5N do.
_FLIGHT_NUMBER = re.compile(r"\b(?:[A-Z]{2,6}\d{1,4}|(?:[A-Z]\d|\d[A-Z])\d{1,4})\b")
_MOST_HINTS = 5


async def hints(world: World, text: str, small_model: bool) -> list[str]:
    """A small model takes a flight number for an airport."""
    numbers = list(dict.fromkeys(_FLIGHT_NUMBER.findall(text))) if small_model else []
    return [f"flight {number}" for number in numbers[:_MOST_HINTS]]


def reminders(moment: Moment) -> Reminder | None:
    if moment.when == "undefined_name" and moment.text.isupper():
        return Reminder(text=f"Run this instead: flight_get('{moment.text}')")
    if moment.when != "after_failure" or not moment.problem or moment.problem.code != UNKNOWN_AIRPORT.name:
        return None
    if number := next(filter(_FLIGHT_NUMBER.fullmatch, map(str, (moment.problem.params or {}).values())), None):
        return Reminder(
            text=f"{number} looks like a flight, not an airport. Run flight_get('{number}'), then do the rest."
        )
    return None
