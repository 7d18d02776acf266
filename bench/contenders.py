"""Each contender, as a way to open a chat and take a turn in it."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import socketio

from bench.model import Task
from bench.processes import PEERS, ROOT, listening
from tests.support.app import CLI, App
from tests.support.client import Events, uid

Chat = Callable[[Task], Awaitable[float]]
"""Takes a turn, checks that the whole answer came, and gives the time at which its first text arrived."""

_PEER_SOURCES = ROOT / "bench/peers"


@dataclass(frozen=True)
class Contender:
    pid: int | None
    open_chat: Callable[[], Awaitable[Chat]]


@contextlib.asynccontextmanager
async def _streaming(pid: int | None, url: str, body: Callable[[Task], Any], word: bytes) -> AsyncIterator[Contender]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

        async def turn(task: Task) -> float:
            async with http.post(url, json=body(task), headers={"Accept": "text/event-stream"}) as response:
                arrivals = [time.perf_counter() async for line in response.content if word in line]
            assert len(arrivals) >= task.words, f"{len(arrivals)} deltas arrived"
            return arrivals[0]

        async def open_chat() -> Chat:
            return turn

        yield Contender(pid, open_chat)


def model_alone(model_url: str) -> contextlib.AbstractAsyncContextManager[Contender]:
    def body(task: Task) -> Any:
        return {"messages": [{"role": "user", "content": task.text}]}

    return _streaming(None, f"{model_url}/chat/completions", body, rb"\u0441")


@contextlib.asynccontextmanager
async def pydantic_ai(model_url: str) -> AsyncIterator[Contender]:
    def body(task: Task) -> Any:
        empty = {"state": {}, "tools": [], "context": [], "forwardedProps": {}}
        return {
            "threadId": "t",
            "runId": uid(),
            "messages": [{"id": "m", "role": "user", "content": task.text}],
            **empty,
        }

    command = [PEERS / "pai/bin/uvicorn", "stock_pydantic_ai:app", "--port", "PORT", "--no-access-log"]
    async with (
        listening(command, LLM_URL=model_url, PYTHONPATH=str(_PEER_SOURCES)) as (pid, url),
        _streaming(pid, url, body, "слово".encode()) as contender,
    ):
        yield contender


@contextlib.asynccontextmanager
async def chainlit(model_url: str) -> AsyncIterator[Contender]:
    command = [PEERS / "chainlit/bin/chainlit", "run", _PEER_SOURCES / "stock_chainlit.py", "-h", "--port", "PORT"]
    async with listening(command, LLM_URL=model_url) as (pid, url), contextlib.AsyncExitStack() as stack:

        async def open_chat() -> Chat:
            client, arrivals, answers = socketio.AsyncClient(), [], asyncio.Queue[str]()
            for event in ("stream_start", "stream_token"):
                client.on(event, lambda *_: arrivals.append(time.perf_counter()))
            client.on("update_message", lambda message: answers.put_nowait(message["output"]))
            identity = {"sessionId": uid(), "clientType": "webapp", "userEnv": "{}"}
            await client.connect(url, socketio_path="/ws/socket.io", transports=["websocket"], auth=identity)
            stack.push_async_callback(client.disconnect)
            await client.emit("connection_successful")

            async def turn(task: Task) -> float:
                arrivals.clear()
                message = {"id": uid(), "name": "u", "type": "user_message", "output": task.text}
                message["createdAt"] = "2026-01-01T00:00:00Z"
                await client.emit("client_message", {"message": message, "fileReferences": []})
                while task.last_word not in await answers.get():
                    pass
                return arrivals[0]

            return turn

        yield Contender(pid, open_chat)


@contextlib.asynccontextmanager
async def chat_agent(model_url: str, cli: Path = CLI, **settings: object) -> AsyncIterator[Contender]:
    async with App(model_url, cli=cli, **settings) as app, app.user() as user, contextlib.AsyncExitStack() as stack:

        async def open_chat() -> Chat:
            session = uid()
            events = await stack.enter_async_context(Events(user, session))

            async def turn(task: Task) -> float:
                events.seen.clear()
                reply = await user.say(task.text, session)
                assert task.last_word in reply["result"], reply["errors"]
                assert len(reply["steps"]) == len(task.calls)
                fragments = (event for event in events.seen if event["kind"] == "response_fragment")
                return float(next(e["_at"] for e in fragments if e["data"]["request_id"] == reply["request_id"]))

            return turn

        yield Contender(app.process.pid, open_chat)


Start = Callable[..., contextlib.AbstractAsyncContextManager[Contender]]
CONTENDERS: dict[str, Start] = {
    "model alone": model_alone,
    "Chainlit": chainlit,
    "Pydantic AI": pydantic_ai,
    "chat-agent": chat_agent,
}
