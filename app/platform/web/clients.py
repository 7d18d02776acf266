"""The TCP connection under a request: whether its client has hung up, and closing it when the client will not read."""

import asyncio
import contextlib
import socket
import struct
import time
from typing import Any

from litestar.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.platform.waiters import Waiter, working_for

PULSE_S = 0.5
_STANDSTILL_S = 2
_MESSAGE_PATH = "/core/message"
_MESSAGE_GRACE_S = 3
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class HttpProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # uvicorn copies this into each scope's state, also after an upgrade to a WebSocket.
        self.app_state = {**self.app_state, "transport": transport}
        super().connection_made(transport)


class Clients:
    """An ASGI application around the real one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._pulse = time.monotonic()
        self._standstill = (0.0, 0.0)

    async def note_pulse(self) -> None:
        self._earliest_arrival()
        self._pulse = time.monotonic()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        transport = scope.get("state", {}).get("transport")
        writes = scope.get("method", "GET") not in ("GET", "HEAD")
        try:
            with working_for(self._waiter(scope["path"], transport) if writes else None):
                await self._app(scope, receive, send)
        finally:
            if scope["type"] == "websocket":
                _reset_if_unread(transport)

    def _waiter(self, path: str, transport: asyncio.Transport) -> Waiter:
        # A message outlives its sender, unless it was held up before it could be stored: its chat may be gone by then.
        is_message = path == _MESSAGE_PATH
        grace_ends = self._earliest_arrival() + _MESSAGE_GRACE_S if is_message else 0

        async def waits() -> bool:
            return not transport.is_closing() or time.monotonic() < grace_ends

        return Waiter(waits, strict=not is_message)

    def _earliest_arrival(self) -> float:
        """What is read just after the process stood still may have been sent when it stopped."""
        now = time.monotonic()
        if now - self._pulse > _STANDSTILL_S:
            self._standstill = (self._pulse, now)
        stopped, resumed = self._standstill
        return stopped if now - resumed < _STANDSTILL_S else now


def _reset_if_unread(transport: asyncio.Transport) -> None:
    """An ordinary close waits until all is sent, which is for ever."""
    if transport.get_write_buffer_size():
        with contextlib.suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        transport.abort()
