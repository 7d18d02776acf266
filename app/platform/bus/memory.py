"""The transport of a single process."""

import asyncio
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.platform.bus.transport import NoResponder, Packet, Receiver

_INBOX = "_INBOX."


@dataclass(eq=False)
class _Listener:
    transport: "MemoryTransport"
    pattern: str
    receiver: Receiver
    queue: str

    async def unsubscribe(self) -> None:
        self.transport.remove(self)


class MemoryTransport:
    """A wildcard may stand only for a pattern's last token, so routing is two dictionary look-ups."""

    connected = True

    def __init__(self) -> None:
        self._listeners: dict[str, list[_Listener]] = {}
        self._inboxes: dict[str, asyncio.Future[bytes]] = {}
        self._counter = itertools.count()

    def publish(self, subject: str, data: bytes) -> None:
        if not subject.startswith(_INBOX):
            self._deliver(Packet(subject, data, "", {}))
        elif (inbox := self._inboxes.get(subject)) and not inbox.done():
            inbox.set_result(data)

    async def request(self, subject: str, data: bytes, headers: Mapping[str, str], timeout: float) -> bytes:
        reply_to = f"{_INBOX}{next(self._counter)}"
        inbox = self._inboxes[reply_to] = asyncio.Future[bytes]()
        try:
            if not self._deliver(Packet(subject, data, reply_to, headers)):
                raise NoResponder
            async with asyncio.timeout(timeout):
                return await inbox
        finally:
            del self._inboxes[reply_to]

    async def subscribe(self, pattern: str, receiver: Receiver, queue: str) -> _Listener:
        if "*" in pattern[:-1] or ">" in pattern:
            raise ValueError(f"only a last token may be a wildcard: {pattern}")
        listener = _Listener(self, pattern, receiver, queue)
        self._listeners.setdefault(pattern, []).append(listener)
        return listener

    def remove(self, listener: _Listener) -> None:
        remaining = [other for other in self._listeners.pop(listener.pattern, ()) if other is not listener]
        if remaining:
            self._listeners[listener.pattern] = remaining

    async def close(self) -> None:
        self._listeners.clear()

    def _deliver(self, packet: Packet) -> bool:
        chosen = list(self._choose(packet.subject))
        for listener in chosen:
            listener.receiver(packet)
        return bool(chosen)

    def _choose(self, subject: str) -> Iterator[_Listener]:
        groups: dict[str, list[_Listener]] = {}
        for pattern in (subject, subject.rpartition(".")[0] + ".*"):
            for listener in self._listeners.get(pattern, ()):
                if listener.queue:
                    groups.setdefault(listener.queue, []).append(listener)
                else:
                    yield listener
        for members in groups.values():
            yield members[0]
            # Moving the chosen member to the back shares the work evenly.
            peers = self._listeners[members[0].pattern]
            peers.append(peers.pop(peers.index(members[0])))
