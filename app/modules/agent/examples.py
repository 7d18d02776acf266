"""Example dialogues for a small model, which answers in the language and the shape of what it has just read.

No code, number or wording here may come from the evaluation's scenarios; a test holds that.
The model may take an example for part of the chat, so most codes here name no airport: reusing one gives an error.
"""

import json
from typing import NamedTuple

from app.contracts.agent import Language
from app.contracts.base import Json, JsonObject
from app.modules.agent.plain_values import compact_json


class _Call(NamedTuple):
    tool: str
    arguments: JsonObject
    result: Json
    """Cut to the fields that the answer uses, to save tokens."""


def _code(code: str, result: Json) -> _Call:
    return _Call("run_code", {"code": code}, result)


def _route(code: str) -> _Call:
    return _Call("map_show_route", {"code": code}, {"drawn": "route"})


def _plan(name: str) -> _Call:
    return _Call("plan_save", {"name": name, "airport_codes": ["OXL"]}, {"proposed": name})


_AIRPORT = _code("airport_get('BGO')", {"name": "Flesland", "city": "Bergen"})
_UNKNOWN = _code("route_preview('ZZY', speed_kmh=520)", {"error": "Unknown airport ZZY."})
_DISTANCE = _code("route_preview('PRG')", {"distance_km": 988})
_NEAREST = _code("airports_nearest(limit=1)", [{"code": "TXD"}])
_SEVERAL = _code("airports_nearest(radius_km=96)", [{"code": "RXI"}, {"code": "LXI"}])
_POINTS = _Call("map_show_points", {"codes": ["RXI", "LXI"]}, {"drawn": ["RXI", "LXI"]})
_SUM = _code("140 - 82 - 34", 24)
_FLIGHT = _code("flight_get('KL58')", {"to": "OPQ", "minutes_left": 17})
_PLANS = _code("plans_list()", [])

# The model leans towards what it read last, so the answer without a call is first and the last ones name no airport.
_DIALOGUES: dict[Language, list[tuple[str | _Call, ...]]] = {
    "en": [
        ("Trace my route.", "To which airport?"),
        ("Store OXL as Fjords.", _plan("Fjords")),
        ("Time to ZZY at 520 km/h?", _UNKNOWN, "There is no airport ZZY."),
        ("What lies within 96 km?", _SEVERAL, "RXI and LXI."),
        ("Pin both.", _POINTS, "I marked them."),
        ("Head for number two.", _route("LXI"), "I drew it, to LXI."),
        ("Distance to Prague?\n(Prague = PRG)", _DISTANCE, "988 km."),
        ("Whose code is BGO?", _AIRPORT, "Flesland, in Bergen."),
        ("Closest field? Plot it.", _NEAREST, _route("TXD"), "It is TXD. I drew it."),
        ("Plot my route, KL58. Time in hand?\n(flight KL58)", _FLIGHT, _route("OPQ"), "I drew it. 17 minutes left."),
        ("Anything stored?", _PLANS, "You have no plans."),
        ("Takeoff in 140, ride 82, margin 34?", _SUM, "24 minutes to spare."),
    ],
    "ru": [
        ("Начерти путь.", "До какого аэропорта?"),
        ("Запомни OXL как «Фьорд»", _plan("Фьорд")),
        ("Время до ZZY при 520 км/ч?", _UNKNOWN, "Аэропорт ZZY не найден."),
        ("Что есть в 96 км?", _SEVERAL, "RXI и LXI."),
        ("Нанеси их на карту", _POINTS, "Отметил."),
        ("Веди во второй", _route("LXI"), "Маршрут до LXI на карте."),
        ("Сколько км до Праги?\n(Праги = PRG)", _DISTANCE, "988 км."),
        ("Чей код BGO?", _AIRPORT, "Это Flesland в Бергене."),
        ("Где ближе сесть?", _NEAREST, "Ближайший: TXD."),
        ("Начерти маршрут под KL58. Есть время?\n(flight KL58)", _FLIGHT, _route("OPQ"), "Начертил. Есть 17 минут."),
        ("Что я запоминал?", _PLANS, "Планов нет."),
        ("Есть 140 минут, нужно 82 и 34. Остаток?", _SUM, "24 минуты."),
    ],
}
_DISPENSABLE = (_UNKNOWN, _POINTS, _route("LXI"), _NEAREST, _PLANS)


def example_messages(language: Language, *, fewer: bool = False) -> list[JsonObject]:
    messages: list[JsonObject] = []
    for question, *turns in _DIALOGUES[language]:
        if fewer and turns[0] in _DISPENSABLE:
            continue
        messages.append({"role": "user", "content": question})
        for turn in turns:
            if isinstance(turn, str):
                messages.append({"role": "assistant", "content": turn})
            else:
                messages += _call_messages(turn, f"example{len(messages):02}")
    return messages


def _call_messages(call: _Call, call_id: str) -> list[JsonObject]:
    function = {"name": call.tool, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return [
        {"role": "assistant", "content": "", "tool_calls": [{"id": call_id, "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": call_id, "content": compact_json(call.result)},
    ]
