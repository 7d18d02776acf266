"""Example dialogues for a small model, which answers in the language and the shape of what it has just read.

No code, number or wording here may come from the evaluation's scenarios; a test holds that.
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
_DISTANCE = _code("route_preview('PRG', speed_kmh=520)", {"distance_km": 988, "minutes": 114})
_RUNWAY = _code("airports_nearest(limit=1, min_runway_m=2600)", [{"code": "RIX"}])
_SEVERAL = _code("airports_nearest(limit=5, radius_km=96)", [{"code": "RIX"}, {"code": "TLL"}])
_SUM = _code("140 - 82 - 33", 25)
_FLIGHT = _code(
    "f = flight_get('KL58')\nf['spare'] = f['departure_in_minutes'] - f['travel_minutes'] - f['buffer_minutes']\nf",
    {"to": "LIS", "spare": 17},
)
_ROUTE = _Call("map_show_route", {"code": "LIS"}, {"drawn": "route"})
_VIA = _Call("map_show_route", {"code": "FAO", "via": ["OPO"]}, {"drawn": "route", "distance_km": 876})


def _plan(name: str) -> _Call:
    return _Call("plan_save", {"name": name, "airport_codes": ["OSL"]}, {"proposed": name})


_DIALOGUES: dict[Language, list[tuple[str | _Call, ...]]] = {
    "en": [
        ("Store OSL as Fjords.", _plan("Fjords")),
        ("Whose code is BGO?", _AIRPORT, "BGO is Flesland."),
        ("I have 140 min, need 82 and 33. What's left?", _SUM, "25 minutes."),
        ("Plot FAO via OPO.", _VIA, "The route to FAO is drawn: 876 km."),
        ("Draw a route.", "To which airport?"),
        ("Nearest airport having 2600 m of runway?", _RUNWAY, "RIX."),
        ("Time to Prague at 520 km/h?\n(Prague = PRG)", _DISTANCE, "PRG is 988 km away, 114 minutes."),
        (
            "Plot LIS for KL58. Any slack?\n(flight KL58)",
            _FLIGHT,
            _ROUTE,
            "The route to LIS is drawn. 17 minutes to spare.",
        ),
        ("Closest airports around me, within 96 km?", _SEVERAL, "RIX and TLL."),
    ],
    "ru": [
        ("Сохрани OSL как «Фьорд».", _plan("Фьорд")),
        ("Маршрут в ZZY", _UNKNOWN, "ZZY не найден."),
        ("Есть 140 мин, нужно 82 и 33. Остаток?", _SUM, "25 мин."),
        ("Нужен маршрут", "До какого аэропорта?"),
        ("Где BGO?", _AIRPORT, "Это Flesland (BGO)."),
        ("Ближайшие в 96 км?", _SEVERAL, "Это RIX и TLL."),
        ("Километров до PRG? Скорость 520", _DISTANCE, "До PRG 988 км, 114 мин."),
        (
            "Маршрут на LIS, KL58. Каков запас?\n(flight KL58)",
            _FLIGHT,
            _ROUTE,
            "Маршрут до LIS на карте. В запасе 17 мин.",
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
