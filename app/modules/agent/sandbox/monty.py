"""Runs the model's Python in Monty. The code is synchronous; the host awaits each function that it calls."""

import ast
import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from typing import Any

from pydantic_monty import (
    AsyncFunctionSnapshot,
    AsyncMonty,
    AsyncNameLookupSnapshot,
    CollectString,
    ExternalResult,
    MontyComplete,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
    ResourceLimits,
)

from app.contracts.base import Json, JsonObject
from app.contracts.errors import Refusal, is_outage
from app.modules.agent.outages import patiently
from app.modules.agent.sandbox.plain_values import TooLarge, plain
from app.modules.agent.settings import AgentSettings

HostFunction = Callable[[str, list[Json], JsonObject], Awaitable[Json]]

_MAX_HOST_CALLS = 2000
_MAX_HOST_ROWS = 50_000
_MAX_ARGUMENT_BYTES = 16 * 1024
_MAX_ERROR_CHARS = 600


class CodeFailed(Exception):
    """Its message is for the model."""

    def __init__(self, message: str, refusal: Refusal | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal
        """Of the function whose error the code did not catch."""


class Sandbox:
    def __init__(self, pool: AsyncMonty, tuning: AgentSettings) -> None:
        self._pool = pool
        self._tuning = tuning
        self._limits = ResourceLimits(
            max_memory=tuning.sandbox_memory_bytes,
            max_feed_duration_secs=tuning.sandbox_s,
            max_total_sleep_secs=0,
            max_suspensions=_MAX_HOST_CALLS,
        )

    async def run(self, code: str, host: HostFunction, functions: Collection[str]) -> Json:
        """The last expression, or else what was printed."""
        printed = CollectString(self._tuning.max_artifact_bytes)
        calls = _HostCalls(host, functions, self._tuning.sandbox_s)
        try:
            async with self._pool.checkout(limits=self._limits) as session:
                state = await session.feed_start(_ending_in_a_value(code), print_callback=printed)
                while not isinstance(state, MontyComplete):
                    state = await calls.resume(state)
                output = state.output
            return plain(printed.output.strip() or None if output is None else output, self._tuning.max_artifact_bytes)
        except (MontyRuntimeError, MontySyntaxError) as error:
            uncaught = calls.refusal if str(calls.refusal) == error.display("msg") else None
            raise CodeFailed(error.display("type-msg")[:_MAX_ERROR_CHARS], uncaught) from None
        except MontyCrashedError:
            raise CodeFailed("The code used more time or memory than the sandbox allows. Do less.") from None
        except (MontyError, TooLarge) as error:
            raise CodeFailed(str(error)[:_MAX_ERROR_CHARS]) from None


@contextlib.asynccontextmanager
async def open_sandbox(tuning: AgentSettings, workers: int) -> AsyncIterator[Sandbox]:
    """With a worker for each running request, slow code in one chat holds up no other."""
    async with AsyncMonty(max_processes=workers) as pool:
        yield Sandbox(pool, tuning)


class _HostCalls:
    """Monty's own clock stops while our functions work, so they are held to the same limit here."""

    def __init__(self, host: HostFunction, functions: Collection[str], seconds: float) -> None:
        self.refusal: Refusal | None = None
        self._host = host
        self._functions = functions
        self._seconds_left = seconds
        self._rows_left = _MAX_HOST_ROWS

    async def resume(self, state: Any) -> Any:
        if isinstance(state, AsyncNameLookupSnapshot):
            known = state.variable_name in self._functions
            return await (state.resume(value=_named_function(state.variable_name)) if known else state.resume())
        if not isinstance(state, AsyncFunctionSnapshot):
            raise CodeFailed("The functions are synchronous: call them without await.")
        if state.is_os_function:
            return await state.resume_not_handled()
        return await state.resume(await self._answer(state))

    async def _answer(self, state: AsyncFunctionSnapshot) -> ExternalResult:
        name = state.function_name
        if name not in self._functions:
            return {"exception": NameError(f"name {name!r} is not defined")}
        if self._seconds_left < 0 or self._rows_left < 0:
            raise CodeFailed("The code's look-ups took more time or data than allowed. Make fewer, with filters.")
        # A read may finish without ever waiting; other chats get a turn between the calls of a loop.
        await asyncio.sleep(0)
        try:
            args, kwargs = plain([state.args, state.kwargs], _MAX_ARGUMENT_BYTES)
            value = await patiently(lambda: self._timed(name, args, kwargs))
        except TooLarge as error:
            return {"exception": ValueError(f"{name}: {error}")}
        except Refusal as refusal:
            if is_outage(refusal):
                raise
            self.refusal = refusal
            return {"exception": ValueError(str(refusal))}
        self._rows_left -= len(value) if isinstance(value, list) else 1
        return {"return_value": value}

    async def _timed(self, name: str, args: list[Json], kwargs: JsonObject) -> Json:
        """Time lost to an outage is not the code's fault."""
        started, counts = time.monotonic(), True
        try:
            return await self._host(name, args, kwargs)
        except Refusal as refusal:
            counts = not is_outage(refusal)
            raise
        finally:
            self._seconds_left -= time.monotonic() - started if counts else 0


def _named_function(name: str) -> Callable[[], None]:
    """Lets code pass a function as a value. Monty keeps only its name, and asks us when it is called."""

    def function() -> None: ...

    function.__name__ = name
    return function


def _ending_in_a_value(code: str) -> str:
    """Models often end with `result = ...` and expect to be given it."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code
    match statements[-1:]:
        case [ast.Assign(targets=[ast.Name(id=name)])]:
            return f"{code}\n{name}"
    return code
