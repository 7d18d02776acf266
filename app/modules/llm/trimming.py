"""Fits a conversation into the input budget by dropping whole old turns.

A trim changes the start of the prompt, so the model server must read all of it again. To make that rare, a trim
frees half of the room that history has, not just enough for this step.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from app.contracts.base import JsonObject
from app.contracts.errors import Refusal
from app.contracts.llm import INPUT_TOO_LONG, LlmInput


@dataclass(frozen=True)
class Fitted:
    messages: list[JsonObject]
    tokens: int
    dropped_turns: int


async def fit(given: LlmInput, limit: int, count: Callable[[list[JsonObject]], Awaitable[int]]) -> Fitted:
    starts = given.turn_starts

    async def without(turns: int) -> Fitted:
        messages = given.messages[: starts[0]] + given.messages[starts[turns] :] if turns else given.messages
        return Fitted(messages, await count(messages), turns)

    best = await without(0)
    if best.tokens <= limit:
        return best
    old_turns = len(starts) - 1
    if old_turns > 0:
        best = await without(old_turns)
    if best.tokens > limit:
        raise Refusal(
            INPUT_TOO_LONG,
            f"This request needs {best.tokens:,} tokens even without earlier turns, and the model takes {limit:,}. "
            "Shorten the message or ask for less at once.",
        )
    target = (best.tokens + limit) // 2
    too_few = 0
    while best.dropped_turns - too_few > 1:
        candidate = await without((too_few + best.dropped_turns) // 2)
        # The latest turn is what "it" and "that one" refer to, so it stays whenever it fits at all.
        if candidate.tokens <= (limit if candidate.dropped_turns == old_turns - 1 else target):
            best = candidate
        else:
            too_few = candidate.dropped_turns
    return best
