"""Which version a stack runs, and which one a rollback returns to. Both follow from its tasks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.contracts.ops import NOT_STARTED, ROLLOUT_ACTIONS, StackOffer
from app.modules.ops.tables import tasks


class Rollout(Protocol):
    action: str
    version: str
    previous_version: str | None
    state: str


@dataclass(frozen=True)
class ReleaseState:
    current: str | None
    rollback_to: str | None


def replay(rollouts: Iterable[Rollout], initial_version: str | None) -> ReleaseState:
    """Healthy versions form a pile: a release adds to it and a rollback takes off, so rollbacks keep going back.

    After a failed rollout the way back leads to the top of the pile, whether or not the node restored it already.
    """
    healthy: list[str] = []
    last_failed = False
    for rollout in rollouts:
        if not healthy and rollout.previous_version:
            healthy.append(rollout.previous_version)
        last_failed = rollout.state == "failed"
        if last_failed:
            continue
        if rollout.action == "rollback" and rollout.version in healthy:
            while healthy[-1] != rollout.version:
                healthy.pop()
        elif healthy[-1:] != [rollout.version]:
            healthy.append(rollout.version)
    current = healthy[-1] if healthy else initial_version
    if last_failed:
        return ReleaseState(current, rollback_to=current)
    return ReleaseState(current, rollback_to=healthy[-2] if len(healthy) > 1 else None)


async def release_state(connection: AsyncConnection, node: str, stack: StackOffer) -> ReleaseState:
    rollouts = await connection.execute(
        select(tasks.c.action, tasks.c.version, tasks.c.previous_version, tasks.c.state)
        .where(
            tasks.c.node == node,
            tasks.c.stack == stack.name,
            tasks.c.action.in_(ROLLOUT_ACTIONS),
            tasks.c.finished_at.is_not(None),
            func.coalesce(tasks.c.error_code, "") != NOT_STARTED,
        )
        .order_by(tasks.c.position)
    )
    return replay(rollouts.all(), stack.initial_version)
