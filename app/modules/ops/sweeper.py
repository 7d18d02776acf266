"""Ends the tasks of silent nodes, and forgets what is old."""

import time
from datetime import timedelta

import structlog
from sqlalchemy import delete, func, select, update

from app.contracts.ops import NOT_STARTED, OUTCOME_UNKNOWN
from app.modules.ops.board import UNFINISHED, failure
from app.modules.ops.tables import nodes, tasks
from app.platform.database.engine import Database

log = structlog.get_logger()

QUEUE_LEASES = 10
"""A task that has waited this many leases is dropped, so that a `down` cannot fire long after it was wanted."""


class Sweeper:
    def __init__(self, database: Database, lease: timedelta, keep: timedelta) -> None:
        self._database = database
        self._lease = lease
        self._keep = keep
        self._listening_since = self._last_round = time.monotonic()

    @property
    def interval_s(self) -> float:
        return self._lease.total_seconds() / 6

    async def sweep(self) -> None:
        """Silence counts against a node only while this server and its database were there to hear it."""
        await self._database.run(select(1))
        now = time.monotonic()
        if now - self._last_round > 3 * self.interval_s:
            self._listening_since = now
        self._last_round = now
        if now - self._listening_since >= self._lease.total_seconds():
            await self.give_up_on_silent_nodes()

    async def give_up_on_silent_nodes(self) -> None:
        too_old = func.now() - self._lease
        lost = await self._database.run(
            update(tasks)
            .where(UNFINISHED, tasks.c.state == "running", tasks.c.heard_at < too_old)
            .values(
                failure(
                    OUTCOME_UNKNOWN,
                    "The node went silent while it ran this task: outcome unknown. "
                    "It will not be run again; look at the stack before you repeat it.",
                )
            )
            .returning(tasks.c.task_id, tasks.c.node)
        )
        for task in lost:
            log.warning("ops task lost its node", task_id=task.task_id, node=task.node)
        node_offline = tasks.c.node.in_(select(nodes.c.name).where(nodes.c.seen_at < too_old))
        waited_too_long = tasks.c.created_at < func.now() - self._lease * QUEUE_LEASES
        await self._database.run(
            update(tasks)
            .where(UNFINISHED, tasks.c.state == "queued", node_offline | waited_too_long)
            .values(failure(NOT_STARTED, "The node did not take this task in time, and nothing ran. Check the node."))
        )

    async def forget_old(self) -> None:
        """Mutations stay: they are the audit trail and the release history."""
        too_old = func.now() - self._keep
        await self._database.run(delete(tasks).where(~tasks.c.mutation, tasks.c.finished_at < too_old))
        await self._database.run(delete(nodes).where(nodes.c.seen_at < too_old))
