"""The MCP server: which tools there are, and how their results and failures reach the client."""

import inspect
import logging
from importlib.metadata import version
from typing import Any

from mcp import MCPError
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import INTERNAL_ERROR, CallToolResult, InputRequiredResult, TextContent
from pydantic import ValidationError

from app.client.api import Unreachable
from app.client.config import describe
from app.contracts.base import JsonObject
from app.contracts.errors import BAD_REQUEST, Refusal
from app.mcp.config import McpConfig
from app.mcp.servers import Servers, open_servers
from app.mcp.shortening import as_text, shorten
from app.mcp.tools import approval, assistant, following, operator
from app.mcp.tools.toolset import Call

log = logging.getLogger(__name__)

INSTRUCTIONS = """\
chat-agent helps plan around airports and flights; it is not a navigation system. `ask` puts a question to its agent.
Admins can also operate the hosts it runs on: start with `overview`.
Long work returns a `task_id`. Pass `wait`, or call `get_task`, until its state is `completed` or `failed`.
Never repeat a change whose outcome is unknown before looking at the stack. Only the person can approve a plan.
Servers: {servers}."""


class ChatAgentServer(MCPServer[Servers]):
    def __init__(self, config: McpConfig) -> None:
        super().__init__(
            "chat-agent",
            instructions=INSTRUCTIONS.format(servers=", ".join(config.servers)),
            version=version("chat-agent"),
            log_level=None,
            lifespan=lambda _: open_servers(config),
        )
        self._max_output_chars = config.max_output_chars
        for toolset in (assistant.TOOLS, approval.TOOLS, following.TOOLS, operator.TOOLS):
            for function, kind in toolset.tools:
                self.add_tool(function, description=inspect.getdoc(function), annotations=kind)

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Call | None = None
    ) -> CallToolResult | InputRequiredResult:
        """What the API explains is a result that the assistant can act on. An absent server is a protocol error."""
        log.debug("tool %r called", name)
        try:
            await self._refuse_unknown_arguments(name, arguments)
            result = await super().call_tool(name, arguments, context)
        except Refusal as refusal:
            return self._refused(name, refusal)
        except ToolError as error:
            match error.__cause__:
                case Refusal() as explained:
                    return self._refused(name, explained)
                case ValidationError() as invalid:
                    return self._refused(name, Refusal(BAD_REQUEST, describe(invalid)))
                case Unreachable() as unreachable:
                    log.warning("tool %r: %s", name, unreachable)
                    raise MCPError(INTERNAL_ERROR, str(unreachable)) from None
            raise
        return self._result(result.structured_content) if isinstance(result, CallToolResult) else result

    async def _refuse_unknown_arguments(self, name: str, arguments: dict[str, Any]) -> None:
        """The SDK drops them, and `restart` with a misspelt `service` would then restart everything."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [argument for argument in arguments if argument not in known]):
                raise Refusal(BAD_REQUEST, f"`{name}` has no argument {unknown[0]!r}. It takes: {', '.join(known)}.")

    def _refused(self, name: str, refusal: Refusal) -> CallToolResult:
        log.info("tool %r refused: %s", name, refusal.code.name)
        body = {"ok": False, "errors": [problem.model_dump() for problem in refusal.problems]}
        return self._result(body, is_error=True)

    def _result(self, body: JsonObject, *, is_error: bool = False) -> CallToolResult:
        body = shorten(body, self._max_output_chars)
        return CallToolResult(content=[TextContent(text=as_text(body))], structured_content=body, is_error=is_error)
