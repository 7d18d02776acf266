"""The checks on a turn's answer: it is sent back once if it is false or unfinished, and warned of if it stays so."""

import json
import re
from collections.abc import Sequence

from app.contracts.base import storable
from app.contracts.errors import Problem, Refusal
from app.contracts.features import Briefing
from app.contracts.replies import Figure, Step
from app.modules.agent import strings
from app.modules.agent.checks import claims
from app.modules.agent.checks.drawings import drawn_codes
from app.modules.agent.checks.figures import EarlierTurn, link_figures
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.requests.history import PastTurn
from app.modules.agent.turn.coaching import Coach
from app.modules.agent.turn.tools import Toolbox

_TURNS_SEARCHED_FOR_FIGURES = 5
_NUMBER = re.compile(r"\d+")


class Review:
    def __init__(
        self, attempt: Attempt, past: Sequence[PastTurn], briefing: Briefing, toolbox: Toolbox, coach: Coach
    ) -> None:
        self._attempt = attempt
        self._past = [turn.context for turn in past]
        self._briefing = briefing
        self._toolbox = toolbox
        self._coach = coach
        self._challenged: str | None = None
        """The answer that the model was asked to put right."""

    async def challenge(self, answer: str) -> str | None:
        """What to tell the model, the first time that it claims something that did not happen or leaves it undone."""
        if self._challenged is not None:
            return None
        if false_claims := self._false_claims(answer):
            correction: str | None = claims.correction(false_claims)
        else:
            correction = None if self._attempt.failure else await self._coach.before_answer(answer)
        self._challenged = answer if correction else None
        return correction

    def uncorrected(self, failure: Refusal) -> str | None:
        """The challenged answer, if there is one to fall back on."""
        if self._challenged is not None:
            message = strings.NOT_CORRECTED(reason=failure.problem.said())
            self._attempt.warnings.append(Problem(code="not_corrected", message=message))
        return self._challenged

    def conclude(self, answer: str) -> tuple[str, list[Figure]]:
        """The text to give, with its figures' sources. Adds the warnings that it deserves."""
        first = self._challenged
        if first and not self._false_claims(first) and set(_NUMBER.findall(first)) - set(_NUMBER.findall(answer)):
            # The model made its first answer true, and then left part of it out.
            answer = first
        answer = storable(answer)
        warnings, figures = self.check(answer)
        self._attempt.warnings += warnings
        return answer, figures

    def check(self, answer: str) -> tuple[list[Problem], list[Figure]]:
        """Also for an answer that was stopped half-way."""
        false_claims = self._false_claims(answer)
        earlier = [
            EarlierTurn(
                turn.question,
                [Step(tool=e.tool, arguments=e.arguments, result=json.loads(e.result)) for e in turn.exchanges],
            )
            for turn in self._past[-_TURNS_SEARCHED_FOR_FIGURES:]
        ]
        figures = link_figures(answer, self._attempt.request.text, self._attempt.steps, earlier)
        return [claims.warning(false_claims)] if false_claims else [], figures

    def _false_claims(self, answer: str) -> list[claims.Claim]:
        drawn = drawn_codes(self._attempt.client_events)
        drawn_earlier = (code for turn in self._past for code in (*turn.routed, *turn.marked))
        facts = claims.Facts(
            route_drawn=bool(drawn["routed"]),
            points_drawn=bool(drawn["marked"]),
            route_drawn_earlier=any(turn.routed for turn in self._past),
            points_drawn_earlier=any(turn.marked for turn in self._past),
            plan_saved_earlier=self._attempt.request.snapshot.plans_revision > 0,
            question=self._attempt.request.text,
            drawn_codes=frozenset((*drawn["routed"], *drawn["marked"], *drawn_earlier)),
        )
        return claims.unsupported_claims(answer, facts)
