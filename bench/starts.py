"""How long a second start takes, beside another checkout's."""

import asyncio
import statistics
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path

from tests.support.app import App
from tests.support.client import User, uid

_STARTS = 7
_QUESTIONS = {"en": "Show the route to DME", "ru": "Покажи маршрут до DME"}


async def second_start(model_url: str, programs: Mapping[str, Path]) -> dict[str, dict[str, float]]:
    """The checkouts take turns. Each start opens the database that the one before it left."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in programs}
    async with AsyncExitStack() as stack:
        apps = {name: await stack.enter_async_context(App(model_url, cli=cli)) for name, cli in programs.items()}
        for app in apps.values():
            await app.stop()
        for _ in range(_STARTS):
            for name, app in apps.items():
                began = time.perf_counter()
                await app.start()
                ready = time.perf_counter() - began
                async with app.user() as user:
                    await _answer(user, "Быстро")
                times[name].append((ready, time.perf_counter() - began))
                await app.stop()
    medians = {name: [statistics.median(each) for each in zip(*spans, strict=True)] for name, spans in times.items()}
    return {name: {"ready_s": round(a, 2), "first_answer_s": round(b, 2)} for name, (a, b) in medians.items()}


async def embedded_start(programs: Mapping[str, Path]) -> dict[str, dict[str, float]]:
    """From starting to the real model's first answer. Run it twice: a first start also fills the cache on disk."""
    report: dict[str, dict[str, float]] = {name: {} for name in programs}
    for name, cli in programs.items():
        for language, question in _QUESTIONS.items():
            began = time.perf_counter()
            async with App(None, cli=cli) as app, app.user() as user:
                await _answer(user, question)
                report[name][f"{language}_s"] = round(time.perf_counter() - began, 1)
            print(f"  {name}: {report[name]}", flush=True)
    return report


async def _answer(user: User, question: str) -> None:
    reply = await user.say(question, uid(), wait=False)
    while reply["status"] in ("QUEUED", "RUNNING"):
        await asyncio.sleep(0.05)
        reply = await user.state(reply)
    assert reply["status"] == "DONE", reply["errors"]
