"""Slash commands: the model's tools, called without the model."""

import re
from collections.abc import Awaitable, Callable

from app.contracts.agent import BAD_COMMAND, Language
from app.contracts.base import Json, new_id
from app.contracts.errors import Refusal
from app.modules.agent.conversation import Conversation
from app.modules.agent.phrases import phrase
from app.modules.agent.plain_values import compact_json
from app.modules.agent.records import Exchange
from app.modules.agent.tools import Toolbox

_USAGE = {
    "route": "/route CODE [via CODE …]",
    "nearest": "/nearest [COUNT] [MIN_RUNWAY_M]",
    "flight": "/flight NUMBER",
    "save": "/save NAME: CODE CODE …",
}
_MAX_NEAREST = 20
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#!]")


class _BadArguments(Exception):
    pass


class SlashCommand:
    def __init__(self, toolbox: Toolbox, conversation: Conversation, language: Language) -> None:
        self._toolbox = toolbox
        self._conversation = conversation
        self._language = language

    async def run(self, text: str) -> str:
        handlers: dict[str, Callable[[str], Awaitable[str]]] = {
            "route": self._route,
            "nearest": self._nearest,
            "flight": self._flight,
            "save": self._save,
            "help": self._help,
        }
        word, *rest = text.split(maxsplit=1)
        name = word.removeprefix("/").lower()
        try:
            if name not in handlers:
                raise _BadArguments
            return await handlers[name]("".join(rest).strip())
        except _BadArguments:
            usage = _USAGE.get(name) or "; ".join(_USAGE.values())
            raise Refusal(BAD_COMMAND, self._say("usage", usage=usage)) from None

    async def _help(self, _: str) -> str:
        return "\n".join(f"- `{usage}`" for usage in _USAGE.values())

    async def _route(self, arguments: str) -> str:
        destination, *via = re.split(r"\s+(?:via|через)\s+", arguments, maxsplit=1, flags=re.IGNORECASE)
        if not destination:
            raise _BadArguments
        stops = {"via": _codes(via[0])} if via else {}
        route = await self._call("map_show_route", code=destination, **stops)
        closed = [self._say("closed", codes=", ".join(route["closed"]))] if "closed" in route else []
        return " ".join([self._say("route", code=route["to"], km=f"{route['distance_km']:.1f}"), *closed])

    async def _nearest(self, arguments: str) -> str:
        if not (numbers := re.fullmatch(r"(?:([0-9]{1,2})\b)?\s*([0-9]{3,5})?", arguments)):
            raise _BadArguments
        count = int(numbers[1] or 5)
        if not 0 < count <= _MAX_NEAREST:
            raise Refusal(BAD_COMMAND, self._say("usage", usage=f"/nearest 1…{_MAX_NEAREST}"))
        runway = f", min_runway_m={int(numbers[2])}" if numbers[2] else ""
        fields = "('code', 'name', 'distance_km', 'bearing_deg')"
        code = f"[{{key: a[key] for key in {fields}}} for a in airports_nearest(limit={count}{runway})]"
        if not (airports := await self._call("run_code", code=code)):
            return self._say("none_near")
        if not isinstance(airports, list):
            raise Refusal(BAD_COMMAND, "The list is larger than CHAT_AGENT_MAX_RESULT_BYTES. Ask for fewer airports.")
        await self._call("map_show_points", codes=[airport["code"] for airport in airports])
        rows = [
            f"| {a['code']} | {_escaped(a['name'])} | {a['distance_km']:.1f} | {a['bearing_deg']:.0f} |"
            for a in airports
        ]
        return "\n".join([self._say("nearest"), "| --- | --- | ---: | ---: |", *rows])

    async def _flight(self, arguments: str) -> str:
        if not arguments:
            raise _BadArguments
        flight = await self._call("run_code", code=f"flight_get({arguments!r})")
        await self._call("map_show_route", code=flight["to"])
        verdict = "time_left" if flight["minutes_left"] >= 0 else "time_short"
        return f"{self._say('flight', **flight)} {self._say(verdict, minutes=abs(flight['minutes_left']))}"

    async def _save(self, arguments: str) -> str:
        name, _, codes = arguments.rpartition(":")
        if not name.strip() or not _codes(codes):
            raise _BadArguments
        await self._call("plan_save", name=name.strip(), airport_codes=_codes(codes))
        return ""

    async def _call(self, tool: str, /, **arguments: Json) -> Json:
        call_id = f"call_{new_id()[:8]}"
        result = await self._toolbox.call(tool, arguments, call_id)
        if failure := self._toolbox.failure:
            raise Refusal(failure.code, str(failure).removeprefix("ValueError: "))
        if tool != "plan_save":
            self._conversation.add_exchange(
                Exchange(id=call_id, tool=tool, arguments=arguments, result=compact_json(result))
            )
        return result

    def _say(self, name: str, /, **values: object) -> str:
        return phrase(name, self._language, **values)


def _codes(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
