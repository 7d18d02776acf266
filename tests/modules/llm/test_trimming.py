import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.contracts.errors import Refusal
from app.contracts.llm import LlmInput
from app.modules.llm.trimming import fit
from tests.modules.llm.harness import SYSTEM, TOOLS

EXAMPLE = [{"role": "user", "content": "An example"}, {"role": "assistant", "content": "that always stays"}]


def chat(turns):
    starts = list(itertools.accumulate(map(len, turns[:-1]), initial=1 + len(EXAMPLE)))
    return LlmInput(messages=[SYSTEM, *EXAMPLE, *itertools.chain(*turns)], tools=TOOLS, turn_starts=starts)


def length(messages):
    return sum(len(message["content"]) for message in messages)


@given(st.lists(st.lists(st.integers(1, 60), min_size=1, max_size=4), min_size=1, max_size=60), st.integers(300, 2000))
async def test_only_whole_old_turns_are_dropped_in_few_counts(sizes, limit):
    turns = [[{"role": "user", "content": "x" * size, "turn": n} for size in turn] for n, turn in enumerate(sizes)]
    counts = []

    async def count(messages):
        counts.append(messages)
        return length(messages)

    fitted = await fit(chat(turns), limit, count)

    assert fitted.messages == chat(turns[fitted.dropped_turns :]).messages
    assert fitted.tokens == length(fitted.messages) <= limit
    if length(chat(turns).messages) <= limit:
        assert (fitted.dropped_turns, len(counts)) == (0, 1)
    if length(chat(turns[-2:]).messages) <= limit:
        assert fitted.dropped_turns <= max(0, len(turns) - 2)
    assert len(counts) <= 2 + math.ceil(math.log2(len(turns)))


async def test_a_current_turn_that_cannot_fit_is_refused_before_the_model_is_asked(model, agent):
    turns = [[{"role": "user", "content": text}] for text in ("old", "x" * 30_000)]
    with pytest.raises(Refusal, match="the model takes 6,144") as failure:
        await agent.step(given=chat(turns))
    assert (failure.value.code.name, model.requests) == ("input_too_long", [])


async def test_in_a_long_chat_each_prompt_extends_the_last_except_at_rare_trims(model, agent):
    turns, trims = [], []
    for number in range(100):
        turns.append([{"role": "user", "content": f"Question {number}. " * 30}])
        response = await agent.step(given=chat(turns))
        assert response.usage.input_tokens <= 6144
        turns[-1].append({"role": "assistant", "content": response.text})
        del turns[: response.dropped_turns]
        trims.append(response.dropped_turns > 0)

    prompts = [request["messages"] for request in model.requests]
    assert [after[: len(before)] != before for before, after in itertools.pairwise(prompts)] == trims[1:]
    assert 1 <= sum(trims) <= 3
    assert model.counts <= 100 + 7 * sum(trims)
