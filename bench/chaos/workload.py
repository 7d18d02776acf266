"""Clients that behave as real ones should: they repeat a request, under the same id, until it is acknowledged."""

import asyncio
import random
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from tests.support.client import User, command, uid
from tests.support.model_server import Reply, question, tool_results

PATIENCE_S = 120
EDITORS = 4
EDITOR_PATIENCE_S = 0.7
Json = dict[str, Any]


def script(body: Json) -> Reply:
    """Each answer repeats its question and the latitude that the sandbox read, so a mix-up shows."""
    asked, results = question(body).partition("\n")[0], tool_results(body)
    if not results:
        return Reply(tool=("run_code", {"code": "position_get()['lat']"}))
    if asked.startswith("save"):
        return Reply(tool=("plan_save", {"name": asked, "airport_codes": ["SVO"]}))
    return Reply([asked, *[" "] * 10, f"at {results[0]}"], gap=0.02)


@dataclass
class Sent:
    """What a client was told, to compare with the database afterwards."""

    session_id: str
    request_id: str
    text: str
    lat: float
    reply: Json | None = None
    cancelled: bool = False


@dataclass
class Workload:
    users: list[User]
    """One for each front door."""
    total: int
    chance: random.Random
    sent: list[Sent] = field(default_factory=list)
    unexpected: list[str] = field(default_factory=list)

    edits: dict[str, int] = field(default_factory=dict)
    """The last travel time that was acknowledged for each flight. They only grow."""
    given_up: int = 0
    may_finish: asyncio.Event = field(default_factory=asyncio.Event)

    async def run(self, chats: int) -> None:
        await asyncio.gather(*(self._chat() for _ in range(chats)), *(self._edit(f"CH{n}") for n in range(EDITORS)))

    async def _edit(self, flight: str) -> None:
        """An impatient editor, who hangs up on a slow write and sends a newer value."""
        minutes = 0
        while not self.may_finish.is_set():
            minutes += 1
            body = {"to": "LED", "departure_in_minutes": 600, "travel_minutes": minutes, "buffer_minutes": 0}
            writing = self.chance.choice(self.users).call("PUT", f"/core/domain/flights/{flight}", body=body)
            try:
                if (await asyncio.wait_for(writing, EDITOR_PATIENCE_S))[0] == 200:
                    self.edits[flight] = minutes
            except (TimeoutError, aiohttp.ClientError):
                self.given_up += 1
            await asyncio.sleep(self.chance.uniform(0.2, 1))

    async def _chat(self) -> None:
        session, lat = uid(), 55.7
        while len(self.sent) < self.total:
            kind = self.chance.choices(["ask", "save", "stop"], [6, 3, 1])[0]
            sent = Sent(session, uid(), f"{kind} {len(self.sent)}", lat)
            self.sent.append(sent)
            try:
                async with asyncio.timeout(PATIENCE_S):
                    await self._converse(sent, kind)
                    if self.chance.random() < 0.2:
                        lat = await self._move(session)
            except TimeoutError:
                return

    async def _converse(self, sent: Sent, kind: str) -> None:
        body = {"text": sent.text, "session_id": sent.session_id, "request_id": sent.request_id}
        path = f"/core/requests/{sent.request_id}"
        if kind == "stop":
            await self._insist("POST", "/core/message", body=body, headers={"Prefer": "respond-async"})
            await asyncio.sleep(self.chance.random() * 0.3)
            sent.cancelled = True
            sent.reply = await self._insist("DELETE", path, sent.session_id)
            return
        reply = await self._insist("POST", "/core/message", body=body)
        # The editors make many a card stale, and then it comes back.
        while reply["status"] == "AWAITING_CONFIRMATION":
            card = command(reply, "SHOW_PROPOSAL")["proposal"]
            decision = {"session_id": sent.session_id, "decision": self.chance.choice(["approve", "approve", "reject"])}
            decision |= {"proposal_id": card["proposal_id"], "version": card["version"]}
            twice = (self._insist("POST", f"{path}/confirm", body=decision, allowed=409) for _ in range(2))
            answer, _ = await asyncio.gather(*twice)
            reply = answer.get("current", answer)
        sent.reply = reply

    async def _move(self, session: str) -> float:
        lat = round(self.chance.uniform(50, 60), 3)
        while (position := (await self._insist("GET", "/core/domain/view", session))["position"])["lat"] != lat:
            body = {"lat": lat, "lon": 37.6, "revision": position["revision"]}
            await self._insist("PUT", "/core/domain/position", session, body, allowed=409)
        return lat

    async def _insist(self, method: str, path: str, *args: Any, allowed: int = 200, **options: Any) -> Json:
        while True:
            try:
                status, body = await self.chance.choice(self.users).call(method, path, *args, **options)
            except aiohttp.ClientError:
                pass
            else:
                if status in (200, 202, allowed):
                    return dict(body)
                if status != 503:
                    self.unexpected.append(f"{method} {path}: {status} {body}")
            await asyncio.sleep(0.3)
