"""What a route declares, and what its handler is given.

@get("/core/thing", opt=USER)
async def thing(caller: Caller, session_id: SessionId) -> Thing:
    chat = await caller.chat(session_id)
"""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from litestar.di import NamedDependency
from litestar.params import FromQuery, SkipValidation

from app.contracts.chats import CLAIM_CHAT
from app.contracts.snapshots import ChatRef
from app.platform import tracing
from app.platform.bus import Bus
from app.platform.identity.users import User
from app.platform.runtime import Runtime

Access = Literal["public", "user", "admin", "node"]

PUBLIC: dict[str, Access] = {"access": "public"}
USER: dict[str, Access] = {"access": "user"}
ADMIN: dict[str, Access] = {"access": "admin"}
NODE: dict[str, Access] = {"access": "node"}
"""For a node's key alone, which opens no other route. `caller.user.name` is the node's name."""


@dataclass(frozen=True)
class CallContext:
    user: User
    runtime: Runtime

    @property
    def bus(self) -> Bus:
        return self.runtime.bus

    async def chat(self, session_id: UUID | str) -> ChatRef:
        """The only way from a caller's session id to a chat: someone else's is refused with 404."""
        chat = ChatRef(user_id=self.user.id, session_id=str(session_id), trace_id=tracing.trace_id())
        await self.bus.call(CLAIM_CHAT, chat)
        return chat


Caller = NamedDependency[SkipValidation[CallContext]]
"""Name the parameter `caller`."""

Services = NamedDependency[SkipValidation[Runtime]]
"""For public routes. Name the parameter `runtime`."""

SessionId = FromQuery[UUID]
