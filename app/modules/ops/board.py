"""Tasks as an admin sees them: accepting, reading and cancelling."""

from typing import Any, TypeVar

import structlog
from sqlalchemy import ColumnElement, Row, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.contracts.base import storable
from app.contracts.errors import BUSY, CONFLICT, Problem, Refusal
from app.contracts.ops import (
    NODE_OFFLINE,
    NOT_STARTED,
    READ_ONLY_ACTIONS,
    ROLLOUT_ACTIONS,
    STACK_BUSY,
    UNKNOWN_TASK,
    Releases,
    Task,
    TaskBody,
    TaskList,
    TaskState,
    TaskSummary,
)
from app.modules.ops import strings
from app.modules.ops.nodes import NodeRegistry, Target
from app.modules.ops.releases import ReleaseState, release_state
from app.modules.ops.tables import tasks
from app.modules.ops.variables import latest_version
from app.platform.database.engine import Database

log = structlog.get_logger()
TaskT = TypeVar("TaskT", bound=TaskSummary)

LISTED_RELEASES = 50
UNFINISHED = tasks.c.finished_at.is_(None)
_SUMMARIES = select(*(column for column in tasks.c if column.name != "output")).order_by(tasks.c.position.desc())


def failure(code: str, message: str) -> dict[str, Any]:
    """The column values that end a task as failed."""
    return {"state": "failed", "error_code": code, "error_message": message, "finished_at": func.now()}


class TaskBoard:
    def __init__(self, database: Database, nodes: NodeRegistry, max_waiting: int) -> None:
        self._database = database
        self._nodes = nodes
        self._max_waiting = max_waiting

    async def submit(self, body: TaskBody, asked_by: str) -> Task:
        async with self._database.transaction() as connection:
            target = await self._nodes.lock(connection, body.node, body.stack)
            stored = select(tasks).where(tasks.c.task_id == body.task_id)
            if (await connection.execute(stored)).first() is None:
                await self._accept(connection, target, body, asked_by)
            row = (await connection.execute(stored)).one()
        if row.request != body.model_dump():
            raise Refusal(CONFLICT, strings.ID_IS_TAKEN(task=body.task_id))
        return _shown(row, Task)

    async def get(self, task_id: str) -> Task:
        row = await self._database.first(select(tasks).where(tasks.c.task_id == task_id))
        if row is None:
            raise Refusal(UNKNOWN_TASK, strings.NO_SUCH_TASK(task=task_id))
        return _shown(row, Task)

    async def cancel(self, task_id: str, asked_by: str) -> Task:
        await self._database.run(
            update(tasks)
            .where(tasks.c.task_id == task_id, tasks.c.state == "queued")
            .values(**failure(NOT_STARTED, str(strings.CANCELLED(who=asked_by))), cancelled_by=asked_by)
        )
        task = await self.get(task_id)
        if task.state == "running":
            raise Refusal(CONFLICT, strings.HAS_STARTED())
        return task

    async def latest(self, *, node: str | None, stack: str | None, state: TaskState | None, limit: int) -> TaskList:
        wanted = {"node": node, "stack": stack, "state": state}
        matching = [tasks.c[name] == storable(value) for name, value in wanted.items() if value is not None]
        async with self._database.transaction() as connection:
            if node is not None:
                await self._nodes.require(connection, node, stack)
            return TaskList(tasks=await _summaries(connection, matching, limit))

    async def releases(self, node: str, stack: str) -> Releases:
        matching = [tasks.c.node == node, tasks.c.stack == stack, tasks.c.action.in_(ROLLOUT_ACTIONS)]
        async with self._database.transaction() as connection:
            target = await self._nodes.lock(connection, node, stack)
            state = await release_state(connection, target.node, target.stack)
            rollouts = await _summaries(connection, matching, LISTED_RELEASES)
        return Releases(current=state.current, rollback_to=state.rollback_to, releases=rollouts)

    async def _accept(self, connection: AsyncConnection, target: Target, body: TaskBody, asked_by: str) -> None:
        target.stack.require(body.action, body.service)
        mutation = body.action not in READ_ONLY_ACTIONS
        await self._require_room(connection, target, mutation=mutation)
        # Read only now: with no mutation under way, no rollout can end and change the answer.
        state = await release_state(connection, target.node, target.stack)
        await connection.execute(
            insert(tasks)
            .values(
                **body.model_dump(include={"task_id", "node", "stack", "action", "service"}),
                mutation=mutation,
                request=body.model_dump(),
                version=_version_for(body, state),
                previous_version=state.current,
                variables_version=await latest_version(connection, target),
                asked_by=asked_by,
            )
            .on_conflict_do_nothing(index_elements=[tasks.c.task_id])
        )
        log.info("ops task accepted", task_id=body.task_id, node=body.node, stack=body.stack, action=body.action)

    async def _require_room(self, connection: AsyncConnection, target: Target, *, mutation: bool) -> None:
        if not target.online:
            raise Refusal(NODE_OFFLINE, strings.NODE_IS_OFFLINE(node=target.node))
        unfinished = (await connection.execute(_SUMMARIES.where(tasks.c.node == target.node, UNFINISHED))).all()
        for other in unfinished:
            if mutation and other.mutation and other.stack == target.stack.name:
                busy = strings.STACK_IS_BUSY(
                    stack=other.stack, action=other.action, task=other.task_id, who=other.asked_by
                )
                raise Refusal(STACK_BUSY, busy)
        if sum(other.state == "queued" for other in unfinished) >= self._max_waiting:
            raise Refusal(BUSY, strings.TOO_MANY_WAITING(count=self._max_waiting, node=target.node))


def _version_for(body: TaskBody, state: ReleaseState) -> str | None:
    if body.version is not None:
        return body.version
    if body.action != "rollback":
        return state.current
    if state.rollback_to is None:
        raise Refusal(CONFLICT, strings.NO_EARLIER_RELEASE(stack=body.stack))
    return state.rollback_to


async def _summaries(connection: AsyncConnection, matching: list[ColumnElement[bool]], limit: int) -> list[TaskSummary]:
    return [_shown(row, TaskSummary) for row in await connection.execute(_SUMMARIES.where(*matching).limit(limit))]


def _shown(row: Row[Any], shape: type[TaskT]) -> TaskT:
    return shape.model_validate({**row._mapping, "error": _error(row)})


def _error(row: Row[Any]) -> Problem | None:
    if row.error_code is None:
        return None
    if row.cancelled_by is not None:
        return Problem(code=row.error_code, message=strings.CANCELLED(who=row.cancelled_by))
    phrase = strings.FAILURES.get(row.error_code, strings.OTHER_FAILURE)
    return Problem(code=row.error_code, message=phrase(said=row.error_message))
