"""Cost and latency beside the peers."""

import asyncio
import statistics
import time
from collections.abc import Iterable

from bench.contenders import CONTENDERS, Contender
from bench.model import PLAIN, REFERENCE, REFERENCE_BRIEF, Task
from bench.processes import cpu_seconds

Figures = dict[str, float]
CHATS, TURNS, RAMP_S = 50, 3, 2
SWEEP = (1, 10, 25, 50, 100)
_WITH_TOOLS = ("Pydantic AI", "chat-agent")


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
        "first_text_p95_ms": round(1000 * sorted(firsts)[int(0.95 * len(firsts))], 1),
        "turn_s": round(statistics.median(wholes), 3),
    }


async def compare(model_url: str, names: Iterable[str], runs: int) -> dict[str, dict[str, Figures]]:
    """By task and contender, the median of `runs` runs, each on new processes."""
    results: dict[str, dict[str, list[Figures]]] = {}
    for _ in range(runs):
        for name in names:
            tasks = {"plain": (PLAIN, TURNS)}
            if name in _WITH_TOOLS:
                tasks |= {"reference": (REFERENCE, 1), "reference, brief": (REFERENCE_BRIEF, 1)}
            async with CONTENDERS[name](model_url) as contender:
                for label, (task, turns) in tasks.items():
                    await measure(contender, task, 1, 1)
                    figures = await measure(contender, task, CHATS, turns)
                    print(f"  {name}, {label}: {figures}", flush=True)
                    results.setdefault(label, {}).setdefault(name, []).append(figures)
    return {
        label: {
            name: {key: statistics.median(run[key] for run in all_runs) for key in all_runs[0]}
            for name, all_runs in by_name.items()
        }
        for label, by_name in results.items()
    }


async def sweep(model_url: str, names: Iterable[str]) -> dict[str, dict[int, Figures]]:
    results: dict[str, dict[int, Figures]] = {}
    for name in names:
        async with CONTENDERS[name](model_url) as contender:
            await measure(contender, PLAIN, 1, 1)
            results[name] = {chats: await measure(contender, PLAIN, chats, 2) for chats in SWEEP}
    return results
