"""Whether a stack is up, and stays up."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import httpx2

from app.node.config import StackConfig
from app.node.runner import TaskFailed

PROBE_TIMEOUT_S = 10


async def probe_urls(stack: StackConfig) -> None:
    if not stack.health_urls:
        return
    async with httpx2.AsyncClient(timeout=PROBE_TIMEOUT_S, trust_env=False) as http:
        for url in stack.health_urls:
            try:
                async with http.stream("GET", str(url)) as response:
                    if not response.is_success:
                        raise TaskFailed("unhealthy", f"{url} answered HTTP {response.status_code}.")
            except httpx2.TransportError as error:
                raise TaskFailed("unhealthy", f"{url} did not answer ({type(error).__name__}).") from None


async def wait_until_healthy(stack: StackConfig, probe: Callable[[], Awaitable[None]]) -> None:
    """Several passes in a row, since a service that crashes soon after it starts can pass one."""
    deadline = time.monotonic() + stack.health_timeout_sec
    passes = 0
    while True:
        try:
            await probe()
            passes += 1
        except TaskFailed as failure:
            passes = 0
            if time.monotonic() >= deadline:
                raise TaskFailed("unhealthy", f"Not healthy after {stack.health_timeout_sec:g} s: {failure}") from None
        if passes == stack.health_passes:
            return
        await asyncio.sleep(stack.health_interval_sec)
