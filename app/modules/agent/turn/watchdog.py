"""Notices that a model step is with a gateway that hangs, so that it need not wait for its deadline.

It counts its own ticks and not seconds: when this process stands still too, that is no sign of anything.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from app.contracts.errors import UNAVAILABLE, Refusal
from app.contracts.llm import MODEL_UNAVAILABLE, Pulse
from app.contracts.words import Phrase

_TICKS_BEFORE_ASKING_AGAIN = 4
_TICKS_BEFORE_GIVING_UP = 15
_HANGS = Phrase(
    "agent.gateway_hangs",
    "The part of the server that talks to the model does not answer. Try again; if it lasts, restart the `llm` module.",
    "Часть сервера, которая обращается к модели, не отвечает. Повторите; если не поможет, перезапустите модуль `llm`.",
)


class Watchdog:
    def __init__(self) -> None:
        self._ticks = 0
        self._last_pulse: int | None = None
        """None until one is heard: another program may answer model steps, and give none."""
        self._steps: dict[str, tuple[int, asyncio.Timeout]] = {}

    @contextlib.asynccontextmanager
    async def watching(self, generation_id: str) -> AsyncIterator[None]:
        """Refuses with UNAVAILABLE, to be tried again, for as long as some gateway may yet answer."""
        try:
            async with asyncio.timeout(None) as alarm:
                self._steps[generation_id] = (self._ticks, alarm)
                yield
        except TimeoutError:
            all_hang = self._ticks - (self._last_pulse or 0) >= _TICKS_BEFORE_GIVING_UP
            raise Refusal(MODEL_UNAVAILABLE if all_hang else UNAVAILABLE, _HANGS()) from None
        finally:
            del self._steps[generation_id]

    def on_pulse(self, pulse: Pulse) -> None:
        self._last_pulse = self._ticks
        for generation_id in self._steps.keys() & pulse.generation_ids:
            self._steps[generation_id] = (self._ticks, self._steps[generation_id][1])

    async def tick(self) -> None:
        self._ticks += 1
        if self._last_pulse is None:
            return
        for named_at, alarm in self._steps.values():
            if self._ticks - named_at >= _TICKS_BEFORE_ASKING_AGAIN and not alarm.expired():
                alarm.reschedule(0)
