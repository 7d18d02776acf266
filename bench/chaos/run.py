"""Runs the workload while processes are killed at random."""

import asyncio
import contextlib
import itertools
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import psutil
import psycopg

from bench.chaos.audit import audit
from bench.chaos.workload import Workload, script
from tests.support.app import App, NatsServer
from tests.support.client import eventually
from tests.support.model_server import ModelServer
from tests.support.postgres import query

CHATS = 16
SPLIT = ("core", "core", "agent", "agent", "llm,domain")
Blow = Callable[[], Awaitable[None]]


async def run_chaos(requests: int, *, split: bool, seed: int, kills: int) -> dict[str, Any]:
    chance = random.Random(seed)
    async with contextlib.AsyncExitStack() as stack:
        model = await ModelServer(script).start()
        stack.push_async_callback(model.stop)
        # In a split, this process runs no module that matters and only owns the embedded PostgreSQL.
        owner = await stack.enter_async_context(App(model.url, "ops" if split else None))
        cluster = owner.dir / "data/postgres"
        database_url = f"postgresql://chat_agent@/postgres?host={cluster}&port=5432"
        blows: dict[str, Blow] = {"database": lambda: _kill_postgres(cluster), "model": lambda: _restart_model(model)}
        if split:
            nats = await stack.enter_async_context(NatsServer())
            parts = [App(model.url, modules, database_url=database_url, nats_url=nats.url) for modules in SPLIT]
            await asyncio.gather(*(stack.enter_async_context(part) for part in parts))
            doors = parts[:2]
            blows["core"] = lambda: _restart(chance.choice(doors))
            blows["agent"] = lambda: _restart(chance.choice(parts[2:4]))
            blows["nats"] = lambda: _restart(nats)
        else:
            doors = [owner]
            blows["app"] = lambda: _restart(owner)
        workload = Workload([await stack.enter_async_context(door.user()) for door in doors], requests, chance)
        clients = asyncio.create_task(workload.run(CHATS))
        dealt: Counter[str] = Counter()
        # Spread by progress and drawn in shuffled rounds, so every kind is dealt however fast the machine is.
        rounds = itertools.chain.from_iterable(chance.sample(sorted(blows), len(blows)) for _ in itertools.count())
        for number, victim in enumerate(itertools.islice(rounds, kills), 1):
            due = requests * number // (kills + 1)
            await eventually(lambda due=due: len(workload.sent) >= due or clients.done(), 600)
            await asyncio.sleep(chance.random() * 0.2)
            await blows[victim]()
            dealt[victim] += 1
        await clients
        await _until_it_answers(database_url)
        return audit(database_url, workload.sent) | {"kills": dealt, "unexpected": workload.unexpected}


async def _restart(process: App | NatsServer) -> None:
    await process.kill()
    await process.start()


async def _restart_model(model: ModelServer) -> None:
    await model.stop()
    await asyncio.sleep(0.5)
    await model.start(model.port)


async def _kill_postgres(cluster: Path) -> None:
    """The server and all its backends, with SIGKILL. Its owner starts it again."""
    await _until_it_answers(f"postgresql://chat_agent@/postgres?host={cluster}&port=5432")
    server = psutil.Process(int((cluster / "postmaster.pid").read_text().split()[0]))
    for process in [server, *server.children()]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


async def _until_it_answers(database_url: str) -> None:
    def answers() -> object:
        with contextlib.suppress(psycopg.OperationalError):
            return query(database_url, "SELECT 1")
        return None

    await eventually(answers)
