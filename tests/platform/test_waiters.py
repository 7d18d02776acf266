"""A call that its caller gave up on never overwrites a later one."""

import asyncio
import contextlib
import signal

import pytest
from sqlalchemy import text

from app.contracts.base import Ack
from app.contracts.errors import TIMEOUT, Refusal
from app.contracts.subjects import Call
from app.platform.bus import calls, open_bus
from app.platform.tasks import Tasks
from tests.support.app import App, NatsServer
from tests.support.client import eventually, uid
from tests.support.postgres import query

OUTER, INNER = Call("test.outer", Ack, Ack), Call("test.inner", Ack, Ack)
WRITE = text("CREATE TABLE written ()")


@pytest.fixture(params=["memory", "nats"])
async def buses(request):
    """The caller's and the handler's."""
    async with contextlib.AsyncExitStack() as stack:
        url = (await stack.enter_async_context(NatsServer())).url if request.param == "nats" else None
        near = await stack.enter_async_context(open_bus(url))
        yield near, await stack.enter_async_context(open_bus(url)) if url else near


@pytest.mark.parametrize("how", ["statement", "transaction", "background"])
async def test_giving_up_reaches_a_write_two_calls_away(start_runtime, buses, database_url, how):
    (near, far), database = buses, (await start_runtime()).database
    started, given_up, ended = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def write(_):
        try:
            async with database.transaction() if how == "transaction" else contextlib.nullcontext() as transaction:
                if transaction:
                    await transaction.execute(WRITE)
                started.set()
                await given_up.wait()
                if not transaction:
                    await (Tasks().spawn(database.run(WRITE)) if how == "background" else database.run(WRITE))
        finally:
            ended.set()
        return Ack()

    await far.serve(OUTER, lambda request: near.call(INNER, request, timeout=600))
    await far.serve(INNER, write)
    call = asyncio.create_task(near.call(OUTER, Ack(), timeout=600))
    await started.wait()
    call.cancel()
    await asyncio.wait([call])
    given_up.set()
    await ended.wait()
    assert query(database_url, "SELECT to_regclass('written') IS NOT NULL") == [(how == "background",)]


async def test_a_slow_handler_is_waited_for_and_a_silent_one_is_not(monkeypatch):
    monkeypatch.setattr(calls, "SILENCE_S", 0.5)
    monkeypatch.setattr(calls, "_SIGN_OF_LIFE_S", 0.05)

    async def slowly(request):
        await asyncio.sleep(1)
        return request

    async with NatsServer() as server, open_bus(server.url) as near, open_bus(server.url) as far:
        await far.serve(OUTER, slowly)
        assert await near.call(OUTER, Ack()) == Ack()
        await far.subscribe_bytes(INNER.pattern, lambda *_: None)
        with pytest.raises(Refusal) as caught:
            await near.call(INNER, Ack(), timeout=600)
        assert caught.value.code == TIMEOUT


async def test_a_thawed_replica_undoes_nothing(database_url, model):
    def flight(minutes):
        return {"to": "SVO", "departure_in_minutes": 600, "travel_minutes": minutes, "buffer_minutes": 0}

    async def give_up(user, method, path, body):
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(user.call(method, path, body=body), 0.7)

    async with contextlib.AsyncExitStack() as stack:
        nats = await stack.enter_async_context(NatsServer())
        apps = [App(model.url, database_url=database_url, nats_url=nats.url) for _ in range(2)]
        await asyncio.gather(*map(stack.enter_async_context, apps))
        frozen, healthy = [await stack.enter_async_context(app.user()) for app in apps]
        paths, chats = [f"/core/domain/flights/FR{n}" for n in range(16)], [uid() for _ in range(8)]
        apps[0].process.send_signal(signal.SIGSTOP)
        try:
            doors = [frozen, healthy, healthy, healthy] * 4
            await asyncio.gather(
                *(give_up(door, "PUT", path, flight(11)) for door, path in zip(doors, paths, strict=True)),
                *(
                    give_up(door, "POST", "/core/message", {"text": "hi", "session_id": chat})
                    for door, chat in zip(doors, chats, strict=False)
                ),
            )
            await asyncio.gather(*(healthy.ok("PUT", path, body=flight(22)) for path in paths))
            await asyncio.gather(*(healthy.ok("DELETE", f"/core/sessions/{chat}") for chat in chats))
        finally:
            apps[0].process.send_signal(signal.SIGCONT)

        async def caught_up():
            return (await frozen.call("PUT", "/core/domain/flights/LAST1", body=flight(1)))[0] == 200

        await eventually(caught_up)
        await apps[0].stop()
        assert [(await healthy.ok("GET", path))["travel_minutes"] for path in paths] == [22] * 16
        assert query(database_url, "SELECT count(*) FROM requests") == [(0,)]
