"""Both transports are held to the same behaviour."""

import asyncio
import contextlib

import pytest

from app.contracts.base import Message
from app.contracts.errors import CONFLICT, INTERNAL, TIMEOUT, TOO_LARGE, UNAVAILABLE, Problem, Refusal
from app.contracts.subjects import Call, Topic
from app.platform import tracing
from app.platform.bus import MAX_PAYLOAD_BYTES, incoming_headers, open_bus
from tests.support.app import NatsServer
from tests.support.client import eventually


class Words(Message):
    text: str


ECHO = Call("test.echo.*", Words, Words)
NEWS = Topic("test.news.*", Words)
HELLO = Words(text="привет 🛫")


@pytest.fixture(params=["memory", "nats"])
async def bus(request):
    async with contextlib.AsyncExitStack() as stack:
        server = await stack.enter_async_context(NatsServer()) if request.param == "nats" else None
        yield await stack.enter_async_context(open_bus(server and server.url))


async def echo(words):
    return words


async def refusal_of(call):
    with pytest.raises(Refusal) as caught:
        await call
    return caught.value


async def test_a_call_carries_its_headers_and_trace(bus):
    async def describe(words):
        return Words(text=f"{words.text} {incoming_headers.get()['attempt']} {tracing.trace_id()}")

    await bus.serve(ECHO, describe)
    with tracing.incoming("test", {"traceparent": f"00-{'a' * 32}-{'b' * 16}-01"}):
        answer = await bus.call(ECHO.to("x"), HELLO, headers={"attempt": "7"})
    assert answer.text == f"привет 🛫 7 {'a' * 32}"


async def test_no_responder_before_serving_and_after_unsubscribing(bus):
    assert (await refusal_of(bus.call(ECHO.to("x"), HELLO))).code == UNAVAILABLE
    subscription = await bus.serve(ECHO, echo)
    assert await bus.call(ECHO.to("x"), HELLO) == HELLO
    await subscription.unsubscribe()
    assert (await refusal_of(bus.call(ECHO.to("x"), HELLO))).code == UNAVAILABLE


async def test_a_silent_handler_times_out(bus):
    await bus.serve(ECHO, lambda _: asyncio.Event().wait())
    assert (await refusal_of(bus.call(ECHO.to("x"), HELLO, timeout=0.05))).code == TIMEOUT


async def test_a_refusal_crosses_whole_and_a_bug_reveals_nothing(bus):
    async def fail(words):
        if words.text == "bug":
            raise KeyError("secret")
        raise Refusal(CONFLICT, "first", more=[Problem(code="row", message="second")], extra={"current": 1})

    await bus.serve(ECHO, fail)
    refusal = await refusal_of(bus.call(ECHO.to("x"), HELLO))
    assert (refusal.code, refusal.extra) == (CONFLICT, {"current": 1})
    assert [problem.message for problem in refusal.problems] == ["first", "second"]
    bug = await refusal_of(bus.call(ECHO.to("x"), Words(text="bug")))
    assert bug.code == INTERNAL
    assert "secret" not in str(bug)


async def test_replicas_share_calls_and_each_is_answered_once(bus):
    handled = []

    def replica(name):
        async def handle(words):
            handled.append(name)
            return words

        return handle

    await bus.serve(ECHO, replica("a"))
    await bus.serve(ECHO, replica("b"))
    await asyncio.gather(*(bus.call(ECHO.to("x"), HELLO) for _ in range(60)))
    assert len(handled) == 60
    assert set(handled) == {"a", "b"}


async def test_topics_keep_order_match_one_token_and_survive_a_failing_listener(bus):
    everything, only_a = [], []
    await bus.subscribe(NEWS, lambda _: 1 / 0)
    await bus.subscribe(NEWS, lambda words: everything.append(words.text))
    await bus.subscribe(NEWS.to("a"), lambda words: only_a.append(words.text))
    for token, text in [("a.deeper", "0"), ("a", "1"), ("b", "2"), ("a", "3")]:
        await bus.publish(NEWS.to(token), Words(text=text))
    await eventually(lambda: "3" in everything and "3" in only_a)
    assert (everything, only_a) == (["1", "2", "3"], ["1", "3"])


async def test_the_payload_limit_holds_in_both_directions(bus):
    async def double(words):
        return Words(text=words.text * 2)

    await bus.serve(ECHO, double)
    assert len((await bus.call(ECHO.to("x"), Words(text="x" * 500_000))).text) == 1_000_000
    assert (await refusal_of(bus.call(ECHO.to("x"), Words(text="x" * 600_000)))).code == TOO_LARGE
    assert (await refusal_of(bus.publish(NEWS.to("x"), Words(text="x" * MAX_PAYLOAD_BYTES)))).code == TOO_LARGE


async def test_a_nats_restart_fails_calls_in_flight_and_then_heals():
    async with NatsServer() as server, open_bus(server.url) as bus:
        started = asyncio.Event()

        async def hang(_):
            started.set()
            await asyncio.Event().wait()

        await bus.serve(ECHO.to("slow"), hang)
        await bus.serve(ECHO.to("quick"), echo)
        in_flight = asyncio.create_task(bus.call(ECHO.to("slow"), HELLO, timeout=600))
        await started.wait()
        await server.kill()
        assert (await refusal_of(in_flight)).code == UNAVAILABLE
        await server.start()
        await eventually(lambda: bus.connected)
        assert await bus.call(ECHO.to("quick"), HELLO) == HELLO


async def test_a_process_that_shuts_down_refuses_the_calls_that_it_holds():
    async with NatsServer() as server, open_bus(server.url) as caller:
        async with open_bus(server.url) as leaving:
            started = asyncio.Event()

            async def hang(_):
                started.set()
                await asyncio.Event().wait()

            await leaving.serve(ECHO, hang)
            in_flight = asyncio.create_task(caller.call(ECHO.to("x"), HELLO, timeout=600))
            await started.wait()
        assert (await refusal_of(in_flight)).code == UNAVAILABLE
