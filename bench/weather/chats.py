"""What weather costs a chat that does not ask for it: off, loaded, and while the whole world is being replaced.

python -m bench.weather.chats metars.cache.csv.gz
"""

import asyncio
import statistics
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from bench.weather.world import Replay
from tests.support.app import App
from tests.support.client import User, uid
from tests.support.model_server import ModelServer
from tests.support.postgres import start_postgres
from tests.support.weather import METARS, TAFS, Mirror

ROUNDS, TURNS_A_ROUND = 15, 20


async def turn(user: User) -> float:
    started = time.perf_counter()
    await user.say("Hello", uid())
    return (time.perf_counter() - started) * 1000


def timings(turns: list[float]) -> str:
    return f"{len(turns)} turns, median {statistics.median(turns):.0f} ms, longest {max(turns):.0f} ms"


async def while_replacing(user: User, replay: Replay) -> list[float]:
    turns, mirror = [], Mirror()
    for hours_ago in (2, 1, 0):
        replay.publish(mirror, datetime.now(UTC) - timedelta(hours=hours_ago))
        for name in (METARS, TAFS):
            form = {"file": mirror.files[name]}
            importing = asyncio.create_task(user.ok("POST", "/core/domain/weather/import", data=form))
            while not importing.done():
                turns.append(await turn(user))
            await importing
    return turns


async def at_rest(servers: dict[str, tuple[App, User]]) -> None:
    """The servers take turns, so that both meet the same load on the machine."""
    processes = {name: psutil.Process(app.process.pid) for name, (app, _) in servers.items()}
    before = {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}
    turns: dict[str, list[float]] = {name: [] for name in servers}
    for _ in range(ROUNDS):
        for name, (_, user) in servers.items():
            turns[name] += [await turn(user) for _ in range(TURNS_A_ROUND)]
    for name, process in processes.items():
        cpu_ms = (sum(process.cpu_times()[:2]) - before[name]) * 1000 / len(turns[name])
        memory_mb = process.memory_info().rss / 1e6
        print(f"{name}: {timings(turns[name])}, {cpu_ms:.1f} ms of CPU a turn, {memory_mb:.0f} MB resident")


async def main(replay: Replay) -> None:
    model = await ModelServer().start()
    async with (
        start_postgres() as postgres,
        App(model.url, database_url=postgres.new_database()) as without,
        App(model.url, database_url=postgres.new_database()) as loaded,
        without.user() as one,
        loaded.user() as other,
    ):
        for user in [one, other] * 50:
            await turn(user)
        print(f"while the world is replaced: {timings(await while_replacing(other, replay))}")
        await at_rest({"no weather": (without, one), "weather loaded": (loaded, other)})
    await model.stop()


if __name__ == "__main__":
    asyncio.run(main(Replay(Path(sys.argv[1]))))
