"""A question's turn: the state that the loop works on, and the checks on its answer."""

import asyncio
import contextlib
import json
import re
from collections.abc import Awaitable, Iterator, Sequence

from app.contracts.base import JsonObject, storable
from app.contracts.errors import Problem
from app.contracts.llm import LlmResponse
from app.contracts.replies import Figure, Step
from app.modules.agent import reminders
from app.modules.agent.attempt import Attempt
from app.modules.agent.checks import claims
from app.modules.agent.checks.figures import EarlierTurn, link_figures
from app.modules.agent.conversation import Conversation
from app.modules.agent.generation import Generator
from app.modules.agent.history import PastTurn
from app.modules.agent.plain_values import compact_json
from app.modules.agent.records import Exchange
from app.modules.agent.tools import Toolbox

_TURNS_SEARCHED_FOR_FIGURES = 5
_NUMBER = re.compile(r"\d+")
_TRUNCATED = Problem(code="truncated", message="The answer reached the length limit and was cut. Ask for the rest.")


class Turn:
    def __init__(
        self,
        attempt: Attempt,
        toolbox: Toolbox,
        conversation: Conversation,
        past: Sequence[PastTurn],
        max_steps: int,
        small_model: bool = False,
    ) -> None:
        self.attempt = attempt
        self._toolbox = toolbox
        self._conversation = conversation
        self._past = [turn.context for turn in past]
        self._generator = Generator(attempt, conversation, max_steps)
        self._first_step: Awaitable[LlmResponse] | None = None
        self._unrecorded_preamble = ""
        self._small_model = small_model
        self._questioned_a_code = False
        self.latest = LlmResponse()
        self.challenged: str | None = None
        """The answer that the model was asked to put right."""

    @contextlib.contextmanager
    def begun_early(self) -> Iterator[None]:
        """Asks for the first step now, so that the model works while the loop sets itself up."""
        first_step = self._first_step = asyncio.create_task(self._generator.next_step())
        try:
            yield
        finally:
            first_step.cancel()

    async def generate(self) -> LlmResponse:
        step, self._first_step = self._first_step or self._generator.next_step(), None
        self.latest = await step
        self._unrecorded_preamble = storable(self.latest.text)
        return self.latest

    async def use_tool(self, tool: str, arguments: JsonObject, call_id: str) -> bool:
        """Whether the call made a proposal, and so has no result until a person decides."""
        if self._questions_a_code(tool, arguments):
            return False
        result = await self._toolbox.call(tool, arguments, call_id)
        if tool == "plan_save" and self._toolbox.failure is None:
            return True
        preamble, self._unrecorded_preamble = self._unrecorded_preamble, ""
        self._conversation.add_exchange(
            Exchange(id=call_id, tool=tool, arguments=arguments, result=compact_json(result), preamble=preamble)
        )
        if self._small_model and (reminder := reminders.flight_taken_for_airport(result)):
            self._conversation.add_correction(reminder)
        return False

    def _questions_a_code(self, tool: str, arguments: JsonObject) -> bool:
        """Once a turn, so a model that knows better can insist."""
        if not self._small_model or self._questioned_a_code or tool == "run_code":
            return False
        if reminder := reminders.invented_airport(arguments, self._conversation.texts()):
            self._conversation.add_correction(reminder)
            if reminder == reminders.NO_AIRPORT_NAMED:
                self._conversation.ask_for_text()
            self._questioned_a_code = True
        return self._questioned_a_code

    def challenge(self, answer: str) -> str | None:
        """What to tell the model, the first time that it claims something that did not happen or leaves it undone."""
        if self.challenged is not None:
            return None
        false_claims = self._false_claims(answer)
        if not (correction := claims.correction(false_claims) if false_claims else self._left_undone(answer)):
            return None
        self.challenged = answer
        self._conversation.add_correction(correction, rejected_answer=answer)
        return correction

    def conclude(self, answer: str) -> tuple[str, list[Figure]]:
        """The text to give, with its figures' sources. Adds the warnings that it deserves."""
        first = self.challenged
        if first and not self._false_claims(first) and set(_NUMBER.findall(first)) - set(_NUMBER.findall(answer)):
            # The model made its first answer true, and then left part of it out.
            answer = first
        answer = storable(answer)
        if false_claims := self._false_claims(answer):
            self.attempt.warnings.append(claims.warning(false_claims))
        if self.latest.truncated:
            self.attempt.warnings.append(_TRUNCATED)
        earlier = [
            EarlierTurn(
                turn.question,
                [Step(tool=e.tool, arguments=e.arguments, result=json.loads(e.result)) for e in turn.exchanges],
            )
            for turn in self._past[-_TURNS_SEARCHED_FOR_FIGURES:]
        ]
        return answer, link_figures(answer, self.attempt.request.text, self.attempt.steps, earlier)

    def _left_undone(self, answer: str) -> str | None:
        if not self._small_model or self._toolbox.failure or self.attempt.routed() or self.attempt.marked():
            return None
        return reminders.drawing_left_out(self.attempt.request.text, answer, self._conversation.texts())

    def _false_claims(self, answer: str) -> list[claims.Claim]:
        routed, marked = self.attempt.routed(), self.attempt.marked()
        drawn_earlier = (code for turn in self._past for code in (*turn.routed, *turn.marked))
        facts = claims.Facts(
            route_drawn=bool(routed),
            points_drawn=bool(marked),
            route_drawn_earlier=any(turn.routed for turn in self._past),
            points_drawn_earlier=any(turn.marked for turn in self._past),
            plan_saved_earlier=self.attempt.request.inbound.snapshot.plans_revision > 0,
            question=self.attempt.request.text,
            drawn_codes=frozenset((*routed, *marked, *drawn_earlier)),
        )
        return claims.unsupported_claims(answer, facts)
