"""The messages of a prompt. A turn is rendered the same way while it runs and afterwards, so prompts share a prefix."""

import json
from collections.abc import Iterator, Sequence

from app.contracts.base import JsonObject
from app.contracts.llm import LlmInput
from app.modules.agent.history import PastTurn
from app.modules.agent.prompt import TOOLS
from app.modules.agent.records import Context, Exchange
from app.modules.agent.reminders import REPEATED_CALL


class Conversation:
    def __init__(self, prefix: Sequence[JsonObject], past: Sequence[PastTurn], question: str, position: int) -> None:
        self._prefix = prefix
        self._past = [(turn.position, list(_turn_messages(turn.context))) for turn in past]
        self._position = position
        self._question = question
        self._exchanges: list[Exchange] = []
        self._current: list[JsonObject] = [{"role": "user", "content": question}]
        self._text_only_at: int | None = None
        """The length of the current turn at which no call is wanted."""

    def add_exchange(self, exchange: Exchange) -> None:
        repeated = any((made.tool, made.arguments) == (exchange.tool, exchange.arguments) for made in self._exchanges)
        self._exchanges.append(exchange)
        self._current += _exchange_messages(exchange)
        if repeated:
            self.add_correction(REPEATED_CALL)

    def add_correction(self, correction: str, rejected_answer: str | None = None) -> None:
        """Seen in this turn only: later ones would imitate the mistake."""
        if rejected_answer is not None:
            self._current.append({"role": "assistant", "content": rejected_answer})
        self._current.append({"role": "user", "content": correction})

    def ask_for_text(self) -> None:
        """Holds until another message is added."""
        self._text_only_at = len(self._current)

    def texts(self) -> list[str]:
        """What was said and returned in this chat, without the prefix's examples."""
        return [message["content"] for turn in (*(turn for _, turn in self._past), self._current) for message in turn]

    def drop_oldest(self, turns: int) -> None:
        del self._past[:turns]

    def prompt(self) -> LlmInput:
        messages, starts = list(self._prefix), []
        for turn in (*(turn for _, turn in self._past), self._current):
            starts.append(len(messages))
            messages += turn
        text_only = len(self._current) == self._text_only_at
        return LlmInput.model_construct(messages=messages, tools=TOOLS, turn_starts=starts, text_only=text_only)

    def context(self, answer: str, routed: list[str], marked: list[str]) -> Context:
        return Context(
            question=self._question,
            exchanges=self._exchanges,
            answer=answer,
            window_start=self._past[0][0] if self._past else self._position,
            routed=routed,
            marked=marked,
        )


def _turn_messages(context: Context) -> Iterator[JsonObject]:
    yield {"role": "user", "content": context.question}
    for exchange in context.exchanges:
        yield from _exchange_messages(exchange)
    yield {"role": "assistant", "content": context.answer}


def _exchange_messages(exchange: Exchange) -> list[JsonObject]:
    function = {"name": exchange.tool, "arguments": json.dumps(exchange.arguments, ensure_ascii=False)}
    call = {"id": exchange.id, "type": "function", "function": function}
    return [
        {"role": "assistant", "content": exchange.preamble, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": exchange.id, "content": exchange.result},
    ]
