"""Cost and latency beside the peers."""

import asyncio
import statistics
import time
from collections.abc import Mapping

from bench.contenders import Contender, Start
from bench.model import PLAIN, REFERENCE, Task
from bench.processes import cpu_seconds

Figures = dict[str, float]
Runs = dict[str, list[float]]
CHATS, TURNS, RAMP_S = 50, 3, 2
SWEEP = (1, 10, 25, 50, 100)
_WITHOUT_TOOLS = ("model alone", "Chainlit")


async def measure(contender: Contender, task: Task, chats: int, turns: int) -> Figures:
    """The chats begin evenly over two seconds, and each takes its turns back to back."""
    firsts: list[float] = []
    wholes: list[float] = []
    opened = [await contender.open_chat() for _ in range(chats)]

    async def converse(number: int) -> None:
        await asyncio.sleep(RAMP_S * number / chats)
        for _ in range(turns):
            started = time.perf_counter()
            firsts.append(await opened[number](task) - started)
            wholes.append(time.perf_counter() - started)

    before = cpu_seconds(contender.pid) if contender.pid else 0
    await asyncio.gather(*map(converse, range(chats)))
    spent = cpu_seconds(contender.pid) - before if contender.pid else 0
    return {
        "cpu_ms": round(1000 * spent / len(wholes), 1),
        "first_text_median_ms": round(1000 * statistics.median(firsts), 1),
        "first_text_p95_ms": round(1000 * sorted(firsts)[int(0.95 * len(firsts))], 1),
        "turn_s": round(statistics.median(wholes), 3),
    }


async def compare(model_url: str, contenders: Mapping[str, Start], runs: int) -> dict[str, dict[str, Runs]]:
    """By task and contender, each figure of each run. Every run is on new processes."""
    results: dict[str, dict[str, Runs]] = {}
    for _ in range(runs):
        for name, start in contenders.items():
            tasks = {"alone": (PLAIN, 1, 5), "plain": (PLAIN, CHATS, TURNS)}
            if name not in _WITHOUT_TOOLS:
                tasks["reference"] = (REFERENCE, CHATS, 1)
            async with start(model_url) as contender:
                for label, (task, chats, turns) in tasks.items():
                    await measure(contender, task, 1, 1)
                    figures = await measure(contender, task, chats, turns)
                    print(f"  {name}, {label}: {figures}", flush=True)
                    for key, figure in figures.items():
                        results.setdefault(label, {}).setdefault(name, {}).setdefault(key, []).append(figure)
    return results


async def sweep(model_url: str, contenders: Mapping[str, Start]) -> dict[str, dict[int, Figures]]:
    results: dict[str, dict[int, Figures]] = {}
    for name, start in contenders.items():
        settings = {"max_active": max(SWEEP)} if name.startswith("chat-agent") else {}
        async with start(model_url, **settings) as contender:
            await measure(contender, PLAIN, 1, 1)
            results[name] = {chats: await measure(contender, PLAIN, chats, 2) for chats in SWEEP}
    return results
