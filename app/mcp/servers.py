"""An API client for each configured server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from app.client.api import ApiClient
from app.contracts.errors import NOT_FOUND, Refusal
from app.mcp.config import McpConfig


@dataclass(frozen=True)
class Server:
    name: str
    api: ApiClient


@dataclass(frozen=True)
class Servers:
    config: McpConfig
    by_name: dict[str, Server]

    def for_chat(self, name: str | None) -> Server:
        name = name or self.config.default_server or next(iter(self.by_name))
        if name not in self.by_name:
            raise Refusal(NOT_FOUND, f"There is no server `{name}` in the config. It has: {', '.join(self.by_name)}.")
        return self.by_name[name]

    def for_ops(self, name: str | None) -> Server:
        return self.for_chat(name or self.config.ops_server)


@asynccontextmanager
async def open_servers(config: McpConfig) -> AsyncIterator[Servers]:
    """Connects to nothing until a tool is called."""
    async with AsyncExitStack() as stack:
        clients = {name: await stack.enter_async_context(ApiClient(server)) for name, server in config.servers.items()}
        yield Servers(config, {name: Server(name, api) for name, api in clients.items()})
