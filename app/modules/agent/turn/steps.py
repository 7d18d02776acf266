"""Asks the gateway for the model's next step, again if the model wrote a call that cannot run."""

from app.contracts.agent import STEP_LIMIT
from app.contracts.base import new_id, now_ms, storable
from app.contracts.errors import ErrorCode, Problem, Refusal
from app.contracts.llm import GENERATE, LlmRequest, LlmResponse, StepHeaders
from app.modules.agent import strings
from app.modules.agent.outages import patiently
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.turn.coaching import Coach
from app.modules.agent.turn.conversation import Conversation
from app.modules.agent.turn.prompt import Prefix
from app.modules.agent.turn.watchdog import Watchdog

_MAX_FAULTS = 3
# The gateway reports a spent budget itself, and more exactly than a timeout can.
_TIMEOUT_MARGIN_S = 2
_HISTORY_TRIMMED = Problem(code="history_trimmed", message=strings.HISTORY_TRIMMED())


class ModelSteps:
    """One for each run."""

    def __init__(
        self, attempt: Attempt, prefix: Prefix, conversation: Conversation, coach: Coach, max_steps: int
    ) -> None:
        self.latest = LlmResponse()
        self._attempt = attempt
        self._prefix = prefix
        self._conversation = conversation
        self._coach = coach
        self._max_steps = max_steps
        self._faults = 0

    async def take_after_calls(self) -> LlmResponse:
        for reminder in await self._coach.after_calls(self._attempt.failure):
            self._conversation.tell(reminder)
        return await self.take()

    async def take(self) -> LlmResponse:
        """Text, or calls that can run. Any other call is never shown to the model again: servers refuse broken ones."""
        text_only = False
        while self._attempt.usage.model_steps < self._max_steps:
            response, answer = await self._generate(text_only), None
            if fault := response.fault:
                self._faults += 1
                if self._faults == _MAX_FAULTS:
                    message = strings.BAD_CALLS(count=_MAX_FAULTS, fault=fault.message)
                    raise Refusal(ErrorCode(fault.code, 503), message)
                correction, text_only = fault.message, False
            elif reminder := await self._coach.before_calls(response.tool_calls):
                correction, text_only = reminder.text, reminder.text_only
            elif rewording := self._rewording(response):
                correction, text_only, answer = rewording, True, storable(response.text)
            else:
                self.latest = response
                return response
            self._conversation.tell(correction, after_answer=answer)
        raise Refusal(STEP_LIMIT, strings.STEP_LIMIT(count=self._max_steps))

    def _rewording(self, response: LlmResponse) -> str | None:
        """With no step left, an answer in the wrong words is better than none."""
        if response.tool_calls or self._attempt.usage.model_steps >= self._max_steps:
            return None
        return self._coach.rewording(response.text)

    async def _generate(self, text_only: bool) -> LlmResponse:
        attempt = self._attempt
        prompt = self._conversation.prompt(self._prefix.messages, self._prefix.tools, text_only=text_only)
        step = LlmRequest(**attempt.request.envelope() | {"request_id": new_id()}, input=prompt)
        response = await patiently(lambda: self._ask_gateway(step))
        attempt.spend(response.usage)
        self._conversation.fitted(response)
        if response.dropped_turns and _HISTORY_TRIMMED not in attempt.warnings:
            attempt.warnings.append(_HISTORY_TRIMMED)
        return response

    async def _ask_gateway(self, step: LlmRequest) -> LlmResponse:
        attempt, request = self._attempt, self._attempt.request
        attempt.begin_generation()
        headers = StepHeaders(
            outer_request_id=request.request_id,
            attempt_id=attempt.id,
            generation_id=attempt.generation_id,
            deadline_ms=attempt.deadline_ms,
            budget_ms=max(attempt.deadline_ms - now_ms(), 1),
        )
        try:
            async with attempt.runtime.get(Watchdog).watching(attempt.generation_id):
                return await attempt.runtime.bus.call(
                    GENERATE.to(request.user_id),
                    step,
                    timeout=headers.budget_ms / 1000 + _TIMEOUT_MARGIN_S,
                    headers={name: str(value) for name, value in headers},
                )
        finally:
            attempt.end_generation()
