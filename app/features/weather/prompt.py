"""When a small model is told of the weather, and what it is told when it strays."""

import re

from app.kit import Moment, Reminder

NEEDED_FOR = (
    r"\b(?:weather|forecast|metar|taf|[lm]?[iv]fr|(?:cross|head|tail)?winds?y?|gust\w*|blow\w*|visibility|ceiling|fog\w*"
    r"|cloud\w*|rain\w*|snow\w*|\w*storm\w*|temperature|qnh|alternates?|diver[ts]\w*"
    r"|\w*погод\w*|прогноз\w*|метео\w*|метар\w*|вет(?:ер|р)\w*|видимост\w*|облак\w*|облачн\w*|туман\w*|дожд\w*"
    r"|снег\w*|гроз\w*|температур\w*|давлени\w*|запасн\w*)\b"
)

_ASKS_FOR_AN_ALTERNATE = re.compile(r"\b(alternates?|diver[ts]\w*|запасн\w+)\b", re.IGNORECASE)
_ASKS_ABOUT_WEATHER = re.compile(NEEDED_FOR, re.IGNORECASE)
# With no digit, what is given as a flight is an airport.
_LOOK_UP = re.compile(r"(?:airport_get|flight_get(?!.*\d))\((?P<code>[^,()]+)\)")


def reminders(moment: Moment) -> Reminder | None:
    """An airport's own record holds no weather and names no alternate, so the model would make them up."""
    call = _LOOK_UP.fullmatch(moment.text) if moment.when == "before_call" else None
    if not call:
        return None
    if _ASKS_FOR_AN_ALTERNATE.search(moment.question):
        return Reminder(text=f"Run this instead: alternates_find({call['code']})")
    if _ASKS_ABOUT_WEATHER.search(moment.question):
        return Reminder(
            text=f"Use weather_get for {call['code']}, with `at` if a later time is asked.\n{moment.question}"
        )
    return None
