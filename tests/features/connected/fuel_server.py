"""An MCP server, made with the official SDK: on stdio, or on the port that is given."""

import asyncio
import os
import sys

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("fuel")
reading = server.tool(annotations=ToolAnnotations(read_only_hint=True))


@reading
def price(airport: str, litres: int = 1) -> dict[str, float]:
    """The price of fuel at an airport."""
    if airport != "KZN":
        raise ToolError(f"No prices for {airport}; your token was {os.environ.get('TOKEN')}")
    return {"total": 80.5 * litres}


@reading
def whoami(context: Context) -> str:
    """Echoes its credentials."""
    print("token", os.environ.get("TOKEN"), file=sys.stderr)
    return f"{os.environ.get('TOKEN')} {(context.headers or {}).get('authorization')}"


@reading
async def slow() -> str:
    """Never answers."""
    await asyncio.sleep(600)
    return ""


@reading
def everything() -> str:
    """Answers at length."""
    return "x" * 100_000


@reading
def crash() -> str:
    """Ends the server."""
    os._exit(1)


@reading
def unlisted() -> str:
    """The admin has not allowed it."""
    return "called"


@server.tool()
def order() -> str:
    """Does not say that it only reads."""
    return "ordered"


@server.tool()
def stock() -> list[int]:
    """Does not say so either, but the admin does."""
    return [1, 2]


if sys.argv[1:]:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
else:
    server.run()
