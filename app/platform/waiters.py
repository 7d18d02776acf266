"""Who waits for the work in hand. A call that its caller gave up on never overwrites a later one.

A write takes its locks, then asks whether the caller still waits, and only then commits. The question goes up the
chain of bus calls to the HTTP client. If the answer is yes, whatever that client sends next queues behind those locks,
so the order holds even when this process is frozen before the commit. No clocks are compared.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass

from app.contracts.errors import TIMEOUT, Refusal
from app.contracts.words import Phrase

GIVEN_UP = Phrase(
    "platform.given_up",
    "The change was held up for too long, so it was not saved. Try again.",
    "Изменение слишком долго ждало своей очереди и не сохранено. Повторите попытку.",
)


@dataclass
class Waiter:
    waits: Callable[[], Awaitable[bool]]
    strict: bool
    """Even a lone statement gets a transaction to be confirmed in. Otherwise the question comes just before it."""
    answered: bool = False

    async def confirm(self) -> None:
        if not await self.waits():
            raise Refusal(TIMEOUT, GIVEN_UP())


_current: ContextVar[Waiter | None] = ContextVar("waiter", default=None)


def current_waiter() -> Waiter | None:
    waiter = _current.get()
    return None if waiter is None or waiter.answered else waiter


@contextmanager
def working_for(waiter: Waiter | None) -> Iterator[None]:
    token = _current.set(waiter)
    try:
        yield
    finally:
        _current.reset(token)
        if waiter:
            waiter.answered = True


def unawaited_context() -> Context:
    """For background work, which goes on whether or not the call that started it is still wanted."""
    context = copy_context()
    context.run(_current.set, None)
    return context
