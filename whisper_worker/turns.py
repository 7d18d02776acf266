"""The bounded queue in front of the model."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from whisper_worker.errors import Rejected


class Turns:
    """First come, first served, except that drafts wait for everything else and give up their place to it."""

    def __init__(self, concurrency: int, max_waiting: int) -> None:
        self._free = concurrency
        self._max_waiting = max_waiting
        self._finals: deque[asyncio.Future[None]] = deque()
        self._drafts: deque[asyncio.Future[None]] = deque()

    @property
    def waiting(self) -> int:
        return len(self._finals) + len(self._drafts)

    @asynccontextmanager
    async def take(self, *, draft: bool) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            await self._wait(self._drafts if draft else self._finals)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, line: deque[asyncio.Future[None]]) -> None:
        if self.waiting >= self._max_waiting:
            full = Rejected(429, "queue_full", f"{self.waiting} requests are waiting. Try again in a moment.")
            if line is self._drafts or not self._drafts:
                raise full
            if not (evicted := self._drafts.popleft()).done():
                evicted.set_exception(full)
        turn = asyncio.get_running_loop().create_future()
        line.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if turn in line:
                line.remove(turn)
            elif not turn.cancelled() and not turn.exception():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while line := self._finals or self._drafts:
            if not (turn := line.popleft()).done():
                turn.set_result(None)
                return
        self._free += 1
