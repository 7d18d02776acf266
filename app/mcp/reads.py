"""The server's read functions, extensions' too, as tools. With them an assistant needs no model of ours."""

from collections.abc import Collection

from mcp.types import Tool
from pydantic import BaseModel

from app.contracts.base import Id, JsonObject
from app.contracts.features import FunctionInfo, Functions, ReadBody
from app.contracts.snapshots import ReadResult
from app.mcp.servers import Server, Servers
from app.mcp.tools.toolset import READ_ONLY

_WHERE = {
    "session_id": {"type": "string", "description": "The chat whose aircraft to measure from, if not a new chat's"},
    "server": {"type": "string", "description": "A server in the config, if not the default"},
}


class _Where(BaseModel):
    session_id: Id | None = None
    server: str | None = None


async def read_functions(server: Server, taken: Collection[str]) -> dict[str, FunctionInfo]:
    """By tool name, which has a prefix if one of our own tools has the function's."""
    functions = (await server.api.get("/core/functions", Functions)).functions
    return {f"read_{info.name}" if info.name in taken else info.name: info for info in functions if info.kind == "read"}


def as_tool(name: str, function: FunctionInfo) -> Tool:
    own = function.parameters.get("properties", {})
    properties = own | {name: schema for name, schema in _WHERE.items() if name not in own}
    return Tool(
        name=name,
        description=f"{function.summary}\n\n{function.details}".strip(),
        input_schema=function.parameters | {"type": "object", "properties": properties},
        annotations=READ_ONLY,
    )


async def call_read(servers: Servers, function: FunctionInfo, arguments: JsonObject) -> JsonObject:
    ours = _WHERE.keys() - function.parameters.get("properties", {}).keys()
    where = _Where(**{name: value for name, value in arguments.items() if name in ours})
    body = ReadBody(function=function.name, arguments={n: value for n, value in arguments.items() if n not in ours})
    api = servers.for_chat(where.server).api
    return {"value": (await api.send("POST", "/core/read", ReadResult, body, {"session_id": where.session_id})).value}
