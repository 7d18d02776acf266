"""Waiting out a restart of the database, the bus or another module."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_exponential

from app.contracts.errors import Refusal, is_outage

T = TypeVar("T")

_ON_OUTAGE = retry_if_exception(lambda error: isinstance(error, Refusal) and is_outage(error))
_PAUSE = wait_exponential(multiplier=0.1, max=1)
_ABOUT_30_S = stop_after_attempt(34)


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    """`work` must be safe to repeat."""
    # Most calls succeed, and setting up a retry costs more than one does.
    try:
        return await work()
    except Refusal as refusal:
        if not is_outage(refusal):
            raise

    async def again() -> T:
        return await work()

    return await AsyncRetrying(retry=_ON_OUTAGE, wait=_PAUSE, stop=_ABOUT_30_S, reraise=True)(again)
