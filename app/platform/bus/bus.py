"""Typed calls and topics. Both transports carry the same JSON, so one process behaves as several do."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType

import structlog

from app.contracts.base import Message
from app.contracts.errors import BUSY, INTERNAL, TIMEOUT, TOO_LARGE, UNAVAILABLE, ErrorCode, Problem, Refusal
from app.contracts.subjects import Call, ReplyT, RequestT, Topic
from app.contracts.words import Phrase
from app.platform import tracing
from app.platform.bus.calls import Calls
from app.platform.bus.memory import MemoryTransport
from app.platform.bus.transport import MAX_PAYLOAD_BYTES, NoResponder, Packet, Subscription, Transport
from app.platform.phrases import INTERNAL_ERROR, SHUTTING_DOWN
from app.platform.tasks import Tasks

log = structlog.get_logger()

CALL_TIMEOUT_S = 10.0
MAX_CALLS_IN_PROGRESS = 4096
# NATS counts headers towards its payload limit.
_HEADER_ALLOWANCE_BYTES = 1024
_REFUSED = b'{"refused":'

NO_RESPONDER = Phrase(
    "platform.no_responder",
    "Nothing answers on {subject}. Try again; if it lasts, check that every module is running.",
    "Часть сервера не отвечает ({subject}). Повторите попытку; если не поможет, проверьте, все ли модули запущены.",
)
NO_ANSWER = Phrase(
    "platform.no_answer",
    "No answer on {subject} within {seconds} s. Try again.",
    "Часть сервера ({subject}) не ответила за {seconds} с. Повторите попытку.",
)
OVERLOADED = Phrase(
    "platform.overloaded",
    "The server has too much to do. Try again in a moment.",
    "Сервер перегружен. Повторите попытку чуть позже.",
)
MESSAGE_TOO_LARGE = Phrase(
    "platform.message_too_large",
    "{size:,} bytes is more than the 1 MiB a message holds. Ask for less.",
    "В сообщение помещается 1 МиБ, а здесь {size:,} байт. Запросите меньше данных.",
)

incoming_headers: ContextVar[Mapping[str, str]] = ContextVar("incoming_headers", default=MappingProxyType({}))
"""The headers of the call that the current handler is answering."""


@dataclass(frozen=True)
class _Subscriptions:
    parts: list[Subscription]

    async def unsubscribe(self) -> None:
        for part in self.parts:
            await part.unsubscribe()


class Bus:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._handlers = Tasks()
        self._calls = Calls(transport)

    @property
    def connected(self) -> bool:
        return self._transport.connected

    async def call(
        self,
        subject: Call[RequestT, ReplyT],
        request: RequestT,
        *,
        timeout: float = CALL_TIMEOUT_S,
        headers: Mapping[str, str] | None = None,
    ) -> ReplyT:
        """Raises the handler's Refusal, or one with UNAVAILABLE, TIMEOUT or TOO_LARGE.

        Once this has returned or been cancelled, the handler can no longer write to the database.
        """
        name, began = subject.pattern, time.monotonic()
        try:
            data = await self._calls.make(name, _encode(request), tracing.outgoing(headers), timeout)
        except NoResponder:
            raise Refusal(UNAVAILABLE, NO_RESPONDER(subject=name)) from None
        except TimeoutError:
            raise Refusal(TIMEOUT, NO_ANSWER(subject=name, seconds=round(time.monotonic() - began))) from None
        if data.startswith(_REFUSED):
            raise _decode_refusal(data)
        return subject.reply.model_validate_json(data)

    async def serve(
        self, subject: Call[RequestT, ReplyT], handler: Callable[[RequestT], Awaitable[ReplyT]]
    ) -> Subscription:
        """Replicas share the subject. Each request runs in a task of its own."""

        async def answer(packet: Packet, replies: Transport) -> None:
            incoming_headers.set(packet.headers)
            try:
                if len(self._handlers) > MAX_CALLS_IN_PROGRESS:
                    raise Refusal(BUSY, OVERLOADED())
                async with self._calls.answering(packet.headers):
                    with tracing.incoming(subject.pattern, packet.headers):
                        data = _encode(await handler(subject.request.model_validate_json(packet.data)))
            except Refusal as refusal:
                data = _encode_refusal(refusal)
            except asyncio.CancelledError:
                # Tells the caller at once, so that it can try another replica.
                leaving = Refusal(UNAVAILABLE, SHUTTING_DOWN())
                replies.publish(packet.reply_to, _encode_refusal(leaving))
                raise
            except Exception:
                log.exception("handler failed", subject=subject.pattern)
                data = _encode_refusal(Refusal(INTERNAL, INTERNAL_ERROR()))
            replies.publish(packet.reply_to, data)

        def receive(replies: Transport, packet: Packet) -> None:
            self._handlers.spawn(answer(packet, replies))

        return _Subscriptions(
            [await way.subscribe(subject.pattern, partial(receive, way), "replicas") for way in self._calls.ways]
        )

    async def publish(self, topic: Topic[RequestT], message: RequestT) -> None:
        self.publish_now(topic, message)

    def publish_now(self, topic: Topic[RequestT], message: RequestT) -> None:
        """Keeps its place in the order of this process's messages, and never waits."""
        self._transport.publish(topic.pattern, _encode(message))

    async def subscribe(
        self, topic: Topic[RequestT], listener: Callable[[RequestT], object], *, queue: str = ""
    ) -> Subscription:
        """`listener` runs on the delivery path: it hands work over and never waits."""
        return await self.subscribe_bytes(
            topic.pattern, lambda _, data: listener(topic.message.model_validate_json(data)), queue=queue
        )

    async def publish_bytes(self, subject: str, data: bytes) -> None:
        self._transport.publish(subject, _within_limit(data))

    async def subscribe_bytes(
        self, pattern: str, listener: Callable[[str, bytes], object], *, queue: str = ""
    ) -> Subscription:
        def receive(packet: Packet) -> None:
            try:
                listener(packet.subject, packet.data)
            except Exception:
                log.exception("listener failed", subject=pattern)

        return await self._transport.subscribe(pattern, receive, queue)

    async def open(self) -> None:
        await self._calls.open()

    async def close(self) -> None:
        await self._handlers.close()
        await self._calls.close()
        await self._transport.close()


@asynccontextmanager
async def open_bus(nats_url: str | None = None) -> AsyncIterator[Bus]:
    if nats_url:
        from app.platform.bus.nats import NatsTransport

        bus = Bus(await NatsTransport.connect(nats_url))
    else:
        bus = Bus(MemoryTransport())
    try:
        await bus.open()
        yield bus
    finally:
        await bus.close()


def _encode(message: Message) -> bytes:
    return _within_limit(message.__pydantic_serializer__.to_json(message))


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_PAYLOAD_BYTES - _HEADER_ALLOWANCE_BYTES:
        raise Refusal(TOO_LARGE, MESSAGE_TOO_LARGE(size=len(data)))
    return data


def _encode_refusal(refusal: Refusal) -> bytes:
    problems = [problem.model_dump() for problem in refusal.problems]
    body = {"refused": refusal.code.http_status, "problems": problems, "extra": refusal.extra}
    return json.dumps(body, ensure_ascii=False).encode()


def _decode_refusal(data: bytes) -> Refusal:
    body = json.loads(data)
    first, *more = (Problem(**problem) for problem in body["problems"])
    message = first.said() if first.message_ru else first.message
    code = ErrorCode(first.code, body["refused"])
    return Refusal(code, message, more=more, extra=body["extra"], details=first.details)
