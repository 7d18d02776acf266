"""What a model is told of routes, and when it leaves a drawing or a speed out."""

import re

from app.features.airports.prompt import names_a_code
from app.kit import Moment, Reminder

GUIDANCE = "Routes are direct lines for planning, not for navigation."

_ASKS_TO_DRAW = re.compile(
    r"\b(show|draw|plot|mark|display|build|(покажи|нарисуй|построй|проложи|отметь|выведи)(те)?)\b", re.IGNORECASE
)
_ROUTE = re.compile(r"\b(routes?|path|line|legs?|пут[ьи]|лини[яю]|курс|маршрут(а|ы|ом|е|ов)?)\b", re.IGNORECASE)
_SPEED = re.compile(r"(\d+) ?(?:km/h|kph|kilomet\w+ (?:per|an) hour|км/ч|километр\w* в час)", re.IGNORECASE)
_MAP = re.compile(r"\b(map|карт[аеуы])\b", re.IGNORECASE)


def reminders(moment: Moment) -> Reminder | None:
    """For a turn that has drawn nothing. A small model often does only one part of a request."""
    if moment.when != "before_answer" or "?" in moment.text:
        return None
    return _drawing_left_out(moment) or _speed_left_out(moment)


def _speed_left_out(moment: Moment) -> Reminder | None:
    speed, since_the_question = _SPEED.search(moment.question), moment.chat.rpartition(moment.question)[2]
    if not speed or '"legs"' not in since_the_question or '"minutes"' in since_the_question:
        return None
    return Reminder(text=f"Run route_preview again with speed_kmh={speed[1]}, and answer in the same language.")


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
