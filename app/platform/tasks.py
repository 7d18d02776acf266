"""Background tasks that have an owner."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Self, TypeVar

import structlog

from app.contracts.errors import Refusal
from app.platform.waiters import unawaited_context

log = structlog.get_logger()
T = TypeVar("T")


class Tasks:
    """Unlike `asyncio.TaskGroup`, one failure is logged and leaves the rest running. Leaving cancels them all."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, context=unawaited_context())
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Runs `work` now and then after each pause, whether or not it failed."""

        async def repeat() -> None:
            while True:
                try:
                    await work()
                except Refusal as refusal:
                    log.warning("periodic job skipped", job=work.__qualname__, reason=str(refusal))
                except Exception:
                    log.exception("periodic job failed", job=work.__qualname__)
                await asyncio.sleep(seconds)

        self.spawn(repeat())

    async def drain(self, seconds: float) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def close(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("task failed", task=repr(task.get_coro()), exc_info=error)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
