"""Tasks as a node sees them: taking one, keeping it alive, and ending it.

A task goes from `queued` to `running` once and then belongs to one agent process. Nothing puts it back in the queue.
If the answer that carried it was lost, that same process, which knows that it never ran it, is told again.
"""

import structlog
from prometheus_client import Counter
from sqlalchemy import func, select, update

from app.contracts.errors import Refusal
from app.contracts.ops import OUTCOME_UNKNOWN, UNKNOWN_TASK, Assignment, Poll, StackOffer, TaskBody, TaskResult
from app.modules.ops import strings
from app.modules.ops.board import UNFINISHED, failure
from app.modules.ops.nodes import NodeRegistry, Target
from app.modules.ops.tables import tasks
from app.modules.ops.variables import is_secret, recent_versions, values_at
from app.modules.ops.vault import Vault
from app.platform.database.engine import Database

log = structlog.get_logger()
RESULTS = Counter("chat_agent_ops_results", "Task results that nodes reported", ["action", "state"])


class Dispatcher:
    def __init__(self, database: Database, nodes: NodeRegistry, vault: Vault) -> None:
        self._database = database
        self._nodes = nodes
        self._vault = vault

    async def poll(self, node: str, poll: Poll) -> Assignment | None:
        await self._nodes.check_in(node, poll)
        for held in poll.held:
            await self._database.run(
                update(tasks)
                .where(tasks.c.task_id == held.task_id, tasks.c.node == node, tasks.c.state == "running")
                .values(heard_at=func.now(), output=func.coalesce(held.output, tasks.c.output))
            )
        return await self._assign(node, poll) if poll.accepting else None

    async def finish(self, node: str, result: TaskResult) -> None:
        """The first result counts, also when it comes after the task was given up as unknown."""
        given_to_node = (tasks.c.task_id == result.task_id, tasks.c.node == node, tasks.c.started_at.is_not(None))
        ending = (
            failure(result.error.code, result.error.message)
            if result.error
            else {"state": "completed", "error_code": None, "error_message": None, "finished_at": func.now()}
        )
        row = await self._database.first(
            update(tasks)
            .where(*given_to_node, UNFINISHED | (tasks.c.error_code == OUTCOME_UNKNOWN))
            .values(**ending, output=func.coalesce(result.output, tasks.c.output))
            .returning(tasks.c.action, tasks.c.state)
        )
        if row is not None:
            RESULTS.labels(row.action, row.state).inc()
            log.info("ops task ended", task_id=result.task_id, node=node, action=row.action, state=row.state)
        elif await self._database.first(select(tasks.c.task_id).where(*given_to_node)) is None:
            raise Refusal(UNKNOWN_TASK, strings.NEVER_GIVEN(node=node, task=result.task_id))

    async def _assign(self, node: str, poll: Poll) -> Assignment | None:
        offers: dict[str, StackOffer] = {stack.name: stack for stack in poll.stacks}
        never_arrived = (tasks.c.instance_id == poll.instance_id) & tasks.c.task_id.not_in(
            [held.task_id for held in poll.held]
        )
        oldest = (
            select(tasks.c.task_id)
            .where(tasks.c.node == node, UNFINISHED, tasks.c.stack.in_(offers))
            .where((tasks.c.state == "queued") | never_arrived)
            .order_by(tasks.c.position)
            .limit(1)
            .with_for_update(skip_locked=True)
            .scalar_subquery()
        )
        claim = (
            update(tasks)
            .where(tasks.c.task_id == oldest)
            .values(state="running", instance_id=poll.instance_id, started_at=func.now(), heard_at=func.now())
            .returning(tasks)
        )
        async with self._database.transaction() as connection:
            if (task := (await connection.execute(claim)).first()) is None:
                return None
            target = Target(node, online=True, stack=offers[task.stack])
            values = await values_at(connection, self._vault, target, task.variables_version)
            recent = [self._vault.open(row.content) for row in await recent_versions(connection, target)]
        request = TaskBody.model_validate(task.request)
        restores = task.action == "release" and request.restore_on_failure and task.previous_version != task.version
        return Assignment(
            **request.model_dump(include={"task_id", "stack", "action", "service", "lines"}),
            version=task.version,
            fallback_version=task.previous_version if restores else None,
            variables={name: value for name, value in values.items() if target.stack.allows_variable(name)},
            secret_values=sorted(
                {value for old in (values, *recent) for name, value in old.items() if is_secret(name, target.stack)}
            ),
        )
