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


_AIRPORT = _code("airport_get('BGO')", {"name": "Flesland"})
_UNKNOWN = _Call("map_show_route", {"code": "ZZY"}, {"error": "Unknown airport ZZY."})
_DISTANCE = _code("route_preview('PRG')", {"distance_km": 988})
_TIME = _code("route_preview('OSQ', speed_kmh=520)", {"minutes": 114})
_NEAREST = _code("airports_nearest(limit=1)", [{"code": "TXD"}])
_SEVERAL = _code("airports_nearest(limit=3, radius_km=96)", [{"code": "RXI"}, {"code": "LXI"}])
_SUM = _code("140 - 82 - 34", 24)
_FLIGHT = _code("flight_get('KL58')", {"to": "OPQ", "minutes_left": 17})
_ROUTE = _Call("map_show_route", {"code": "OPQ"}, {"distance_km": 765})
_VIA = _Call("map_show_route", {"code": "BQX", "via": ["OPX"]}, {"distance_km": 876})


def _plan(name: str) -> _Call:
    return _Call("plan_save", {"name": name, "airport_codes": ["OXL"]}, {"proposed": name})


_DIALOGUES: dict[Language, list[tuple[str | _Call, ...]]] = {
    "en": [
        ("Store OXL as Fjords.", _plan("Fjords")),
        ("Whose code is BGO?", _AIRPORT, "Flesland."),
        ("Plot BQX via OPX.", _VIA, "I drew it: 876 km."),
        ("Nearest field?", _NEAREST, "TXD."),
        ("Airports within 96 km?", _SEVERAL, "RXI and LXI."),
        ("Time to OSQ at 520 km/h?", _TIME, "114 minutes."),
        ("Distance to Prague?\n(Prague = PRG)", _DISTANCE, "988 km."),
        ("Trace route OPQ, KL58. Any slack?\n(flight KL58)", _FLIGHT, _ROUTE, "Slack: 17 minutes. I drew it."),
        ("Takeoff in 140, ride 82, margin 34?", _SUM, "24 minutes."),
        ("Draw a route.", "To which airport?"),
    ],
    "ru": [
        ("Сохрани OXL как «Фьорд».", _plan("Фьорд")),
        ("Есть 140 мин, нужно 82 и 34. Остаток?", _SUM, "24 мин."),
        ("Где BGO?", _AIRPORT, "Это Flesland (BGO)."),
        ("Маршрут в ZZY", _UNKNOWN, "ZZY не найден."),
        ("Ближайшие аэропорты, до 96 км", _SEVERAL, "Ближайшие: RXI и LXI."),
        ("Нужен маршрут", "До какого аэропорта?"),
        ("Сколько км до PRG?", _DISTANCE, "До PRG 988 км."),
        (
            "Начерти маршрут на OPQ, рейс KL58. Какой резерв?\n(flight KL58)",
            _FLIGHT,
            _ROUTE,
            "Я построил маршрут до OPQ: 765 км. Резерв 17 мин.",
        ),
    ],
}


def example_messages(language: Language) -> list[JsonObject]:
    messages: list[JsonObject] = []
    for question, *turns in _DIALOGUES[language]:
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
