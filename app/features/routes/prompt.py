"""What a model is told of routes, and when its calls stray from the one asked for."""

import re

from app.features.airports.prompt import ASK_WHICH, names_a_code, without
from app.kit import Moment, Reminder

GUIDANCE = "Routes are direct lines for planning, not for navigation."

_ASKS_TO_DRAW = re.compile(
    r"\b(show|draw|plot|mark|display|build|(покажи|нарисуй|построй|проложи|отметь|выведи)(те)?)\b", re.IGNORECASE
)
_ROUTE = re.compile(r"\b(routes?|path|line|legs?|пут[ьи]|лини[яю]|курс|маршрут(а|ы|ом|е|ов)?)\b", re.IGNORECASE)
_SPEED = re.compile(r"(\d+) ?(?:km/h|kph|kilomet\w+ (?:per|an) hour|км/ч|километр\w* в час)", re.IGNORECASE)
_NAMES_A_STOP = re.compile(
    r"\b(via|through|stop\w*|then|add|через|посадк\w+|заход\w*|затем|потом|добав\w+)\b", re.IGNORECASE
)
_COMPARES = re.compile(r"\b(f[au]rthe(r|st)|(near|clos)e(r|st)|compare|дальше|ближе|сравни\w*)\b", re.IGNORECASE)
_PICKS_ONE = re.compile(r"\b(the (first|second|third|last)|(перв|втор|трет|последн)\w{2,4})\b", re.IGNORECASE)
_PREVIEW = re.compile(r"route_preview\((?P<arguments>[^()]+)\)")
_VIA = re.compile(r""", *via *= *(?P<list>\[)?['"](?P<code>\w+)['"](?(list)\])""")
_MAP = re.compile(r"\b(map|карт[аеуы])\b", re.IGNORECASE)


def reminders(moment: Moment) -> Reminder | None:
    """A small model often does only one part of a request, or adds one that it saw in an example."""
    if moment.when == "before_call":
        return _invented_end(moment) or _invented_start(moment) or _invented_stop(moment) or _speed_left_out(moment)
    return _drawing_left_out(moment) if moment.when == "before_answer" and "?" not in moment.text else None


def _invented_end(moment: Moment) -> Reminder | None:
    call = _PREVIEW.fullmatch(moment.text)
    if not call or not _ASKS_TO_DRAW.search(moment.question) or names_a_code(moment.chat):
        return None
    return None if call["arguments"].strip("'\"").casefold() in moment.chat.casefold() else ASK_WHICH


def _invented_start(moment: Moment) -> Reminder | None:
    """The one airport that was named is given as both the start and the end."""
    given = moment.arguments
    if not given.get("origin") or [given["origin"]] not in (given.get("airport_codes"), [given.get("code")]):
        return None
    return without(moment, "origin")


def _invented_stop(moment: Moment) -> Reminder | None:
    """Two airports to compare, or one picked from a list, are taken for one route."""
    stop = _VIA.search(moment.text)
    if not (stop or moment.arguments.get("via")) or _NAMES_A_STOP.search(moment.question):
        return None
    if stop and _COMPARES.search(moment.question):
        return Reminder(text=f"Run this instead: [{moment.text.replace(stop[0], '')}, route_preview('{stop['code']}')]")
    if not _PICKS_ONE.search(moment.question):
        return None
    return Reminder(text=f"Run this instead: {moment.text.replace(stop[0], '')}") if stop else without(moment, "via")


def _speed_left_out(moment: Moment) -> Reminder | None:
    speed, call = _SPEED.search(moment.question), _PREVIEW.fullmatch(moment.text)
    if not speed or not call or speed[1] in moment.text or "speed_kmh" in moment.text:
        return None
    return Reminder(text=f"Run this instead: route_preview({call['arguments']}, speed_kmh={speed[1]})")


def _drawing_left_out(moment: Moment) -> Reminder | None:
    if not _ASKS_TO_DRAW.search(moment.question):
        return None
    route = _ROUTE.search(moment.question)
    if not (route or _MAP.search(moment.question)) or not names_a_code(moment.chat):
        return None
    tool = "map_show_route" if route else "map_show_points"
    return Reminder(
        text=f"Nothing is on the map yet. Call {tool} now. Then give your whole answer again, in the same language."
    )
