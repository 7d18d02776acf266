"""The database when connections close, go silent or pass through a pooler."""

import asyncio
import contextlib

import pytest
from sqlalchemy import text

from app.contracts.errors import UNAVAILABLE, Refusal
from app.modules.domain.calls import contained
from app.modules.domain.sql import transaction
from app.platform.database import connection
from app.platform.database.engine import POOL_SIZE, Database, parse_url
from tests.support.app import App
from tests.support.client import eventually, uid
from tests.support.postgres import query
from tests.support.relay import Relay, pgbouncer

READ, WRITE = text("SELECT value FROM kept"), text("UPDATE kept SET value = value + 1")
OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


@pytest.fixture
async def connect(database_url, monkeypatch):
    monkeypatch.setattr(connection, "QUIET_S", 0.3)
    query(database_url, "CREATE TABLE kept AS SELECT 0 AS value")
    async with contextlib.AsyncExitStack() as stack:

        async def with_a_full_pool(url=database_url):
            database = Database(parse_url(url))
            stack.push_async_callback(database.close)
            await asyncio.gather(*(database.run(text("SELECT pg_sleep(0.05)")) for _ in range(POOL_SIZE)))
            return database

        yield with_a_full_pool


@pytest.fixture
async def relay(database_url):
    async with Relay(database_url) as running:
        yield running


async def test_a_connection_closed_while_idle_costs_nothing(connect, database_url):
    database = await connect()
    query(database_url, f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    await asyncio.gather(*(database.run(WRITE) for _ in range(POOL_SIZE)))
    assert await database.run(READ) == [(POOL_SIZE,)]


async def test_reads_and_transactions_outlive_a_silent_pool(connect, relay):
    database = await connect(relay.url)
    relay.silence()
    assert await database.run(READ) == [(0,)]
    relay.silence()
    async with database.transaction() as transaction:
        await transaction.execute(WRITE)
    assert await database.run(READ) == [(1,)]


async def test_a_write_whose_fate_is_unknown_is_refused_and_not_repeated(connect, relay, database_url):
    database = await connect(relay.url)
    relay.silence()
    with pytest.raises(Refusal) as caught:
        await database.run(WRITE)
    assert caught.value.code == UNAVAILABLE
    assert await database.run(READ) == [(0,)]


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "pgbouncer"])
async def test_a_slow_statement_is_not_taken_for_silence(connect, database_url, pooled):
    async with pgbouncer(database_url) if pooled else contextlib.nullcontext(database_url) as url:
        database = await connect(url)
        await database.run(text("UPDATE kept SET value = 5 FROM pg_sleep(2)"))
        assert await database.run(READ) == [(5,)]


async def test_a_frozen_transaction_lets_go_and_a_living_one_does_not(connect, relay):
    frozen, healthy = await connect(relay.url), await connect()

    async def retry():
        async with healthy.transaction() as transaction:
            await transaction.execute(WRITE)

    async with healthy.transaction() as living, contextlib.AsyncExitStack() as held:
        await living.execute(text("CREATE TABLE other ()"))
        await (await held.enter_async_context(frozen.transaction())).execute(text("UPDATE kept SET value = 1000"))
        relay.silence()
        retries = asyncio.gather(*(retry() for _ in range(3 * POOL_SIZE)))
        assert await healthy.run(READ) == [(0,)]
        assert not retries.done()
        await retries
        relay.resume()
        with pytest.raises(Refusal):
            await held.aclose()
    assert await healthy.run(text("SELECT value FROM kept WHERE NOT EXISTS (SELECT FROM other)")) == [(3 * POOL_SIZE,)]


async def test_a_connection_lost_inside_a_features_code_is_an_outage_and_not_its_fault(connect):
    with pytest.raises(Refusal) as caught:
        async with transaction(await connect()) as sql, contained("plan_save"):
            await sql.run(text("SELECT pg_terminate_backend(pg_backend_pid())"))
    assert caught.value.code == UNAVAILABLE


async def test_the_check_fails_when_nothing_can_be_written(connect, database_url):
    await (await connect()).check()
    name = parse_url(database_url).database
    query(database_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with pytest.raises(Refusal, match="read-only"):
        await (await connect()).check()


async def test_the_check_names_a_full_disk(connect, database_url):
    query(
        database_url,
        """CREATE FUNCTION no_space() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE EVENT TRIGGER no_space ON ddl_command_end EXECUTE FUNCTION no_space()""",
    )
    with pytest.raises(Refusal, match="disk is full"):
        await (await connect()).check()


async def test_the_app_works_behind_pgbouncer(postgres, model):
    async with (
        pgbouncer(postgres.new_database(migrated=False)) as url,
        App(model.url, database_url=url) as app,
        app.user() as user,
    ):
        replies = await asyncio.gather(*(user.say("hi", uid()) for _ in range(40)))
        assert {reply["status"] for reply in replies} == {"DONE"}
        body = {"to": "SVO", "departure_in_minutes": 60, "travel_minutes": 5, "buffer_minutes": 5}
        await asyncio.gather(*(user.ok("PUT", f"/core/domain/flights/PB{n}", body=body) for n in range(15)))


async def test_the_app_answers_again_after_silence_and_stops_in_it(relay, model):
    async with App(model.url, database_url=relay.url) as app, app.user() as user:
        await asyncio.gather(*(user.say("hi", uid()) for _ in range(POOL_SIZE)))
        relay.silence()
        body = {"text": "hi", "session_id": uid(), "request_id": uid()}

        async def answered():
            return (await user.call("POST", "/core/message", body=body))[1].get("status") == "DONE"

        await eventually(answered, 30)
        relay.deaf = True
        relay.silence()
        assert (await user.call("GET", "/health/ready"))[0] == 503
        await app.stop()
        assert app.process.returncode == 0
