import asyncio

import pytest

from whisper_worker.errors import Rejected
from whisper_worker.turns import Turns


async def queued(turns, served, *names):
    async def wait(name):
        async with turns.take(draft=name.startswith("draft")):
            served.append(name)

    tasks = [asyncio.create_task(wait(name)) for name in names]
    await asyncio.sleep(0)
    return tasks


async def test_finals_go_before_drafts_and_in_order():
    turns, served = Turns(1, 8), []
    async with turns.take(draft=True):
        tasks = await queued(turns, served, "draft 1", "final 1", "draft 2", "final 2")
    await asyncio.gather(*tasks)
    assert served == ["final 1", "final 2", "draft 1", "draft 2"]


async def test_a_full_queue_gives_a_draft_s_place_to_a_final_and_then_refuses():
    turns, served = Turns(1, 2), []
    async with turns.take(draft=False):
        tasks = await queued(turns, served, "draft", "final 1", "final 2", "final 3")
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert served == ["final 1", "final 2"]
    assert [isinstance(outcome, Rejected) and outcome.status for outcome in outcomes] == [429, False, False, 429]


@pytest.mark.parametrize("after_its_turn_came", [False, True])
async def test_a_caller_that_leaves_does_not_keep_a_turn(after_its_turn_came):
    turns, served = Turns(1, 8), []
    async with turns.take(draft=False):
        leaving, staying = await queued(turns, served, "final 1", "final 2")
        if not after_its_turn_came:
            leaving.cancel()
    leaving.cancel()
    await asyncio.wait_for(staying, 10)
    assert (served, turns.waiting) == (["final 2"], 0)
