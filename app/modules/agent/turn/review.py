"""The checks on a turn: it is sent back once if it is false, astray or unfinished, and warned of if it stays so."""

from dataclasses import replace

from app.contracts.base import JsonObject, storable
from app.contracts.errors import Problem, Refusal
from app.contracts.replies import Figure
from app.contracts.snapshots import FIND_MENTIONS, Mention, MentionsQuery
from app.modules.agent import strings
from app.modules.agent.checks import claims, work
from app.modules.agent.checks.codes import codes_in, is_long_code
from app.modules.agent.checks.figures import only_leaves_out
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.turn.coaching import Coach, about_guesses
from app.modules.agent.turn.prompt import RUN_CODE
from app.modules.agent.turn.record import MOST_TRACED_CHARS, TurnRecord

_MOST_LOOKED_UP = 50


class Review:
    def __init__(self, attempt: Attempt, record: TurnRecord, coach: Coach) -> None:
        self._attempt = attempt
        self._record = record
        self._coach = coach
        self._challenged: str | None = None
        """The answer that the model was asked to put right."""
        self._strayed_before: int | None = None
        """How many steps there were when the model was told that they stray from the question."""
        self._challenged_at = 0
        """How many steps there were then."""
        self._guessed = False
        """Whether that answer was challenged for its figures."""
        self._passed: str | None = None
        """The answer in which nothing was found, so that it is not checked twice."""
        self._untold: str | None = None
        """A correction that `accepts` found, for `challenge` to give."""

    async def accepts(self, answer: str) -> bool:
        self._untold = await self.challenge(answer)
        return self._untold is None

    async def before_proposing(self, arguments: JsonObject) -> str | None:
        """A proposal ends the turn, so this is the last moment to send the model back."""
        return await self._correct_the_work(arguments)

    async def challenge(self, answer: str) -> str | None:
        """What to tell the model, the first time that it claims, ignores, makes up or leaves out something."""
        if self._challenged is not None:
            untold, self._untold = self._untold, None
            return untold
        checks_the_work = self._strayed_before is None
        false_claims = claims.unsupported_claims(answer, self._record.facts())
        faults = [await self._correct_the_work(), claims.correction(false_claims) if false_claims else None]
        correction = " ".join(filter(None, faults))
        if not correction and checks_the_work:
            self._passed = answer
        if not correction and not self._attempt.failure:
            correction = await self._coach.before_answer(answer) or ""
        if not correction and self._coach.small_model:
            correction = about_guesses(self._record.figures(answer, {})) or ""
            self._guessed = bool(correction)
        if correction:
            self._challenged, self._passed, self._challenged_at = answer, None, len(self._attempt.steps)
        return correction or None

    def uncorrected(self, failure: Refusal) -> str | None:
        """The challenged answer, if there is one to fall back on."""
        if self._challenged is not None:
            message = strings.NOT_CORRECTED(reason=failure.problem.said())
            self._attempt.warnings.append(Problem(code="not_corrected", message=message))
        return self._challenged

    async def conclude(self, answer: str) -> tuple[str, list[Figure]]:
        """The text to give, with its figures' sources. Adds the warnings that it deserves."""
        passed = answer == self._passed
        answer = storable(self._challenged if self._challenged and self._first_answer_stands(answer) else answer)
        if not passed:
            self._attempt.warnings += self._claim_warnings(answer)
            self._drop_results_that_strayed()
            if doubts := await self._doubts():
                self._attempt.warnings.append(work.warning(doubts))
        if len(answer) > MOST_TRACED_CHARS:
            self._attempt.warn("figures_unchecked", strings.FIGURES_UNCHECKED(count=MOST_TRACED_CHARS))
        figures = self._record.figures(answer, {})
        unknown = [figure.text for figure in figures if figure.source is None and is_long_code(figure.text)]
        if same_as := {place.words: place.codes[0] for place in await self._places(unknown)}:
            figures = self._record.figures(answer, same_as)
        return answer, figures

    def check(self, answer: str) -> tuple[list[Problem], list[Figure]]:
        """For an answer that was stopped half-way. Its work is unfinished, so only its words are checked."""
        return self._claim_warnings(answer), self._record.figures(answer, {})

    def _claim_warnings(self, answer: str) -> list[Problem]:
        false_claims = claims.unsupported_claims(answer, self._record.facts())
        return [claims.warning(false_claims)] if false_claims else []

    def _first_answer_stands(self, second: str) -> bool:
        """A model may make its first answer true, and then say only "Done". Any figure that it corrects stands."""
        first = self._challenged or ""
        computed_since = any(step.tool == RUN_CODE for step in self._attempt.steps[self._challenged_at :])
        if self._guessed or computed_since or self._strayed_before is not None or self._claim_warnings(first):
            return False
        return only_leaves_out(first, self._record.figures(first, {}), second, self._attempt.steps)

    async def _correct_the_work(self, next_call: JsonObject | None = None) -> str | None:
        if self._strayed_before is not None or not (doubts := await self._doubts(next_call)):
            return None
        self._strayed_before = len(self._attempt.steps)
        return work.correction(doubts)

    async def _doubts(self, next_call: JsonObject | None = None) -> list[work.Doubt]:
        done = self._record.work(next_call)
        since = self._strayed_before or 0
        if all(call.step < since for call in done.calls):  # It has not tried again.
            since = 0
        # Most turns pass on the codes in the text alone. The rest are looked at with the names of places.
        guessed = [Mention(words=code, codes=[code]) for code in codes_in(done.question)]
        if not done.journeys(since) and not replace(done, named=guessed, earlier_steps=()).doubts(since):
            return []
        same_as = {place.words: place.codes for place in await self._places(done.places_passed())}
        return replace(done, named=await self._mentions(self._attempt.request.text), same_as=same_as).doubts(since)

    def _drop_results_that_strayed(self) -> None:
        """What was worked out again is not shown beside its wrong first try."""
        if (since := self._strayed_before) is not None:
            results = self._attempt.results
            redone = {result.kind for result in results if (result.step or 0) >= since}
            self._attempt.results = [each for each in results if (each.step or 0) >= since or each.kind not in redone]

    async def _places(self, names: list[str]) -> list[Mention]:
        return await self._mentions("; ".join(f"to {name}" for name in names[:_MOST_LOOKED_UP])) if names else []

    async def _mentions(self, text: str) -> list[Mention]:
        request = self._attempt.request
        query = MentionsQuery(**request.envelope(), snapshot=request.snapshot, text=text, with_codes=True)
        return (await self._attempt.ask(FIND_MENTIONS, query)).airports
