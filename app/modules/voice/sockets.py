"""What the audio socket and the ICE socket share."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any, TypeVar

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from app.contracts.errors import Refusal
from app.contracts.voice import BAD_FORMAT, BAD_MESSAGE, IDLE
from app.modules.voice import strings

Socket = WebSocket[Any, Any, Any]
T = TypeVar("T")

_FORMAT_FIELDS = ("format", "channels", "sample_rate")


@contextlib.asynccontextmanager
async def accepted(socket: Socket) -> AsyncIterator[None]:
    """A refusal is sent as an `error` message, and closes the socket with 4000 plus its HTTP status."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            yield
        except Refusal as refusal:
            await send_error(socket, refusal)
            with contextlib.suppress(OSError, RuntimeError):
                await socket.close(4000 + refusal.code.http_status, refusal.code.name)


async def send(socket: Socket, message: dict[str, object]) -> None:
    """To a client that has left, it does nothing; the next `receive` finds out."""
    with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
        await socket.send_json(message)


async def send_error(socket: Socket, refusal: Refusal) -> None:
    await send(socket, {"type": "error", **refusal.problem.model_dump()})


async def receive(socket: Socket, silence_s: float) -> str | bytes:
    try:
        async with asyncio.timeout(silence_s):
            event = await socket.receive()
    except TimeoutError:
        raise Refusal(IDLE, strings.SOCKET_IDLE(seconds=silence_s)) from None
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="the client left")
    data, text = event.get("bytes"), event.get("text")
    return data if data is not None else text or ""


def parse(messages: TypeAdapter[T], text: str | bytes) -> T:
    if isinstance(text, bytes):
        raise Refusal(BAD_MESSAGE, strings.ONLY_JSON())
    try:
        return messages.validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][-1]) if fault["loc"] else "message"
        code, reason = BAD_FORMAT if field in _FORMAT_FIELDS else BAD_MESSAGE, fault["msg"][:200]
        raise Refusal(code, strings.BAD_FIELD(field=field, reason=reason), details=reason) from None
