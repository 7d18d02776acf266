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
_LOOK_UP = re.compile(r"airport_get\((?P<code>[^,()]+)\)")


def reminders(moment: Moment) -> Reminder | None:
    """An airport's own record names no alternate, so the model would make one up."""
    call = _LOOK_UP.fullmatch(moment.text) if moment.when == "before_call" else None
    if not call or not _ASKS_FOR_AN_ALTERNATE.search(moment.question):
        return None
    return Reminder(text=f"Run this instead: alternates_find({call['code']})")
