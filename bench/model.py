"""The scripted model that every contender is measured on: `python -m bench.model PORT`."""

import asyncio
import sys
from dataclasses import dataclass
from typing import Any

from tests.support.model_server import REFERENCE_CODE, REFERENCE_REQUEST, ModelServer, Reply, question

GAP_S = 0.01


@dataclass(frozen=True)
class Task:
    text: str
    words: int
    calls: tuple[tuple[str, dict[str, str]], ...] = ()
    gap_s: float = GAP_S

    @property
    def last_word(self) -> str:
        return f"слово{self.words - 1}"


_REFERENCE_CALLS = (("run_code", {"code": REFERENCE_CODE}), ("map_show_route", {"code": "SVO"}))
PLAIN = Task("Привет", 200)
REFERENCE = Task(REFERENCE_REQUEST, 200, _REFERENCE_CALLS)
INSTANT = Task("Быстро", 20, gap_s=0)
INSTANT_REFERENCE = Task(REFERENCE_REQUEST + " Быстро.", 20, _REFERENCE_CALLS, gap_s=0)
_ENDLESS_LOOK_UPS = "while True:\n    airports_nearest(limit=10)\n    airports_search('moscow')"
GREEDY = Task("Ищи без конца", 20, (("run_code", {"code": _ENDLESS_LOOK_UPS}),), gap_s=0)
_TASKS = {task.text: task for task in (PLAIN, REFERENCE, INSTANT, INSTANT_REFERENCE, GREEDY)}


def script(body: dict[str, Any]) -> Reply:
    task = _TASKS[question(body).partition("\n")[0]]
    roles = [message["role"] for message in reversed(body["messages"])]
    step = roles[: roles.index("user")].count("tool")
    if step < len(task.calls):
        return Reply(tool=task.calls[step], gap=task.gap_s)
    return Reply([f"слово{number} " for number in range(task.words)], gap=task.gap_s)


async def _serve(port: int) -> None:
    server = ModelServer(script)
    server.requests = None
    await server.start(port)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(int(sys.argv[1])))
