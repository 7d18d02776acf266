"""Answers model steps on the bus. A step ends with its budget, or when its request is cancelled."""

import asyncio
import itertools
import time
from collections import deque
from dataclasses import dataclass

from pydantic import ValidationError

from app.contracts.agent import DEADLINE, INTERRUPTED, Cancellation
from app.contracts.base import Traced
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.llm import DELTAS, PULSES, Delta, LlmRequest, LlmResponse, ModelStatus, Pulse, StepHeaders
from app.contracts.llm_details import LlmDetails
from app.modules.llm import metrics, strings
from app.modules.llm.sources import ModelSource
from app.platform.bus import Bus, incoming_headers

_OVERTAKING_S = 1
"""A cancellation travels on another subject, so it can arrive just before the step that it cancels."""


@dataclass(eq=False)
class _Step:
    headers: StepHeaders
    timer: asyncio.Timeout
    cancelled: bool = False

    def obey(self, cancellation: Cancellation) -> None:
        if (
            cancellation.request_id == self.headers.outer_request_id
            and cancellation.attempt_id in (None, self.headers.attempt_id)
            and not self.timer.expired()
        ):
            self.cancelled = True
            self.timer.reschedule(0)


class Gateway:
    def __init__(self, bus: Bus, source: ModelSource) -> None:
        self._bus = bus
        self._source = source
        self._steps: set[_Step] = set()
        self._recent_cancellations: deque[tuple[float, Cancellation]] = deque(maxlen=1024)

    async def status(self, query: Traced) -> ModelStatus:
        return await self._source.status(for_a_turn=bool(query.request_id))

    async def details(self, _: Traced) -> LlmDetails:
        return await (await self._source.server()).details()

    async def pulse(self) -> None:
        await self._bus.publish(PULSES, Pulse(generation_ids=[step.headers.generation_id for step in self._steps]))

    def cancel(self, cancellation: Cancellation) -> None:
        self._recent_cancellations.append((time.monotonic(), cancellation))
        for step in self._steps:
            step.obey(cancellation)

    async def generate(self, request: LlmRequest) -> LlmResponse:
        try:
            headers = StepHeaders.model_validate(incoming_headers.get())
        except ValidationError:
            raise Refusal(BAD_REQUEST, strings.NO_HEADERS(names=", ".join(StepHeaders.model_fields))) from None
        try:
            with metrics.STEP_SECONDS.time():
                response = await self._within_budget(request, headers)
        except Refusal as refusal:
            metrics.STEPS.labels(refusal.code.name).inc()
            raise
        metrics.STEPS.labels(response.fault.code if response.fault else "ok").inc()
        return response

    async def _within_budget(self, request: LlmRequest, headers: StepHeaders) -> LlmResponse:
        step = _Step(headers, asyncio.timeout(headers.budget_ms / 1000))
        server = None
        try:
            async with step.timer:
                self._enrol(step)
                server = await self._source.server()
                return await server.step(request.input, request.constraints, _Publisher(self._bus, headers).publish)
        except TimeoutError:
            if step.cancelled:
                raise Refusal(INTERRUPTED, strings.CANCELLED()) from None
            raise Refusal(DEADLINE, strings.OUT_OF_TIME() if server else strings.STILL_LOADING()) from None
        finally:
            self._steps.discard(step)

    def _enrol(self, step: _Step) -> None:
        self._steps.add(step)
        recent = self._recent_cancellations
        while recent and recent[0][0] < time.monotonic() - _OVERTAKING_S:
            recent.popleft()
        for _, cancellation in recent:
            step.obey(cancellation)


class _Publisher:
    def __init__(self, bus: Bus, headers: StepHeaders) -> None:
        self._bus = bus
        self._headers = headers
        self._indexes = itertools.count()

    async def publish(self, text: str) -> None:
        headers = self._headers
        delta = Delta(
            request_id=headers.outer_request_id,
            attempt_id=headers.attempt_id,
            generation_id=headers.generation_id,
            index=next(self._indexes),
            text=text,
        )
        await self._bus.publish(DELTAS, delta)
