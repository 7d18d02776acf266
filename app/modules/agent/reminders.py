"""What a model is told when it strays within a turn. None of it is kept for later turns."""

import re
from collections.abc import Iterable

from app.contracts.base import Json, JsonObject
from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.grammar import words_of

REPEATED_CALL = "You have made that call already, and its result will not change. Answer now, or try something else."
NO_AIRPORT_NAMED = "No airport was named. Ask which one is meant, in the language of the request."

_FLIGHT_AS_AIRPORT = re.compile(r"There is no airport “([A-Z]{2,6}\d{1,4})”")
_CODE_IN_RESULT = re.compile(r'"(?:code|to)":"(\w{3,8})"')
_CODE_OR_FLIGHT = re.compile(r"\b[A-Z]{2}[A-Z\d]+\b")
_MOST_OFFERED = 5


def flight_taken_for_airport(result: Json) -> str | None:
    if isinstance(result, dict) and (found := _FLIGHT_AS_AIRPORT.match(str(result.get("error")))):
        return f"{found[1]} looks like a flight, not an airport. Run flight_get('{found[1]}'), then do the rest."
    return None


def invented_airport(arguments: JsonObject, chat: Iterable[str]) -> str | None:
    """A small model takes a code from the examples, or makes one up, where it should read a result or ask."""
    codes = [
        arguments.get("code", ""),
        *(c for key in ("via", "codes", "airport_codes") for c in arguments.get(key) or ()),
    ]
    said = "\n".join(chat)
    invented = [
        code for code in codes if not re.search(rf"(?<!\w){re.escape(code)}(?!\w)", said, re.IGNORECASE) and code
    ]
    if not invented:
        return None
    if found := list(dict.fromkeys(_CODE_IN_RESULT.findall(said)))[-_MOST_OFFERED:]:
        return f"Use only airports from this chat. The results gave {', '.join(found)}. Try again."
    return (
        "Use only airports that the user has named, or look one up."
        if _CODE_OR_FLIGHT.search(said)
        else NO_AIRPORT_NAMED
    )


def drawing_left_out(question: str, answer: str, chat: Iterable[str]) -> str | None:
    """For a turn that has drawn nothing. A small model often does only one part of a request."""
    asked = set(words_of(question))
    if "?" in answer or not asked & words.ASKS_TO_DRAW or not asked & (words.ROUTE | words.MAP):
        return None
    if not any(map(_CODE_OR_FLIGHT.search, chat)):
        return None  # there is nothing to draw
    tool = "map_show_route" if asked & words.ROUTE else "map_show_points"
    return f"Nothing is on the map yet. Call {tool} now. Then give your whole answer again, in the same language."
