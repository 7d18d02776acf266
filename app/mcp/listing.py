"""Which tools a caller is shown. The API decides what they may do; this only spares an assistant the useless ones."""

import asyncio
from collections.abc import Collection
from typing import Any

from mcp.server import MethodHandler, MethodMiddleware
from mcp.server.context import ServerRequestContext
from mcp.types import ListToolsResult, PaginatedRequestParams, Tool

from app.client.api import Unreachable
from app.contracts.errors import Refusal
from app.contracts.ops import Nodes
from app.mcp.reads import as_tool, read_functions
from app.mcp.servers import Server, Servers
from app.mcp.tools import operator
from app.mcp.tools.toolset import servers_in

_ASKING_S = 5
_OPERATOR_TOOLS = frozenset(function.__name__ for function, _ in operator.TOOLS.tools)


class ToolsForTheCaller(MethodMiddleware):
    async def on_list_tools(
        self,
        ctx: ServerRequestContext[Any],
        params: PaginatedRequestParams,
        call_next: MethodHandler[PaginatedRequestParams, ListToolsResult],
    ) -> ListToolsResult:
        listed, servers = await call_next(ctx, params), servers_in(ctx)
        own = {tool.name for tool in listed.tools}
        operates, reads = await asyncio.gather(_may_operate(servers), _read_tools(servers.for_chat(None), own))
        listed.tools = [*(tool for tool in listed.tools if operates or tool.name not in _OPERATOR_TOOLS), *reads]
        return listed


async def _may_operate(servers: Servers) -> bool:
    """While the operators' own server is away they keep their tools, since a client may never list them again."""
    answers = await asyncio.gather(*map(_operates, servers.by_name.values()))
    return any(answers) or dict(zip(servers.by_name, answers, strict=True))[servers.for_ops(None).name] is None


async def _operates(server: Server) -> bool | None:
    try:
        async with asyncio.timeout(_ASKING_S):
            await server.api.get("/ops/nodes", Nodes)
    except Refusal as refusal:
        return False if refusal.code.http_status < 500 else None
    except (Unreachable, TimeoutError):
        return None
    return True


async def _read_tools(server: Server, taken: Collection[str]) -> list[Tool]:
    try:
        async with asyncio.timeout(_ASKING_S):
            return [as_tool(name, function) for name, function in (await read_functions(server, taken)).items()]
    except (Refusal, Unreachable, TimeoutError):
        return []
