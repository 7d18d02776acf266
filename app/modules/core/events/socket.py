"""`/ws`: a page's events. Publishers never wait for it; a reader that falls behind is disconnected and resyncs."""

import asyncio
import contextlib
from typing import Any
from uuid import UUID

from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromQuery
from prometheus_client import Gauge

from app.contracts.errors import Refusal
from app.contracts.events import USER_EVENTS
from app.modules.core.events.hub import Hub
from app.modules.core.events.protocol import GREETING, PING, Conversation
from app.platform.web.access import USER, Caller

MAX_UNSENT_BYTES = 2 * 1024 * 1024
_PINGS_PER_SILENCE = 3
_CLOSE_TIMEOUT_S = 1
_OPEN_SOCKETS = Gauge("chat_agent_event_sockets", "Open /ws connections")


class _Connection:
    def __init__(self, socket: WebSocket[Any, Any, Any], subject: str, silence_s: float) -> None:
        self._socket = socket
        self._conversation = Conversation(subject)
        self._silence_s = silence_s
        self._unsent = bytearray(GREETING)
        self._has_unsent = asyncio.Event()
        self._too_slow: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def deliver(self, event: bytes) -> None:
        self._send(self._conversation.deliver(event))

    async def run(self) -> None:
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            await asyncio.wait([*tasks, self._too_slow], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _send(self, data: bytes) -> None:
        if len(self._unsent) + len(data) > MAX_UNSENT_BYTES and not self._too_slow.done():
            self._too_slow.set_result(None)
        if data and not self._too_slow.done():
            self._unsent += data
            self._has_unsent.set()

    async def _write(self) -> None:
        while True:
            data, self._unsent = bytes(self._unsent), bytearray()
            self._has_unsent.clear()
            await self._socket.send_bytes(data)
            if self._conversation.broken and not self._unsent:
                return
            await self._has_unsent.wait()

    async def _read(self) -> None:
        silent = 0
        while silent < _PINGS_PER_SILENCE:
            try:
                async with asyncio.timeout(self._silence_s / _PINGS_PER_SILENCE):
                    frame = await self._socket.receive()
            except TimeoutError:
                silent += 1
                self._send(PING)
                continue
            if frame["type"] != "websocket.receive":
                return
            silent = 0
            self._send(self._conversation.receive(frame.get("bytes") or (frame.get("text") or "").encode()))


@websocket("/ws", opt=USER)
async def events(socket: WebSocket[Any, Any, Any], caller: Caller, session_id: FromQuery[UUID | None] = None) -> None:
    try:
        chat = (await caller.chat(session_id)).session_id if session_id else None
    except Refusal as refusal:
        await socket.close(4000 + refusal.code.http_status, refusal.code.name)
        return
    subject = USER_EVENTS.to(caller.user.id).pattern
    connection = _Connection(socket, subject, caller.runtime.settings.socket_silence_s)
    await socket.accept()
    async with caller.runtime.get(Hub).listening(subject, chat, connection.deliver):
        with _OPEN_SOCKETS.track_inprogress():
            await connection.run()
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
        async with asyncio.timeout(_CLOSE_TIMEOUT_S):
            await socket.close()
