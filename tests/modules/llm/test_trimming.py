import itertools
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.contracts.errors import Refusal
from app.contracts.llm import RESULT_LEFT_OUT, LlmInput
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


def turn(words, *rows):
    """A question, and a result of so many rows for each look-up."""
    results = [json.dumps([{"code": "SVO", "distance_km": 1234.567}] * count) for count in rows]
    return [{"role": "user", "content": words}, *({"role": "tool", "content": result} for result in results)]


async def fitted_to(limit, *turns):
    async def count(messages):
        return length(messages)

    return await fit(chat(turns), limit, count)


def contents(messages, role):
    return [message["content"] for message in messages if message["role"] == role]


async def test_old_results_go_before_anyones_words_and_the_oldest_first():
    turns = [turn("I fly a Cessna 182 at 135 knots"), *(turn(f"Question {n}", 20) for n in range(9)), turn("And?")]
    fitted = await fitted_to(5000, *turns)
    assert contents(fitted.messages, "user") == contents(chat(turns).messages, "user")
    assert contents(fitted.messages, "tool") == [RESULT_LEFT_OUT] * 7 + [turns[1][1]["content"]] * 2
    assert (fitted.dropped_turns, fitted.cleared_turns, fitted.shortened_results) == (0, 8, 0)


async def test_a_turn_with_many_look_ups_shrinks_and_keeps_its_latest_result_and_earlier_words():
    turns = [turn("I fly a Cessna 182", 50), turn("Compare them all", *[70] * 6)]
    fitted = await fitted_to(7000, *turns)
    _, *earlier, latest = contents(fitted.messages, "tool")
    assert "I fly a Cessna 182" in contents(fitted.messages, "user")
    assert (latest, fitted.shortened_results) == (turns[1][-1]["content"], 5)
    assert all(json.loads(result)["start"].endswith(('"SVO",', "1234.567}", "1234.567},")) for result in earlier)


@given(st.lists(st.lists(st.integers(0, 200), max_size=5), min_size=1, max_size=12), st.integers(1200, 12_000))
async def test_whatever_the_results_the_prompt_fits_and_words_outlast_old_results(look_ups, limit):
    turns = [turn(f"{number} " + "word " * 30, *rows) for number, rows in enumerate(look_ups)]
    fitted = await fitted_to(limit, *turns)
    kept = chat(turns[fitted.dropped_turns :])
    assert fitted.tokens == length(fitted.messages) <= limit
    assert contents(fitted.messages, "user") == contents(kept.messages, "user")
    assert [message["role"] for message in fitted.messages] == [message["role"] for message in kept.messages]
    if fitted.dropped_turns:
        old_results = contents(fitted.messages[: kept.turn_starts[-1]], "tool")
        assert all(len(result) <= len(RESULT_LEFT_OUT) for result in old_results)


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
