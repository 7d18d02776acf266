import asyncio
import signal

import pytest

from app.contracts.errors import Refusal
from app.contracts.llm import Pulse
from app.modules.agent.turn.watchdog import Watchdog
from tests.support.app import App, NatsServer
from tests.support.client import eventually, uid
from tests.support.model_server import Reply


async def watched(watchdog, ticks, pulse=None):
    async with watchdog.watching("G"):
        for _ in range(ticks):
            await watchdog.tick()
            if pulse is not None:
                watchdog.on_pulse(Pulse(generation_ids=pulse))
            await asyncio.sleep(0.001)


async def test_a_slow_step_is_left_alone_while_it_is_named_or_no_gateway_gives_pulses():
    await watched(Watchdog(), 30, pulse=["G"])
    await watched(Watchdog(), 30)


async def test_a_step_that_goes_unnamed_is_asked_again_until_every_gateway_has_long_been_silent():
    watchdog, codes = Watchdog(), []
    for pulse in ([], None, None, None, None):
        with pytest.raises(Refusal) as refusal:
            await watched(watchdog, 30, pulse)
        codes.append(refusal.value.code.name)
    assert codes == [*["unavailable"] * 4, "model_unavailable"]


async def test_a_step_with_a_frozen_gateway_is_answered_by_another(model, database_url):
    model.script = lambda _: Reply(["Half", asyncio.Event()] if len(model.requests) == 1 else "Whole.")
    async with NatsServer() as nats:
        front, frozen, spare = (
            App(model.url, modules, database_url=database_url, nats_url=nats.url)
            for modules in ("domain,agent,core", "llm", "llm")
        )
        async with front, frozen, front.user() as user:
            reply = await user.say("Hello", uid(), wait=False)
            await eventually(lambda: model.requests)
            async with spare:
                frozen.process.send_signal(signal.SIGSTOP)
                # It stays frozen until the agent has given up on it. A second step sent there would take as long again.
                try:
                    await eventually(lambda: _asked_again(user, reply))
                finally:
                    await frozen.kill()
                assert (await user.settled(reply))["result"] == "Whole."


async def _asked_again(user, reply):
    state = await user.state(reply)
    return state["generation_index"] > 0 or state["status"] == "DONE"
