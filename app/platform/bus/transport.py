"""The part of NATS that the bus needs: bytes on subjects, delivered at most once and in order per sender."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

MAX_PAYLOAD_BYTES = 1024 * 1024


class Packet(NamedTuple):
    subject: str
    data: bytes
    reply_to: str
    headers: Mapping[str, str]


Receiver = Callable[[Packet], None]


class NoResponder(Exception):
    pass


class Subscription(Protocol):
    async def unsubscribe(self) -> None: ...


class Transport(Protocol):
    @property
    def connected(self) -> bool: ...

    def publish(self, subject: str, data: bytes) -> None: ...

    async def request(self, subject: str, data: bytes, headers: Mapping[str, str], timeout: float) -> bytes:
        """Raises NoResponder or TimeoutError."""

    async def subscribe(self, pattern: str, receiver: Receiver, queue: str) -> Subscription: ...

    async def close(self) -> None: ...
