"""What all tools share: their kinds and their common arguments."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

from mcp.server.context import ServerRequestContext
from mcp.server.mcpserver import Context
from mcp.types import ToolAnnotations
from pydantic import Field

from app.contracts.base import JsonObject
from app.mcp.servers import Servers

ToolFunction = Callable[..., Awaitable[JsonObject]]
FunctionT = TypeVar("FunctionT", bound=ToolFunction)

READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)
ADDITIVE = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
DESTRUCTIVE = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

SERVERS_IN_SCOPE = "chat_agent.servers"

Call = Context[Servers, Any]
ServerName = Annotated[str | None, Field(description="A server in the config, if not the default")]
Wait = Annotated[bool, Field(description="Wait for the end. If time runs out, the current state comes back.")]


class Toolset:
    def __init__(self) -> None:
        self.tools: list[tuple[ToolFunction, ToolAnnotations]] = []

    def tool(self, kind: ToolAnnotations) -> Callable[[FunctionT], FunctionT]:
        def register(function: FunctionT) -> FunctionT:
            self.tools.append((function, kind))
            return function

        return register


def servers_of(call: Call) -> Servers:
    return servers_in(call.request_context)


def servers_in(context: ServerRequestContext[Any, Any]) -> Servers:
    """Over HTTP each request brings a client that has its caller's credentials."""
    servers: Servers = context.lifespan_context if context.request is None else context.request.scope[SERVERS_IN_SCOPE]
    return servers
