"""Fits a conversation into the input budget, giving up first what is easiest to get again.

1. Old turns lose their tool results.
2. Whole old turns go, until their words fill half of the room.
3. The current turn's results are cut short, the latest one last.

A trim changes the start of the prompt, so the model server must read all of it again. To make that rare, a trim
frees half of the room, not just enough for this step.
"""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from app.contracts.base import JsonObject
from app.contracts.llm import RESULT_LEFT_OUT, LlmInput

Count = Callable[[list[JsonObject]], Awaitable[int]]

# Characters kept of the current turn's earlier results, and of its latest one.
_LENGTHS = ((None, None), (2048, None), (512, None), (0, None), (0, 4096), (0, 2048), (0, 1024), (0, 512))
# A cut inside a number or a code would make another one.
_WHOLE_VALUES = re.compile(r'.*(?:,(?=[\s"{\[])|[}\]\n])', re.DOTALL)


@dataclass(frozen=True)
class Fitted:
    messages: list[JsonObject]
    tokens: int
    """Above the limit if nothing more can go."""
    dropped_turns: int = 0
    cleared_turns: int = 0
    shortened_results: int = 0


@dataclass(frozen=True)
class _Cut:
    dropped: int = 0
    cleared: int = 0
    lengths: tuple[int | None, int | None] = _LENGTHS[0]


async def fit(given: LlmInput, limit: int, count: Count) -> Fitted:
    tokens = await count(given.messages)
    if tokens <= limit or not given.turn_starts:
        return Fitted(given.messages, tokens)
    trial, old = _Trials(given, count, tokens), len(given.turn_starts) - 1

    async def fewest(cut: Callable[[int], _Cut]) -> int:
        """How many old turns to give up. The latest is what "that one" refers to, so it stays whenever it fits."""
        target = ((await trial.of(cut(old))).tokens + limit) // 2
        too_few, enough = -1, old
        while enough - too_few > 1:
            turns = (too_few + enough) // 2
            if (await trial.of(cut(turns))).tokens <= (limit if turns == old - 1 else target):
                enough = turns
            else:
                too_few = turns
        return enough

    if (await trial.of(_Cut(cleared=old))).tokens <= limit:
        return await trial.of(_Cut(cleared=await fewest(lambda turns: _Cut(cleared=turns))))
    least = _Cut(old, old, _LENGTHS[-1])
    if (fitted := await trial.of(least)).tokens > limit:
        return fitted
    dropped = await fewest(lambda turns: replace(least, dropped=turns))
    for lengths in _LENGTHS:
        if (fitted := await trial.of(_Cut(dropped, old, lengths))).tokens <= limit:
            break
    return fitted


class _Trials:
    """Counts each distinct prompt once."""

    def __init__(self, given: LlmInput, count: Count, tokens: int) -> None:
        self._given = given
        self._count = count
        self._counted = [(given.messages, tokens)]

    async def of(self, cut: _Cut) -> Fitted:
        whole, starts = self._given.messages, self._given.turn_starts
        current = whole[starts[-1] :]
        latest = next((message for message in reversed(current) if message["role"] == "tool"), None)
        shortened = [_shortened(message, cut.lengths[message is latest]) for message in current]
        messages = [
            *whole[: starts[0]],
            *(_shortened(message, 0) for message in whole[starts[cut.dropped] : starts[cut.cleared]]),
            *whole[starts[cut.cleared] : starts[-1]],
            *shortened,
        ]
        tokens = next((tokens for counted, tokens in self._counted if counted == messages), None)
        if tokens is None:
            tokens = await self._count(messages)
            self._counted.append((messages, tokens))
        changed = sum(before is not after for before, after in zip(current, shortened, strict=True))
        return Fitted(messages, tokens, cut.dropped, cut.cleared, changed)


def _shortened(message: JsonObject, length: int | None) -> JsonObject:
    result = message.get("content")
    if length is None or message["role"] != "tool" or not isinstance(result, str) or len(result) <= length:
        return message
    shorter = RESULT_LEFT_OUT
    if length:
        start = whole[0] if (whole := _WHOLE_VALUES.match(result, 0, length)) else result[:length].rpartition(" ")[0]
        shorter = json.dumps({"start": start, "left_out": "The rest did not fit. Ask for less."}, ensure_ascii=False)
    return message | {"content": shorter} if len(shorter) < len(result) else message
