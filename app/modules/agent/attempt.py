"""One run of a request: what it has done so far, and the live events that say so."""

from app.contracts.base import new_id, now_ms, storable
from app.contracts.errors import Problem
from app.contracts.events import Fragment, ToolStep
from app.contracts.llm import Delta
from app.contracts.replies import ClientEvent, Step, Usage
from app.contracts.snapshots import Offer
from app.modules.agent import metrics
from app.modules.agent.announcing import announce_command
from app.modules.agent.records import Draft, Outcome, Request
from app.platform.runtime import Runtime


class Attempt:
    def __init__(self, runtime: Runtime, request: Request) -> None:
        self.runtime = runtime
        self.request = request
        self.id = new_id()
        self.index = request.attempts - 1
        self.deadline_ms = now_ms() + round(runtime.settings.request_deadline_s * 1000)
        self.generation_id = ""
        self.generation_index = -1
        self.steps: list[Step] = []
        self.client_events: list[ClientEvent] = []
        self.warnings: list[Problem] = []
        self.usage = Usage()
        self.offer: Offer | None = None
        self.over = False
        """Its work is done and is being stored."""
        self._text: list[str] = []
        self._next_delta: int | None = None
        self._sequence = 0

    def begin_generation(self) -> None:
        self.generation_id = new_id()
        self.generation_index += 1
        self._text = []
        self._next_delta = 0

    def end_generation(self) -> None:
        self._next_delta = None

    def take(self, delta: Delta) -> Fragment | None:
        """Foreign, late and repeated deltas give nothing. After a lost one the draft stops, and the reply is whole."""
        if (delta.attempt_id, delta.generation_id, delta.index) != (self.id, self.generation_id, self._next_delta):
            return None
        if self._sequence == 0:
            metrics.FIRST_TEXT.observe((now_ms() - self.request.inbound.ts_ms) / 1000)
        self._next_delta = delta.index + 1
        self._sequence += 1
        self._text.append(storable(delta.text))
        return Fragment(
            session_id=self.request.session_id,
            request_id=self.request.request_id,
            attempt_id=self.id,
            generation_id=self.generation_id,
            attempt_index=self.index,
            generation_index=self.generation_index,
            sequence=self._sequence,
            deadline_ms=self.deadline_ms,
            delta=self._text[-1],
        )

    def spend(self, usage: Usage) -> None:
        self.usage = Usage(
            model_steps=self.usage.model_steps + 1,
            input_tokens=self.usage.input_tokens + usage.input_tokens,
            cached_tokens=self.usage.cached_tokens + usage.cached_tokens,
            output_tokens=self.usage.output_tokens + usage.output_tokens,
        )

    async def draw(self, event: ClientEvent) -> None:
        self.client_events.append(event)
        await announce_command(self.runtime, self.request, event, self.id, self.generation_id)

    async def report(self, step: Step, *, finished: bool) -> None:
        event = ToolStep(
            session_id=self.request.session_id,
            request_id=self.request.request_id,
            attempt_index=self.index,
            index=len(self.steps),
            state="finished" if finished else "started",
            step=step,
        )
        if finished:
            self.steps.append(step)
        await self.runtime.notify(self.request.user_id, "tool_step", event)

    def routed(self) -> list[str]:
        routes = (event.payload["route"] for event in self.client_events if event.command == "BUILD_ROUTE")
        return [airport["code"] for route in routes for airport in route["airports"]]

    def marked(self) -> list[str]:
        marks = (event.payload for event in self.client_events if event.command == "SET_AIRPORTS")
        return [airport["code"] for payload in marks for airport in payload["airports"]]

    def outcome(self, **fields: object) -> Outcome:
        so_far = {
            "client_events": self.client_events,
            "steps": self.steps,
            "usage": self.usage,
            "warnings": self.warnings,
            "attempt_id": self.id,
            "generation_id": self.generation_id,
        }
        return Outcome.model_validate(so_far | fields)

    def draft(self) -> Draft:
        return Draft(
            outcome=self.outcome(result="".join(self._text)),
            sequence=self._sequence,
            attempt_index=self.index,
            generation_index=max(self.generation_index, 0),
        )
