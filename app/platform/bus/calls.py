"""Calls in flight, as their two ends know them.

- A call carries its id and its expiry. Its handler writes only after the caller has said that it still waits.
- A handler in another process gives a sign of life every second. A call that gets none is sent again under a new id,
  which is safe until it has been allowed to write.
"""

import asyncio
import contextlib
import itertools
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from functools import partial

from app.contracts.base import now_ms
from app.platform.bus.memory import MemoryTransport
from app.platform.bus.transport import NoResponder, Packet, Transport
from app.platform.tasks import Tasks
from app.platform.waiters import Waiter, current_waiter, working_for

SILENCE_S = 3.0
_SILENCE_AFTER_WRITING_S = 10.0
_SIGN_OF_LIFE_S = 1
_LATE_MS = 2000
_SUSPICION_S = 60
_MAX_SENDS = 5
_ID, _SENT, _EXPIRES = "call-id", "call-sent-ms", "call-expires-ms"
_STILL_WAITING, _STILL_WORKING = "chat.bus.waiting.", "chat.bus.working."
# Other programs may answer here and give no sign of life, and a step's reply must not overtake its text.
_MODEL_STEPS = "nats.llm."


@dataclass
class _Call:
    waiter: Waiter | None
    """Whoever waits for the caller in turn."""
    expires: float
    silence: asyncio.Timeout | None = None
    may_have_written: bool = False

    def note_life(self) -> None:
        if self.silence and not self.silence.expired():
            patience = _SILENCE_AFTER_WRITING_S if self.may_have_written else SILENCE_S
            self.silence.reschedule(asyncio.get_running_loop().time() + patience)


class Calls:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._shortcut = None if isinstance(transport, MemoryTransport) else MemoryTransport()
        self.ways: list[Transport] = [transport, self._shortcut] if self._shortcut else [transport]
        """Where a handler must listen."""
        self._process = secrets.token_hex(8)
        self._numbers = itertools.count()
        self._made: dict[str, _Call] = {}
        self._answering: set[str] = set()
        self._suspicious_until = 0.0
        self._tasks = Tasks()

    async def open(self) -> None:
        if self._shortcut:
            await self._transport.subscribe(_STILL_WAITING + self._process, self._on_question, "")
            await self._transport.subscribe(_STILL_WORKING + self._process, self._on_sign_of_life, "")
            self._tasks.every(_SIGN_OF_LIFE_S, self._give_signs_of_life)

    async def close(self) -> None:
        await self._tasks.close()

    async def make(self, subject: str, data: bytes, headers: Mapping[str, str], timeout: float) -> bytes:
        """Raises NoResponder or TimeoutError."""
        send = partial(self._send, subject, data, headers)
        call = _Call(current_waiter(), time.monotonic() + timeout)
        if self._shortcut is None or subject.startswith(_MODEL_STEPS):
            return await send(self._transport, call)
        for _ in range(_MAX_SENDS):
            # NATS goes on giving a frozen replica its share, so for a while we answer ourselves where we can.
            if time.monotonic() < self._suspicious_until:
                with contextlib.suppress(NoResponder):
                    call.silence = None
                    return await send(self._shortcut, call)
            silence = call.silence = asyncio.timeout(SILENCE_S)
            try:
                async with silence:
                    return await send(self._transport, call)
            except TimeoutError:
                if not silence.expired():
                    raise
                self._suspicious_until = time.monotonic() + _SUSPICION_S
                if call.may_have_written:
                    raise
        raise TimeoutError

    @contextlib.asynccontextmanager
    async def answering(self, headers: Mapping[str, str]) -> AsyncIterator[None]:
        if (call_id := headers.get(_ID)) is None:
            yield
            return
        if (ours := self._made.get(call_id)) and not self._shortcut:
            strict = bool(ours.waiter and ours.waiter.strict)
        else:
            strict = True
        waiter = Waiter(partial(self._ask_caller, call_id), strict)
        # Clocks differ, so being late is only a reason to ask.
        if now_ms() > min(int(headers[_EXPIRES]), int(headers[_SENT]) + _LATE_MS):
            await waiter.confirm()
        self._answering.add(call_id)
        try:
            with working_for(waiter):
                yield
        finally:
            self._answering.discard(call_id)

    async def _send(self, subject: str, data: bytes, headers: Mapping[str, str], way: Transport, call: _Call) -> bytes:
        call_id, left_s, sent = f"{self._process}.{next(self._numbers)}", call.expires - time.monotonic(), now_ms()
        stamps = {_ID: call_id, _SENT: str(sent), _EXPIRES: str(sent + int(left_s * 1000))}
        self._made[call_id] = call
        try:
            return await way.request(subject, data, {**headers, **stamps}, left_s)
        finally:
            del self._made[call_id]

    async def _ask_caller(self, call_id: str) -> bool:
        process = call_id.partition(".")[0]
        if process == self._process:
            return await self._still_wanted(call_id)
        try:
            return bool(await self._transport.request(_STILL_WAITING + process, call_id.encode(), {}, SILENCE_S))
        except (NoResponder, TimeoutError):
            return False

    async def _still_wanted(self, call_id: str) -> bool:
        call = self._made.get(call_id)
        if call is None or time.monotonic() > call.expires or (call.silence and call.silence.expired()):
            return False
        call.may_have_written = True
        call.note_life()
        return (call.waiter is None or await call.waiter.waits()) and call_id in self._made

    def _on_question(self, packet: Packet) -> None:
        async def answer() -> None:
            wanted = await self._still_wanted(packet.data.decode())
            self._transport.publish(packet.reply_to, b"yes" if wanted else b"")

        self._tasks.spawn(answer())

    def _on_sign_of_life(self, packet: Packet) -> None:
        if call := self._made.get(packet.data.decode()):
            call.note_life()

    async def _give_signs_of_life(self) -> None:
        for call_id in self._answering:
            self._transport.publish(_STILL_WORKING + call_id.partition(".")[0], call_id.encode())
