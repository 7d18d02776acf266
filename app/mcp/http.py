"""The MCP server inside the app, on Streamable HTTP. It keeps no session, so any replica can answer any request."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import httpx2
from mcp.server.request_state import RequestStateSecurity
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from app.client.api import ApiClient
from app.client.config import ServerConfig
from app.mcp.config import McpConfig
from app.mcp.server import ChatAgentServer
from app.mcp.servers import Server, Servers
from app.mcp.tools.toolset import SERVERS_IN_SCOPE

Asgi = Callable[..., Awaitable[None]]

_NAME = "main"
_CONFIG = McpConfig(servers={_NAME: ServerConfig.model_validate({"url": "http://localhost", "retries": 0})})
_IDENTIFYING_HEADERS = (b"host", b"authorization", b"cookie", b"x-forwarded-user", b"traceparent")


class HttpEndpoint:
    def __init__(self, state_key: bytes, max_body_bytes: int) -> None:
        # Both would log every request, and httpx2 with what was searched for.
        for name in ("mcp", "httpx2", "app.mcp"):
            logging.getLogger(name).setLevel(logging.WARNING)
        server = ChatAgentServer(_CONFIG, RequestStateSecurity(keys=[state_key]))
        server.streamable_http_app(stateless_http=True)
        self._protocol = server.session_manager.app
        self._max_body_bytes = max_body_bytes

    def calling(self, app: Asgi, page_url: str) -> Asgi:
        """Serves one request that the app's gate has admitted, so Host and Origin are not checked again."""

        async def serve(scope: Any, receive: Any, send: Any) -> None:
            transport = httpx2.ASGITransport(app, client=scope["client"])
            headers = [(name, value) for name, value in scope["headers"] if name in _IDENTIFYING_HEADERS]
            manager = StreamableHTTPSessionManager(
                self._protocol, stateless=True, max_request_body_size=self._max_body_bytes
            )
            async with ApiClient(_CONFIG.servers[_NAME], transport=transport, headers=headers) as api, manager.run():
                api.url = page_url
                servers = Servers(_CONFIG, {_NAME: Server(_NAME, api)})
                await manager.handle_request({**scope, SERVERS_IN_SCOPE: servers}, receive, send)

        return serve
