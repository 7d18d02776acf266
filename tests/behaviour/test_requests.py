"""The life of a request."""

import asyncio

import pytest

from tests.support.client import Events, eventually, uid
from tests.support.model_server import Reply, question, without_circumstances


async def test_the_same_request_id_joins_or_repeats_the_first(user, model):
    model.script, session, request = lambda _: Reply(["a", "b"], gap=0.05), uid(), uid()
    replies = await asyncio.gather(*(user.say("once", session, request) for _ in range(10)))
    assert replies == [await user.say("once", session, request)] * 10
    assert (len(model.requests), len(await user.history(session))) == (1, 1)
    for body in ({"text": "other", "session_id": session}, {"text": "once", "session_id": uid()}):
        assert (await user.call("POST", "/core/message", body=body | {"request_id": request}))[0] == 409
    assert (await user.call("GET", f"/core/requests/{request}", uid()))[0] == 404


async def test_a_chat_runs_in_order_with_a_bounded_queue_while_others_go_on(user, model):
    held, session = asyncio.Event(), uid()
    model.script = lambda body: Reply([held, "done"] if question(body) == "0" else "done")
    await user.say("0", session, wait=False)
    await eventually(lambda: model.requests)
    queued = [await user.say(str(number), session, wait=False) for number in range(1, 9)]
    status, refusal = await user.call("POST", "/core/message", body={"text": "9", "session_id": session})
    assert (status, refusal["errors"][0]["code"]) == (429, "queue_full")
    assert (await user.say("elsewhere", uid()))["status"] == "DONE"
    assert (await user.cancel(queued[2]))["status"] == "CANCELLED"
    held.set()
    await user.settled(queued[-1])
    asked = [message["content"] for message in model.requests[-1]["messages"] if message["role"] == "user"]
    assert [without_circumstances(text) for text in asked] == list("01245678")


async def test_a_running_request_shows_its_draft_and_cancel_closes_the_stream(user, model):
    model.script, session = lambda _: Reply(["So far", asyncio.Event()]), uid()
    async with Events(user, session) as events:
        waiting = asyncio.create_task(user.say("tell", session, request := uid()))
        await eventually(lambda: events.of("response_fragment"))
    running = await user.state({"request_id": request, "session_id": session})
    assert (running["status"], running["partial_text"], running["sequence"]) == ("RUNNING", "So far", 1)
    assert await user.history(session) == [running]
    cancelled = await user.cancel(running)
    assert (cancelled["status"], cancelled["result"]) == ("CANCELLED", "So far")
    assert await waiting == await user.cancel(running) == cancelled
    await eventually(lambda: model.aborted)


@pytest.mark.parametrize("code", ["while True: pass", "while True: [position_get(), sum(range(10**6))]"])
async def test_the_sandbox_holds_up_nobody_and_can_be_cancelled(user, model, code):
    model.script = lambda body: Reply(tool=("run_code", {"code": code})) if question(body) == "spin" else Reply("Free.")
    async with Events(user, session := uid()) as events:
        spinning = await user.say("spin", session, wait=False)
        await eventually(lambda: events.of("tool_step"))
        assert (await user.say("/nearest", uid()))["status"] == "DONE"
        assert (await user.cancel(spinning))["status"] == "CANCELLED"
        assert (await user.say("next", session))["result"] == "Free."
    assert [message["role"] for message in model.requests[-1]["messages"]] == ["system", "user"]


async def test_hanging_up_does_not_cancel(user, model):
    held, session, request = asyncio.Event(), uid(), uid()
    model.script = lambda _: Reply([held, "Finished."])
    posting = asyncio.create_task(user.say("tell", session, request))
    await eventually(lambda: model.requests)
    posting.cancel()
    await asyncio.wait([posting])
    held.set()
    assert (await user.settled({"request_id": request, "session_id": session}))["result"] == "Finished."


async def test_deleting_a_chat_stops_its_request(user, model):
    model.script, session = lambda _: Reply([asyncio.Event()]), uid()
    await user.say("tell", session, wait=False)
    await eventually(lambda: model.requests)
    await user.ok("DELETE", f"/core/sessions/{session}")
    await eventually(lambda: model.aborted)
    assert await user.history(session) == []
