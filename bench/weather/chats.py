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

TURNS = 200


async def turn(user: User) -> float:
    started = time.perf_counter()
    await user.say("Hello", uid())
    return (time.perf_counter() - started) * 1000


def report(name: str, turns: list[float], more: str = "") -> None:
    print(f"{name}: {len(turns)} turns, median {statistics.median(turns):.0f} ms, longest {max(turns):.0f} ms{more}")


async def at_rest(name: str, app: App, user: User) -> None:
    process = psutil.Process(app.process.pid)
    before = sum(process.cpu_times()[:2])
    turns = [await turn(user) for _ in range(TURNS)]
    cpu_ms = (sum(process.cpu_times()[:2]) - before) * 1000 / TURNS
    report(name, turns, f", {cpu_ms:.1f} ms of CPU a turn, {process.memory_info().rss / 1e6:.0f} MB resident")


async def main(replay: Replay) -> None:
    model = await ModelServer().start()
    async with (
        start_postgres() as postgres,
        App(model.url, database_url=postgres.new_database()) as app,
        app.user() as user,
    ):
        for _ in range(50):
            await turn(user)
        await at_rest("no weather", app, user)
        turns, mirror = [], Mirror()
        for hours_ago in (2, 1, 0):
            replay.publish(mirror, datetime.now(UTC) - timedelta(hours=hours_ago))
            for name in (METARS, TAFS):
                form = {"file": mirror.files[name]}
                importing = asyncio.create_task(user.ok("POST", "/core/domain/weather/import", data=form))
                while not importing.done():
                    turns.append(await turn(user))
                await importing
        report("while the world is replaced", turns)
        await at_rest("weather loaded", app, user)
    await model.stop()


if __name__ == "__main__":
    asyncio.run(main(Replay(Path(sys.argv[1]))))
