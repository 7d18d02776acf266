"""Takes requests from the queue and holds their leases while they run.

The bus only hurries things along: a worker that hears nothing still finds new work, and learns of a cancellation,
within a quarter of a lease.
"""

import asyncio
import contextlib
from dataclasses import dataclass, replace

import structlog

from app.contracts.agent import CANCEL, Cancellation
from app.contracts.base import Traced, new_id, now_ms
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.llm import Delta
from app.contracts.subjects import Call
from app.modules.agent import metrics
from app.modules.agent.announcing import announce_command, announce_status
from app.modules.agent.attempt import Attempt
from app.modules.agent.outages import patiently
from app.modules.agent.queue import Queue
from app.modules.agent.records import Draft, Request
from app.modules.agent.runner import Ending, Runner
from app.platform import tracing
from app.platform.runtime import Runtime
from app.platform.tasks import Tasks

log = structlog.get_logger()

GET_DRAFT = Call("chat.agent.draft.*", Traced, Draft)
"""By worker id."""

COMMAND_PLACES = 8


@dataclass(frozen=True)
class _Running:
    attempt: Attempt
    task: asyncio.Task[None]


class Worker:
    def __init__(self, runtime: Runtime, queue: Queue, runner: Runner) -> None:
        self.id = new_id()
        self._runtime = runtime
        self._queue = queue
        self._runner = runner
        self._running: dict[str, _Running] = {}
        self._attempts = Tasks()
        self._woken = asyncio.Event()
        self._claiming = asyncio.Lock()

    def wake(self) -> None:
        self._woken.set()

    async def take_work(self) -> None:
        """One round. If it fails, `keep_leases` soon wakes the next."""
        await self._woken.wait()
        self._woken.clear()
        async with self._claiming:
            await self._claim()

    async def keep_leases(self) -> None:
        self.wake()
        if running := dict(self._running):
            held = await self._queue.renew(self.id, running)
            for request_id, run in running.items():
                if (request_id, run.attempt.request.attempts) not in held and not run.attempt.over:
                    run.task.cancel()
        # After renewing, so that a database outage does not cost us our own requests.
        await self._queue.requeue_lapsed()

    async def drain(self) -> None:
        """Lets running requests finish for a while, then leaves the rest to the next worker."""
        async with self._claiming:
            await self._attempts.drain(self._runner.tuning.drain_s)
            await self._attempts.close()
            with contextlib.suppress(Refusal):
                await self._queue.hand_over(self.id)

    async def close(self) -> None:
        await self._attempts.close()

    def on_delta(self, delta: Delta) -> None:
        if (run := self._running.get(delta.request_id)) and (fragment := run.attempt.take(delta)):
            self._runtime.notify_now(run.attempt.request.user_id, "response_fragment", fragment)

    def on_cancel(self, cancellation: Cancellation) -> None:
        run = self._running.get(cancellation.request_id)
        if run and cancellation.attempt_id is None:
            run.task.cancel()

    async def draft(self, query: Traced) -> Draft:
        if run := self._running.get(query.request_id):
            return run.attempt.draft()
        raise Refusal(NOT_FOUND, "That request is not running here.")

    async def _claim(self) -> None:
        commands = sum(run.attempt.request.source == "command" for run in self._running.values())
        places = self._runtime.settings.active_request_limit - (len(self._running) - commands)
        if self._runtime.stopping.is_set():
            return
        for request in await self._queue.claim(self.id, max(places, 0), max(COMMAND_PLACES - commands, 0)):
            self._start(Attempt(self._runtime, request))

    def _start(self, attempt: Attempt) -> None:
        request_id = attempt.request.request_id
        if outlived := self._running.get(request_id):
            outlived.task.cancel()
        run = self._running[request_id] = _Running(attempt, self._attempts.spawn(self._run(attempt)))
        metrics.ACTIVE.inc()

        def leave(_: object) -> None:
            metrics.ACTIVE.dec()
            if self._running.get(request_id) is run:
                del self._running[request_id]
            self.wake()

        run.task.add_done_callback(leave)

    async def _run(self, attempt: Attempt) -> None:
        request = attempt.request
        with tracing.incoming("attempt", {"traceparent": request.inbound.traceparent}):
            metrics.QUEUE_WAIT.observe((now_ms() - request.inbound.ts_ms) / 1000)
            await announce_status(self._runtime, request)
            ending = None
            try:
                ending = await self._runner.run(attempt)
            finally:
                if ending is None or ending.status == "FAILED":
                    stop = Cancellation(**request.envelope(), attempt_id=attempt.id)
                    await self._runtime.bus.publish(CANCEL.to(request.request_id), stop)
            attempt.over = True
            await self._store(request, ending)

    async def _store(self, request: Request, ending: Ending) -> None:
        if not await patiently(lambda: self._queue.finish(request, *ending)):
            return
        seconds = (now_ms() - request.inbound.ts_ms) / 1000
        metrics.TURN.labels(ending.status).observe(seconds)
        errors = [error.code for error in ending.outcome.errors]
        log.info(
            "request finished", request_id=request.request_id, status=ending.status, seconds=seconds, errors=errors
        )
        if ending.status == "AWAITING_CONFIRMATION":
            # If this fails, whoever next reads the request does it.
            with contextlib.suppress(Refusal):
                await self._runner.proposals.sync(request.session_id)
            card = ending.outcome.client_events[-1]
            await announce_command(
                self._runtime, request, card, ending.outcome.attempt_id, ending.outcome.generation_id
            )
        await announce_status(self._runtime, replace(request, status=ending.status, outcome=ending.outcome))
