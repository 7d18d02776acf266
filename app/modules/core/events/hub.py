"""Hands each event to the sockets that should hear it. A replica hears only the users who have a socket on it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

import pydantic_core

from app.platform.bus import Bus, Subscription

Listener = Callable[[bytes], None]


class Hub:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._subscriptions: dict[str, asyncio.Task[Subscription]] = {}
        self._listeners: dict[str, dict[str | None, set[Listener]]] = {}
        """By subject, then by the chat that a socket is narrowed to."""

    @contextlib.asynccontextmanager
    async def listening(self, subject: str, session_id: str | None, listener: Listener) -> AsyncIterator[None]:
        """Whatever is published after the block has begun is heard."""
        if subject not in self._subscriptions:
            self._subscriptions[subject] = asyncio.create_task(self._bus.subscribe_bytes(subject, self.on_event))
        subscribing = self._subscriptions[subject]
        chats = self._listeners.setdefault(subject, {})
        chats.setdefault(session_id, set()).add(listener)
        try:
            await asyncio.shield(subscribing)
            yield
        finally:
            chats[session_id].discard(listener)
            if not chats[session_id]:
                del chats[session_id]
            if not chats:
                del self._listeners[subject], self._subscriptions[subject]
                await (await subscribing).unsubscribe()

    def on_event(self, subject: str, event: bytes) -> None:
        if not (chats := self._listeners.get(subject)):
            return
        narrowed = len(chats) > 1 or None not in chats
        session_id = _chat_of(event) if narrowed else None
        groups = [chats.get(None, ()), chats.get(session_id, ())] if session_id else chats.values()
        for listeners in groups:
            for listener in listeners:
                listener(event)

    def on_shared_event(self, _: str, event: bytes) -> None:
        for subject in self._listeners:
            self.on_event(subject, event)


def _chat_of(event: bytes) -> str | None:
    data = pydantic_core.from_json(event)["data"]
    session_id: str | None = data.get("trace", data).get("session_id")
    return session_id
