"""These tests run twice: on one process, and on the same modules split over NATS with two agents."""

import asyncio
import contextlib

import pytest

from tests.support.app import App, NatsServer


@pytest.fixture(scope="session", params=["one process", "split"])
async def app(request, postgres, model_server):
    settings = {"database_url": postgres.new_database(), "sandbox_s": 60}
    async with contextlib.AsyncExitStack() as stack:
        if request.param == "split":
            settings["nats_url"] = (await stack.enter_async_context(NatsServer())).url
        parts = ["core,llm", "agent,domain", "agent"] if request.param == "split" else [None]
        apps = await asyncio.gather(
            *(stack.enter_async_context(App(model_server.url, part, **settings)) for part in parts)
        )
        apps[0].database_url = settings["database_url"]
        yield apps[0]
