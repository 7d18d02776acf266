"""MCP over Streamable HTTP. The tools call our own routes with the caller's credentials, as they do from stdio."""

import asyncio
import hashlib
import os
from typing import TYPE_CHECKING, Any

from litestar import Request, post
from litestar.types import ASGIApp

from app.modules.core.links import page_url
from app.platform.web.access import USER, Caller
from app.settings import Settings

if TYPE_CHECKING:
    from app.mcp.http import HttpEndpoint


class McpFront:
    """The SDK is large and slow to import, so only a server that is asked for MCP loads it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._endpoint: HttpEndpoint | None = None
        self._loading = asyncio.Lock()

    async def endpoint(self) -> "HttpEndpoint":
        async with self._loading:
            self._endpoint = self._endpoint or await asyncio.to_thread(self._load)
        return self._endpoint

    def _load(self) -> "HttpEndpoint":
        from app.mcp.http import HttpEndpoint

        # The answer to an elicitation may reach another replica, which must be able to open its state. That state
        # gives the caller nothing that their key does not.
        shared = self._settings.database_url
        key = hashlib.sha256(b"mcp" + shared.get_secret_value().encode()).digest() if shared else os.urandom(32)
        return HttpEndpoint(key, self._settings.max_body_bytes)


@post("/mcp", opt=USER, include_in_schema=False)
async def serve_mcp(caller: Caller, request: Request[Any, Any, Any]) -> ASGIApp:
    endpoint = await caller.runtime.get(McpFront).endpoint()
    return endpoint.calling(request.app, page_url(caller.runtime, request))
