"""Asking the gateway for the model's next step."""

from app.contracts.agent import STEP_LIMIT
from app.contracts.base import new_id, now_ms
from app.contracts.errors import ErrorCode, Refusal
from app.contracts.llm import GENERATE, LlmRequest, LlmResponse, StepHeaders
from app.modules.agent.attempt import Attempt
from app.modules.agent.conversation import Conversation
from app.modules.agent.outages import patiently

_MAX_FAULTS = 3
# The gateway reports a spent budget itself, and more exactly than a timeout can.
_TIMEOUT_MARGIN_S = 2


class Generator:
    def __init__(self, attempt: Attempt, conversation: Conversation, max_steps: int) -> None:
        self._attempt = attempt
        self._conversation = conversation
        self._max_steps = max_steps
        self._faults = 0

    async def next_step(self) -> LlmResponse:
        """Text or calls that can run. A call that cannot is never shown to the model again; it is told what to fix."""
        while True:
            if self._attempt.usage.model_steps >= self._max_steps:
                message = f"The model took {self._max_steps} steps without answering. Ask for one thing at a time."
                raise Refusal(STEP_LIMIT, message)
            response = await patiently(self._generate)
            self._attempt.spend(response.usage)
            self._conversation.drop_oldest(response.dropped_turns)
            if response.fault is None:
                return response
            self._faults += 1
            if self._faults == _MAX_FAULTS:
                message = (
                    f"The model wrote {_MAX_FAULTS} tool calls that could not run. The last: {response.fault.message}"
                )
                raise Refusal(ErrorCode(response.fault.code, 503), message)
            self._conversation.add_correction(response.fault.message)

    async def _generate(self) -> LlmResponse:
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
            return await attempt.runtime.bus.call(
                GENERATE.to(request.user_id),
                LlmRequest(**request.envelope() | {"request_id": new_id()}, input=self._conversation.prompt()),
                timeout=headers.budget_ms / 1000 + _TIMEOUT_MARGIN_S,
                headers={name: str(value) for name, value in headers},
            )
        finally:
            attempt.end_generation()
