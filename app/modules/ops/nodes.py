"""The nodes that have called in, and what each one's file allows."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.contracts.base import storable
from app.contracts.errors import Refusal
from app.contracts.ops import UNKNOWN_NODE, UNKNOWN_STACK, Node, Nodes, Poll, Stack, StackOffer
from app.modules.ops import strings
from app.modules.ops.releases import release_state
from app.modules.ops.tables import nodes
from app.platform.database.engine import Database


@dataclass(frozen=True)
class Target:
    node: str
    online: bool
    stack: StackOffer


class NodeRegistry:
    def __init__(self, database: Database, lease: timedelta) -> None:
        self._database = database
        self._nodes = select(nodes, (nodes.c.seen_at > func.now() - lease).label("online"))

    async def check_in(self, name: str, poll: Poll) -> None:
        seen = {
            "agent_version": poll.agent_version,
            "stacks": [stack.model_dump() for stack in poll.stacks],
            "seen_at": func.now(),
        }
        await self._database.run(
            insert(nodes).values(name=name, **seen).on_conflict_do_update(index_elements=[nodes.c.name], set_=seen)
        )

    async def all(self) -> Nodes:
        found = []
        async with self._database.transaction() as connection:
            for row in await connection.execute(self._nodes.order_by(nodes.c.name)):
                stacks = [
                    Stack(**offer, version=(await release_state(connection, row.name, StackOffer(**offer))).current)
                    for offer in row.stacks
                ]
                found.append(Node.model_validate({**row._mapping, "stacks": stacks}))
        return Nodes(nodes=found)

    async def lock(self, connection: AsyncConnection, node: str, stack: str) -> Target:
        """Finds a stack, and holds off whoever else works on its node until the transaction ends."""
        row = await self.require(connection, node, stack)
        return Target(row.name, row.online, next(StackOffer(**offer) for offer in row.stacks if offer["name"] == stack))

    async def require(self, connection: AsyncConnection, node: str, stack: str | None) -> Row[Any]:
        row = (await connection.execute(self._nodes.where(nodes.c.name == storable(node)).with_for_update())).first()
        if row is None:
            known = ", ".join(await connection.scalars(select(nodes.c.name).order_by(nodes.c.name)))
            missing = strings.NO_SUCH_NODE(node=node, known=known) if known else strings.NO_NODES(node=node)
            raise Refusal(UNKNOWN_NODE, missing)
        stacks = [offer["name"] for offer in row.stacks]
        if stack is not None and stack not in stacks:
            raise Refusal(UNKNOWN_STACK, strings.NO_SUCH_STACK(node=node, stack=stack, known=", ".join(stacks)))
        return row
