"""`python -m bench.timetable`: what importing and querying cost, as the timetable grows."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from tests.support.app import App
from tests.support.client import User, uid

SIZES = (25_000, 100_000)
_DAYS = 100
_QUERIES = 30
_AIRPORTS = ["SVO", "LED", "AER", "KZN", "SVX", "OVB", "BOS", "DUB", "SYD"]
_FLIGHTS = "/core/domain/flights"


def timetable(departures: int, shift_minutes: int = 0) -> bytes:
    """Each number leaves once a day."""
    first = datetime.now(UTC).replace(hour=8, minute=shift_minutes) + timedelta(days=2)
    lines = ["Airline,Flight,From,To,Departure"]
    for row in range(departures):
        day, number = divmod(row, departures // _DAYS)
        origin = number % len(_AIRPORTS)
        destination = _AIRPORTS[(origin + 1 + number % 5) % len(_AIRPORTS)]
        leaves = first + timedelta(days=day, minutes=number % 600)
        lines.append(f"ZZ,{number + 1},{_AIRPORTS[origin]},{destination},{leaves:%Y-%m-%d %H:%M}")
    return "\n".join(lines).encode()


async def measure(departures: int) -> dict[str, float]:
    async with App() as app, app.user() as user:
        server = psutil.Process(app.process.pid)

        def cpu_seconds() -> float:
            """Of the server and its database."""
            return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children(recursive=True)))

        async def cost(work: Callable[[], Awaitable[Any]], times: int = 1) -> float:
            before = cpu_seconds()
            for _ in range(times):
                await work()
            return (cpu_seconds() - before) / times

        async def undo() -> None:
            [latest] = (await user.ok("GET", "/core/domain/changes?limit=1"))["changes"]
            await user.ok("POST", f"/core/domain/changes/{latest['revision']}/undo")

        await user.say("/flights", uid())
        idle, started = server.memory_info().rss, time.perf_counter()
        figures = {"import_cpu_s": await cost(lambda: _send(user, timetable(departures)))}
        figures["import_wall_s"] = time.perf_counter() - started
        figures["replace_all_cpu_s"] = await cost(lambda: _send(user, timetable(departures, 5)))
        figures["undo_cpu_s"] = await cost(undo)
        figures["peak_growth_mb"] = (_peak_bytes(server.pid) - idle) / 1e6
        numbers = iter(range(1, _QUERIES + 1))
        catchable = {"function": "flights_catchable", "arguments": {"destination": "Sochi"}}
        for name, query in {
            "next_departure": lambda: user.ok("GET", f"{_FLIGHTS}/ZZ{next(numbers)}"),
            "catchable": lambda: user.ok("POST", "/core/read", uid(), catchable),
            "page": lambda: user.ok("GET", f"{_FLIGHTS}?departed=false&order=departure&limit=50"),
        }.items():
            figures[f"{name}_cpu_ms"] = 1000 * await cost(query, _QUERIES)
    return {name: round(value, 1) for name, value in figures.items()}


async def _send(user: User, content: bytes) -> None:
    form = aiohttp.FormData()
    form.add_field("file", content, filename="timetable.csv")
    await user.ok("POST", f"{_FLIGHTS}/import?travel_minutes=60&buffer_minutes=30&keep_other_dates=true", data=form)


def _peak_bytes(pid: int) -> int:
    with Path(f"/proc/{pid}/status").open() as status:
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))


if __name__ == "__main__":
    for size in SIZES:
        print(json.dumps({"departures": size, **asyncio.run(measure(size))}), flush=True)
