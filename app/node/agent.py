"""Asks the server for tasks, runs them and reports. It opens no port.

Polls go out one at a time, and each lists every task that this process holds. That is what lets the server repeat an
assignment whose answer was lost without anything running twice.
"""

import asyncio
import contextlib
import logging
from importlib.metadata import version

from app.client.api import ApiClient, Unreachable
from app.client.config import ConfigError
from app.contracts.base import Ack, new_id
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.ops import (
    MAX_FAILURE_CHARS,
    MAX_TASKS_AT_ONCE,
    NOT_STARTED,
    UNKNOWN_TASK,
    Assignment,
    HeldTask,
    Poll,
    PollAnswer,
    TaskFailure,
    TaskResult,
)
from app.node.config import NodeConfig
from app.node.job import Job
from app.node.journal import Journal
from app.node.runner import TaskFailed
from app.node.transcript import Transcript

log = logging.getLogger(__name__)


class NodeAgent:
    def __init__(self, config: NodeConfig, api: ApiClient, journal: Journal) -> None:
        self._config = config
        self._api = api
        self._journal = journal
        self._instance_id = new_id()
        self._version = version("chat-agent")
        self._running: dict[str, Transcript] = {}
        self._results = {result.task_id: result for result in journal.unreported()}
        self._wake = asyncio.Event()
        self._stopping = False
        self._has_connected = False
        self._trouble: str | None = None

    def stop(self) -> None:
        """Takes no new task, and lets `run` return once the running ones have ended."""
        log.info("stopping after %d running tasks", len(self._running))
        self._stopping = True
        self._wake.set()

    async def run(self) -> None:
        refused = None
        async with asyncio.TaskGroup() as jobs:
            while True:
                self._wake.clear()
                last_round = self._stopping and not self._running
                try:
                    assignment = await self._exchange()
                except (Refusal, Unreachable) as error:
                    assignment = None
                    refused = self._note_trouble(error)
                if last_round or refused:
                    break
                if assignment and (transcript := await self._take(assignment)):
                    jobs.create_task(self._work(assignment, transcript))
                    continue
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), self._config.poll_sec)
        if refused:
            raise ConfigError(refused)

    async def _exchange(self) -> Assignment | None:
        for result in list(self._results.values()):
            await self._report(result)
        running = [HeldTask(task_id=key, output=text.tail(whole_lines=True)) for key, text in self._running.items()]
        held = [*running, *(HeldTask(task_id=task_id) for task_id in self._results)]
        poll = Poll(
            instance_id=self._instance_id,
            agent_version=self._version,
            stacks=[stack.offer(name) for name, stack in self._config.stacks.items()],
            held=held,
            accepting=not self._stopping and len(held) < MAX_TASKS_AT_ONCE,
        )
        assignment = (await self._api.send("POST", "/ops/node/poll", PollAnswer, poll)).assignment
        if self._trouble or not self._has_connected:
            log.info("connected to %s", self._api.url)
        self._trouble, self._has_connected = None, True
        return assignment if poll.accepting else None

    async def _report(self, result: TaskResult) -> None:
        try:
            await self._api.send("POST", "/ops/node/result", Ack, result)
        except Refusal as refusal:
            if refusal.code != UNKNOWN_TASK:
                raise
            log.warning("the server does not know task %s; its result is dropped", result.task_id)
        with contextlib.suppress(OSError):  # left on disk, it is only reported again at the next start
            await asyncio.to_thread(self._journal.forget, result.task_id)
        del self._results[result.task_id]

    def _note_trouble(self, error: Refusal | Unreachable) -> str | None:
        """Gives the reason to stop if the very first answer shows a wrong setup. Anything later may pass."""
        if isinstance(error, Refusal) and not self._has_connected:
            if error.code == NOT_FOUND:
                return str(error)
            if error.code.http_status in (401, 403):
                return f"{self._api.url} refused `server.key`: {error}"
        if str(error) != self._trouble:
            log.warning("%s Results are kept, and the agent keeps trying.", error)
        self._trouble = str(error)
        return None

    async def _take(self, assignment: Assignment) -> Transcript | None:
        task_id = assignment.task_id
        if task_id in self._running or task_id in self._results:
            return None
        try:
            await asyncio.to_thread(self._journal.begin, task_id)
            transcript = Transcript(self._journal.folder, [*assignment.secret_values, *self._config.server.secrets])
        except OSError as error:
            message = f"The node cannot write to its `state_dir` ({error.strerror}), so nothing ran."
            self._results[task_id] = TaskResult(task_id=task_id, error=TaskFailure(code=NOT_STARTED, message=message))
            return None
        self._running[task_id] = transcript
        return transcript

    async def _work(self, assignment: Assignment, transcript: Transcript) -> None:
        task_id = assignment.task_id
        log.info("task %s: %s on %s", task_id, assignment.action, assignment.stack)
        with contextlib.closing(transcript):
            failure = await self._attempt(assignment, transcript)
            result = TaskResult(task_id=task_id, error=failure, output=transcript.tail())
            try:
                await asyncio.to_thread(self._journal.record, result)
            except OSError as error:
                log.error("task %s: its result is kept in memory only: %s", task_id, error)
            self._results[task_id] = result
            del self._running[task_id]
        log.info("task %s: %s", task_id, failure.code if failure else "completed")
        self._wake.set()

    async def _attempt(self, assignment: Assignment, transcript: Transcript) -> TaskFailure | None:
        try:
            await Job(self._config, assignment, self._journal, transcript).run()
        except TaskFailed as failure:
            code, message = failure.code, str(failure)
        except Exception as error:
            log.exception("task %s broke", assignment.task_id)
            code, message = "node_error", f"The node could not go on: {error}"
        else:
            return None
        return TaskFailure(code=code, message=transcript.mask(message)[:MAX_FAILURE_CHARS])
