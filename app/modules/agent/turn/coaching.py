"""What a model is told when it strays within a turn. The features know what straying looks like."""

import ast
from collections.abc import Sequence
from typing import Any

from app.contracts.base import Json, JsonObject
from app.contracts.errors import BAD_REQUEST, Problem
from app.contracts.features import GET_REMINDER, FunctionInfo, Moment, Reminder
from app.contracts.llm import ToolCall
from app.contracts.replies import Figure
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.sandbox.errors import single_call
from app.modules.agent.turn.conversation import Conversation
from app.modules.agent.turn.prompt import RUN_CODE, Prefix, values_in
from app.modules.agent.turn.record import TurnRecord
from app.modules.agent.turn.rewording import into_miles, into_russian

REPEATED_CALL = "You have made that call already, and its result will not change. Answer now, or try something else."
_NO_SOURCE = "No result gave {figures}. Get it with run_code, or {otherwise}. Answer in the same language."
_ANSWER_NOW = Reminder(text="You have that result. Answer from it now, in the same language.", text_only=True)
_GIVE_UP = Reminder(text="That call cannot work. Say what went wrong, in the same language.", text_only=True)
_COPIED = "This is a new request. Take nothing from the earlier ones.\n{question}"
_MEND_THE_CALL = Reminder(
    text="Put that call right, as its error says, and make it again. Answer in the same language."
)
_MOST_HELD = 3
_MOST_QUOTED = 3
_MOST_REWORDINGS = 2
_CHAT_CHARS = 50_000


def about_guesses(figures: Sequence[Figure]) -> str | None:
    """What a small model is told of the numbers and times that it has made up or worked out wrongly."""
    guesses = list(dict.fromkeys(each.text for each in figures if each.source is None and each.text[0].isdigit()))
    # Offered "no data", it would disown the figures that it did look up.
    looked_up = any(each.source and each.source.kind == "step" and each.text[0].isdigit() for each in figures)
    otherwise = "give your answer again without it" if looked_up else "say that you have no data on it"
    return _NO_SOURCE.format(figures=", ".join(guesses[:_MOST_QUOTED]), otherwise=otherwise) if guesses else None


def as_told(code: Json, functions: Sequence[FunctionInfo]) -> str | None:
    """One call, less the arguments that a small model was not told of and so has guessed. None if it has none."""
    call = single_call(str(code))
    if call is None or not isinstance(call.func, ast.Name):
        return None
    told = next((each.small for each in functions if each.name == call.func.id), None)
    if told is None:
        return None
    kept = ast.Call(call.func, call.args[: len(told)], [each for each in call.keywords if each.arg in told])
    return ast.unparse(kept) if (kept.args, kept.keywords) != (call.args, call.keywords) else None


class Coach:
    """A strong model is left to its own judgement, unless it repeats itself."""

    def __init__(
        self, attempt: Attempt, prefix: Prefix, conversation: Conversation, record: TurnRecord, small_model: bool
    ) -> None:
        self._attempt = attempt
        self._prefix = prefix
        self._conversation = conversation
        self._record = record
        self.small_model = small_model
        self._rewordings = 0
        self._told: set[str] = set()
        self._held: list[JsonObject] = []

    async def after_calls(self, failure: Problem | None) -> list[str]:
        *earlier, latest = [(made.tool, made.arguments) for made in self._conversation.exchanges()]
        told = [REPEATED_CALL] if latest in earlier else []
        if failure and (reminder := await self._after_failure(failure)) and reminder.text not in self._told:
            self._told.add(reminder.text)
            told.append(reminder.text)
        return told

    async def before_calls(self, calls: list[ToolCall]) -> Reminder | None:
        """No call is held twice, so a model that knows better can insist."""
        if not self.small_model:
            return None
        results = [self._earlier_result(call) for call in calls]
        if results and all(results):  # Left to choose, it would make the same call until its steps ran out.
            return _GIVE_UP if results[-1].startswith('{"error"') else _ANSWER_NOW
        for call in calls:
            if call.arguments in self._held or len(self._held) == _MOST_HELD:
                continue
            about = {"text": call.arguments.get("code", "")} if call.name == RUN_CODE else {"arguments": call.arguments}
            if reminder := await self._ask(when="before_call", **about) or self._about_copies(call):
                self._held.append(call.arguments)
                return reminder
        return None

    def rewording(self, answer: str) -> str | None:
        """What to tell a small model whose answer is not in the person's language or units."""
        if not self.small_model or self._rewordings == _MOST_REWORDINGS:
            return None
        question = self._attempt.request.text
        told = into_russian(question, answer)
        if not told and self._record.units == "nm":
            told = into_miles(question, answer, self._record.figures(answer, {}))
        self._rewordings += bool(told)
        return told

    async def before_answer(self, answer: str) -> str | None:
        reminder = None if self._attempt.client_events else await self._ask(when="before_answer", text=answer)
        return reminder.text if reminder else None

    async def _after_failure(self, failure: Problem) -> Reminder | None:
        reminder = await self._ask(when="after_failure", problem=failure)
        if not reminder and self.small_model and failure.code == BAD_REQUEST.name:
            code = as_told(self._conversation.exchanges()[-1].arguments.get("code"), self._prefix.functions)
            reminder = Reminder(text=f"Run this instead: {code}") if code else _MEND_THE_CALL
        return reminder

    def _about_copies(self, call: ToolCall) -> Reminder | None:
        """The values are not named, since the model would then use them again."""
        copied = values_in(call.arguments) & self._prefix.example_values
        if not copied or copied <= values_in(self._conversation.text().upper()):
            return None
        return Reminder(text=_COPIED.format(question=self._conversation.question))

    def _earlier_result(self, call: ToolCall) -> str:
        same = (x for x in self._conversation.exchanges() if (x.tool, x.arguments) == (call.name, call.arguments))
        return next((each.result for each in same), "")

    async def _ask(self, **moment: Any) -> Reminder | None:
        if not self.small_model:
            return None
        chat, request = self._conversation.text()[-_CHAT_CHARS:], self._attempt.request
        reminder = await self._attempt.ask(GET_REMINDER, Moment(question=request.text, chat=chat, **moment))
        return reminder if reminder.text else None
