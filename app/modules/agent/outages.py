"""Waiting out a restart of the database, the bus or another module."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from app.contracts.errors import TIMEOUT, UNAVAILABLE, Refusal

T = TypeVar("T")
_PAUSES_S = (0.1, 0.2, 0.5, *[1.0] * 30)


def is_outage(refusal: Refusal) -> bool:
    return refusal.code in (UNAVAILABLE, TIMEOUT)


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    """`work` must be safe to repeat."""
    for pause in _PAUSES_S:
        try:
            return await work()
        except Refusal as refusal:
            if not is_outage(refusal):
                raise
        await asyncio.sleep(pause)
    return await work()
