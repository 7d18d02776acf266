"""One task on one stack. The server's word is checked against the node's file before anything runs."""

import asyncio
import os
import shlex
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from app.contracts.errors import Refusal
from app.contracts.ops import NOT_STARTED, READ_ONLY_ACTIONS, ROLLOUT_ACTIONS, Assignment
from app.node.config import PLACEHOLDER, NodeConfig, uses
from app.node.drivers import Command, Step
from app.node.files import replace_file, try_lock, unlock
from app.node.health import PROBE_TIMEOUT_S, probe_urls, wait_until_healthy
from app.node.journal import Journal
from app.node.runner import TaskFailed, run_command
from app.node.transcript import Transcript

LOCK_CHECK_S = 0.2
_CHECKED_AFTERWARDS = ("deploy", "restart", "update_front", *ROLLOUT_ACTIONS)


class Job:
    def __init__(self, config: NodeConfig, assignment: Assignment, journal: Journal, transcript: Transcript) -> None:
        if assignment.stack not in config.stacks:
            raise TaskFailed(NOT_STARTED, f"The node's file has no stack `{assignment.stack}`. Nothing ran.")
        self._stack = config.stacks[assignment.stack]
        self._task = assignment
        self._node_secrets = config.server.secrets
        self._lock_path = journal.stack_lock_path(assignment.stack)
        self._transcript = transcript
        self._inherited_files: list[int] = []

    async def run(self) -> None:
        self._require_allowed()
        action = self._task.action
        if action in READ_ONLY_ACTIONS:
            await self._run_steps(self._stack.steps_of(action), self._task.version)
            if action == "status" and self._stack.has_health_check:
                await self._note_health()
        else:
            async with self._alone_on_the_stack():
                await self._mutate()

    def _require_allowed(self) -> None:
        task = self._task
        offer = self._stack.offer(task.stack)
        try:
            offer.require(task.action, task.service)
            for name in task.variables:
                offer.require_variable(name)
        except Refusal as refusal:
            raise TaskFailed(NOT_STARTED, f"{refusal} Nothing ran.") from None
        commands = [command for step in self._stack.steps_of(task.action) for command in self._stack.steps[step]]
        if task.service and not any(uses(command, "service") for command in commands):
            raise TaskFailed(NOT_STARTED, f"Here `{task.action}` acts on the whole stack. Leave out the service.")
        if task.version is None and any(uses(command, "version") for command in commands):
            raise TaskFailed(NOT_STARTED, "The stack has no version yet. Release one, or set `initial_version`.")

    @asynccontextmanager
    async def _alone_on_the_stack(self) -> AsyncIterator[None]:
        """Commands inherit the lock, so one that outlives a killed agent still holds off the next mutation."""
        deadline = time.monotonic() + self._stack.timeout_sec
        with self._lock_path.open("ab") as lock:
            if not try_lock(lock):
                self._transcript.note(f"# waiting for an earlier command that still holds {self._lock_path}")
                while not try_lock(lock):
                    if time.monotonic() > deadline:
                        raise TaskFailed(
                            NOT_STARTED,
                            f"An earlier command still holds {self._lock_path}, so nothing ran. "
                            "Stop it; if it is a service that should keep running, delete that file.",
                        )
                    await asyncio.sleep(LOCK_CHECK_S)
            self._inherited_files = [lock.fileno()]
            try:
                yield
            finally:
                unlock(lock)

    async def _mutate(self) -> None:
        version, fallback = self._task.version, self._task.fallback_version
        *preparation, change = self._stack.steps_of(self._task.action)
        await self._run_steps(preparation, version)
        try:
            await self._apply(change, version)
        except TaskFailed as failure:
            if self._task.action != "release" or fallback is None:
                raise
            self._transcript.note(f"# {version} failed, so {fallback} goes back: {failure}")
            try:
                await self._apply(change, fallback)
            except TaskFailed as second:
                raise TaskFailed(
                    "restore_failed", f"Version {version} failed: {failure} So did going back to {fallback}: {second}"
                ) from None
            raise TaskFailed(
                "rolled_back", f"Version {version} failed: {failure} Version {fallback} is back and healthy."
            ) from None

    async def _apply(self, step: Step, version: str | None) -> None:
        if step == "deploy" and self._stack.env_file:
            lines = (f"{name}={shlex.quote(value)}\n" for name, value in self._variables(version).items())
            await asyncio.to_thread(replace_file, self._stack.env_file, "".join(lines))
        await self._run_steps([step], version)
        if self._task.action in _CHECKED_AFTERWARDS and self._stack.has_health_check:
            self._transcript.note("# waiting for the health check")
            await wait_until_healthy(self._stack, lambda: self._probe(version))
            self._transcript.note("# healthy")

    async def _note_health(self) -> None:
        try:
            await self._probe(self._task.version)
            self._transcript.note("# healthy")
        except TaskFailed as failure:
            self._transcript.note(f"# not healthy: {failure}")

    async def _probe(self, version: str | None) -> None:
        await probe_urls(self._stack)
        for command in self._commands("health", version):
            await self._run(command, version, PROBE_TIMEOUT_S)

    async def _run_steps(self, steps: list[Step], version: str | None) -> None:
        for step in steps:
            for command in self._commands(step, version):
                self._transcript.note(f"$ {shlex.join(self._transcript.mask(argument) for argument in command)}")
                await self._run(command, version, self._stack.timeout_sec)

    async def _run(self, command: Command, version: str | None, timeout_s: float) -> None:
        inherited = {name: value for name, value in os.environ.items() if value not in self._node_secrets}
        await run_command(
            command,
            directory=self._stack.directory,
            environment=inherited | self._variables(version),
            transcript=self._transcript,
            timeout_s=timeout_s,
            inherited_files=self._inherited_files,
        )

    def _variables(self, version: str | None) -> dict[str, str]:
        return self._task.variables | ({self._stack.version_variable: version} if version else {})

    def _commands(self, step: Step, version: str | None) -> list[Command]:
        """A command with `{service}` runs for the service that was named, or once for each."""
        now = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
        values = {"version": version or "", "lines": str(self._task.lines), "time": now}
        services = [self._task.service] if self._task.service else self._stack.services
        return [
            _filled(command, values | {"service": service})
            for command in self._stack.steps.get(step, [])
            for service in (services if uses(command, "service") else [""])
        ]


def _filled(command: Command, values: dict[str, str]) -> Command:
    return [PLACEHOLDER.sub(lambda placeholder: values[placeholder[1]], argument) for argument in command]
