"""The transport of a deployment split over several processes."""

import asyncio
import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import structlog
from nats import errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from app.platform.bus.transport import NoResponder, Packet, Receiver
from app.platform.errors import StartupError
from app.platform.tasks import Tasks

log = structlog.get_logger()
CONNECT_TIMEOUT_S = 10
_CLOSE_S = 2
_MAX_UNSENT = 20_000


@dataclass
class _Listener:
    subscription: Subscription

    async def unsubscribe(self) -> None:
        with contextlib.suppress(errors.Error):
            await self.subscription.unsubscribe()


class NatsTransport:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._waiting: set[asyncio.Timeout] = set()
        self._unsent: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(_MAX_UNSENT)
        self._tasks = Tasks()

    @classmethod
    async def connect(cls, url: str) -> Self:
        async def report(error: Exception) -> None:
            log.warning("NATS connection problem", error=repr(error))

        client = Client()
        transport = cls(client)
        try:
            async with asyncio.timeout(CONNECT_TIMEOUT_S):
                await client.connect(
                    url.split(","),
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=0.25,  # type: ignore[arg-type]
                    ping_interval=4,
                    error_cb=report,
                    disconnected_cb=transport._abandon_requests,
                )
        except (TimeoutError, errors.Error) as error:
            raise StartupError("Cannot reach the NATS server. Check CHAT_AGENT_NATS_URL.") from error
        transport._tasks.spawn(transport._send_in_order())
        return transport

    async def _abandon_requests(self) -> None:
        """Their answers may have been lost with the connection, so they must not wait out a long timeout."""
        while self._waiting:
            self._waiting.pop().reschedule(0)

    @property
    def connected(self) -> bool:
        return self._client.is_connected

    def publish(self, subject: str, data: bytes) -> None:
        # Delivery is at most once: a long outage drops signals instead of failing their senders.
        with contextlib.suppress(asyncio.QueueFull):
            self._unsent.put_nowait((subject, data))

    async def _send_in_order(self) -> None:
        while True:
            subject, data = await self._unsent.get()
            with contextlib.suppress(errors.Error):
                await self._client.publish(subject, data)
            self._unsent.task_done()

    async def request(self, subject: str, data: bytes, headers: Mapping[str, str], timeout: float) -> bytes:
        if not self.connected:
            raise NoResponder
        connection = asyncio.timeout(None)
        try:
            async with connection:
                self._waiting.add(connection)
                return (await self._client.request(subject, data, timeout, headers=dict(headers) or None)).data
        except (errors.NoRespondersError, errors.OutboundBufferLimitError, errors.ConnectionClosedError) as error:
            raise NoResponder from error
        except TimeoutError as error:
            if connection.expired():
                raise NoResponder from error
            raise
        finally:
            self._waiting.discard(connection)

    async def subscribe(self, pattern: str, receiver: Receiver, queue: str) -> _Listener:
        async def receive(message: Msg) -> None:
            receiver(Packet(message.subject, message.data, message.reply, message.headers or {}))

        subscription = await self._client.subscribe(pattern, queue, receive)
        if self.connected:
            # After the round trip, whatever another process publishes is heard.
            with contextlib.suppress(errors.Error):
                await self._client.flush(2)
        return _Listener(subscription)

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._unsent.join(), _CLOSE_S)
        await self._tasks.close()
        with contextlib.suppress(errors.Error, OSError):
            await asyncio.wait_for(self._client.close(), _CLOSE_S)
