"""Speech in, requests out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.contracts.base import Traced
from app.contracts.llm import GET_ASR_STATUS, ModelStatus
from app.platform.runtime import Module, Runtime, Wiring


@asynccontextmanager
async def run(runtime: Runtime) -> AsyncIterator[None]:
    async def status(_: Traced) -> ModelStatus:
        return ModelStatus(state="off")

    async with Wiring(runtime.bus) as wiring:
        await wiring.serve(GET_ASR_STATUS, status)
        yield


MODULE = Module(run=run)
