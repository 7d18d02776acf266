"""What a model is told when it strays within a turn. The features know what straying looks like."""

from collections.abc import Sequence
from typing import Any

from app.contracts.errors import Problem
from app.contracts.features import GET_REMINDER, Moment, Reminder
from app.contracts.llm import ToolCall
from app.contracts.replies import Figure
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.turn.conversation import Conversation
from app.modules.agent.turn.prompt import RUN_CODE

REPEATED_CALL = "You have made that call already, and its result will not change. Answer now, or try something else."
NO_SOURCE = (
    "No result gave {figures}. Get it with run_code, or say that you have no data on it. Answer in the same language."
)
_ANSWER_NOW = Reminder(text="You have that result. Answer from it now, in the same language.", text_only=True)
_MOST_QUOTED = 3
_CHAT_CHARS = 50_000


def about_guesses(figures: Sequence[Figure]) -> str | None:
    """What a small model is told of the numbers and times that it has made up or worked out wrongly."""
    guesses = list(dict.fromkeys(each.text for each in figures if each.source is None and each.text[0].isdigit()))
    return NO_SOURCE.format(figures=", ".join(guesses[:_MOST_QUOTED])) if guesses else None


class Coach:
    """A strong model is left to its own judgement, unless it repeats itself."""

    def __init__(self, attempt: Attempt, conversation: Conversation, small_model: bool) -> None:
        self._attempt = attempt
        self._conversation = conversation
        self.small_model = small_model
        self._held_a_call = False

    async def after_calls(self, failure: Problem | None) -> list[str]:
        *earlier, latest = [(made.tool, made.arguments) for made in self._conversation.exchanges()]
        reminder = await self._ask(when="after_failure", problem=failure) if failure else None
        return [*([REPEATED_CALL] if latest in earlier else []), *([reminder.text] if reminder else [])]

    async def before_calls(self, calls: list[ToolCall]) -> Reminder | None:
        """A feature holds a call once a turn, so a model that knows better can insist."""
        if self.small_model and calls and all(map(self._has_its_result, calls)):
            return _ANSWER_NOW  # Left to choose, it would make the same call until its steps ran out.
        for call in calls:
            held_before = self._held_a_call or call.name == RUN_CODE
            if not held_before and (reminder := await self._ask(when="before_call", arguments=call.arguments)):
                self._held_a_call = True
                return reminder
        return None

    async def before_answer(self, answer: str) -> str | None:
        reminder = None if self._attempt.client_events else await self._ask(when="before_answer", text=answer)
        return reminder.text if reminder else None

    def _has_its_result(self, call: ToolCall) -> bool:
        made = (each for each in self._conversation.exchanges() if not each.result.startswith('{"error"'))
        return any((each.tool, each.arguments) == (call.name, call.arguments) for each in made)

    async def _ask(self, **moment: Any) -> Reminder | None:
        if not self.small_model:
            return None
        chat, request = self._conversation.text()[-_CHAT_CHARS:], self._attempt.request
        reminder = await self._attempt.ask(GET_REMINDER, Moment(question=request.text, chat=chat, **moment))
        return reminder if reminder.text else None
