"""What the pause between fragments is for: a crowd costs fewer messages, and nobody's text is lost or held long."""

import asyncio
import contextlib

from app.modules.llm.pacing import Pace
from tests.modules.llm.harness import gateway
from tests.support.client import eventually
from tests.support.model_server import Reply


async def test_the_gateway_pauses_longer_while_many_answers_stream(model, monkeypatch):
    pauses, pause_s = [], Pace.pause_s.fget
    monkeypatch.setattr(Pace, "pause_s", property(lambda pace: pauses.append(pause_s(pace)) or pauses[-1]))

    async def longest_pause(agent, crowd):
        begin, end = asyncio.Event(), asyncio.Event()
        model.reset(lambda _: Reply(["One", begin, " two", end]))
        agent.deltas.clear()
        steps = asyncio.gather(*(agent.step() for _ in range(crowd)))
        await eventually(lambda: len(agent.deltas) == crowd)
        pauses.clear()
        begin.set()
        await eventually(lambda: len(agent.deltas) == 2 * crowd)
        end.set()
        assert {response.text for response in await steps} == {"One two"}
        return max(pauses)

    async with gateway(model.url) as agent:
        alone, in_a_crowd, alone_again = [await longest_pause(agent, crowd) for crowd in (1, 50, 1)]
    assert alone == alone_again < in_a_crowd / 2


def test_in_any_crowd_text_still_arrives_five_times_a_second():
    pace = Pace(batch_ms=50)
    with contextlib.ExitStack() as crowd:
        for _ in range(1000):
            crowd.enter_context(pace.streaming())
        assert pace.pause_s <= 0.2
