"""Runs the workload while processes are killed or frozen and connections go silent, at random."""

import asyncio
import contextlib
import itertools
import random
import signal
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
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
from tests.support.relay import Relay

CHATS = 16
SPLIT = ("core", "core", "agent", "agent", "domain", "llm,domain")
FREEZE_S = 8
"""Longer than a lease and than a transaction may be idle."""
Blow = Callable[[], Awaitable[None]]


async def run_chaos(requests: int, *, split: bool, seed: int, kills: int, stalls: int = 0) -> dict[str, Any]:
    chance = random.Random(seed)
    async with contextlib.AsyncExitStack() as stack:
        model = await ModelServer(script).start()
        stack.push_async_callback(model.stop)
        # This process runs no module that matters, and owns the embedded PostgreSQL.
        owner = await stack.enter_async_context(App(model.url, "ops"))
        cluster = owner.dir / "data/postgres"
        database_url = f"postgresql://chat_agent@/postgres?host={cluster}&port=5432"
        relay = await stack.enter_async_context(Relay(database_url))
        killing: dict[str, Blow] = {"database": lambda: _kill_postgres(cluster), "model": lambda: _restart_model(model)}
        stalling: dict[str, Blow] = {"silent connections": lambda: _silence(relay)}
        if split:
            nats = await stack.enter_async_context(NatsServer())
            parts = [App(model.url, modules, database_url=relay.url, nats_url=nats.url) for modules in SPLIT]
            await asyncio.gather(*(stack.enter_async_context(part) for part in parts))
            doors = parts[:2]
            killing["core"] = lambda: _restart(chance.choice(doors))
            killing["agent"] = lambda: _restart(chance.choice(parts[2:4]))
            killing["nats"] = lambda: _restart(nats)
            stalling["frozen core"] = lambda: _freeze(chance.choice(doors))
            stalling["frozen agent"] = lambda: _freeze(chance.choice(parts[2:4]))
            stalling["frozen domain"] = lambda: _freeze(parts[4])
            stalling["frozen nats"] = lambda: _freeze(nats)
        else:
            doors = [await stack.enter_async_context(App(model.url, database_url=relay.url))]
            killing["app"] = lambda: _restart(doors[0])
            stalling["frozen app"] = lambda: _freeze(doors[0])
        workload = Workload([await stack.enter_async_context(door.user()) for door in doors], requests, chance)
        clients = asyncio.create_task(workload.run(CHATS))
        blows = [
            *itertools.islice(_rounds(killing, chance), kills),
            *itertools.islice(_rounds(stalling, chance), stalls),
        ]
        chance.shuffle(blows)
        for number, blow in enumerate(blows, 1):
            # Spread by progress, so every kind is dealt however fast the machine is.
            due = requests * number // (len(blows) + 1)
            await eventually(lambda due=due: len(workload.sent) >= due or clients.done(), 600)
            await asyncio.sleep(chance.random() * 0.2)
            await (killing | stalling)[blow]()
        workload.may_finish.set()
        await clients
        await _until_it_answers(database_url)
        return audit(database_url, workload) | {"blows": Counter(blows), "unexpected": workload.unexpected}


def _rounds(blows: dict[str, Blow], chance: random.Random) -> Iterator[str]:
    while True:
        yield from chance.sample(sorted(blows), len(blows))


async def _freeze(frozen: App | NatsServer) -> None:
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.sleep(FREEZE_S)
    finally:
        frozen.process.send_signal(signal.SIGCONT)


async def _silence(relay: Relay) -> None:
    """Every open connection to the database, while new ones work. What they held arrives afterwards."""
    relay.silence()
    await asyncio.sleep(FREEZE_S)
    relay.resume()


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
