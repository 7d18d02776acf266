"""Where the model comes from: nowhere, or a server that someone else runs. `embedded.py` has the third way."""

import asyncio
import time
from typing import Protocol

from app.contracts.errors import Problem, Refusal
from app.contracts.llm import MODEL_UNAVAILABLE, ModelStatus
from app.modules.llm import strings
from app.modules.llm.server import ModelServer

_PROBE_S = 1.5
_STATUS_FRESH_S = 3


class ModelSource(Protocol):
    async def server(self) -> ModelServer:
        """Waits while the model is on its way, and refuses if it will not come."""

    async def status(self) -> ModelStatus:
        """Answers quickly, whatever state the model is in."""


class NoModel:
    async def server(self) -> ModelServer:
        raise Refusal(MODEL_UNAVAILABLE, strings.OFF())

    async def status(self) -> ModelStatus:
        return ModelStatus(state="off")


class ExternalModel:
    def __init__(self, server: ModelServer, name: str | None) -> None:
        self._server = server
        self._status = ModelStatus(state="loading", name=name)
        self._fresh_until = 0.0
        self._probing = asyncio.Lock()

    async def server(self) -> ModelServer:
        return self._server

    async def status(self) -> ModelStatus:
        # Every request asks, so only one of them waits for a new probe.
        if self._probing.locked() and self._status.state == "ready":
            return self._status
        async with self._probing:
            if time.monotonic() >= self._fresh_until:
                self._status = await self._probe()
                self._fresh_until = time.monotonic() + _STATUS_FRESH_S
        return self._status

    async def _probe(self) -> ModelStatus:
        try:
            async with asyncio.timeout(_PROBE_S):
                card = await self._server.describe(retry=False)
        except Refusal as refusal:
            problem = refusal.problem
        except TimeoutError:
            problem = Problem(code=MODEL_UNAVAILABLE.name, message=strings.NO_ANSWER(seconds=_PROBE_S))
        else:
            return self._server.status_of(card)
        down = {"state": "down", "detail": problem.message, "problem": problem, "warnings": []}
        return self._status.model_copy(update=down)
