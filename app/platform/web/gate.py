"""Every route and socket passes here before its handler: Host, Origin, identity, then the route's own rule."""

import asyncio
import contextlib
from typing import Any, cast

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send

from app.contracts.errors import FORBIDDEN, Refusal
from app.contracts.words import Phrase
from app.platform import tracing
from app.platform.identity.authentication import authenticate, check_local, check_origin
from app.platform.identity.keys import Keys
from app.platform.identity.users import User
from app.platform.runtime import Runtime
from app.platform.web.refusals import refusal_body

REVOCATION_CHECK_S = 2
_ROLES = {"user": ("user", "admin"), "admin": ("admin",), "node": ("node",)}
_REFUSED_ROLE = {
    "user": Phrase(
        "platform.people_only",
        "A node's key opens only the node routes. Use a person's key.",
        "Ключ узла открывает только маршруты для узлов. Возьмите ключ пользователя.",
    ),
    "admin": Phrase(
        "platform.admins_only",
        "Only an admin may do this. `chat-agent keys add NAME --admin` makes an admin's key.",
        "Это может сделать только администратор. Его ключ создаёт команда `chat-agent keys add ИМЯ --admin`.",
    ),
    "node": Phrase(
        "platform.nodes_only",
        "Only a node may do this. `chat-agent keys add NAME --node` makes a node's key.",
        "Это может сделать только узел. Его ключ создаёт команда `chat-agent keys add ИМЯ --node`.",
    ),
}
_CLOSE_TIMEOUT_S = 1
_CLOSED_UNAUTHENTICATED = 4401


class Gate:
    def __init__(self, runtime: Runtime) -> None:
        self._settings = runtime.settings
        self._keys = Keys(runtime.database)
        self._sockets: dict[asyncio.Timeout, str] = {}

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            headers = {name.decode("latin-1"): value.decode(errors="replace") for name, value in scope["headers"]}
            with tracing.incoming(f"{scope.get('method', 'WS')} {scope['path_template']}", headers):
                if scope["type"] == ScopeType.HTTP:
                    scope["user"] = await self._admit(scope, headers)
                    await app(scope, receive, send)
                    return
                try:
                    scope["user"] = user = await self._admit(scope, headers)
                except Refusal as refusal:
                    await _refuse_socket(send, refusal)
                    return
                await self._until_revoked(user, app, scope, receive, send)

        return guarded

    async def close_revoked_sockets(self) -> None:
        """Polled, because `chat-agent keys revoke` runs in another process."""
        if checked := dict(self._sockets):
            valid = await self._keys.still_valid(set(checked.values()))
            for socket, credential in checked.items():
                if credential not in valid and socket in self._sockets:
                    del self._sockets[socket]
                    socket.reschedule(0)

    async def _admit(self, scope: Scope, headers: dict[str, str]) -> User | None:
        method = scope.get("method")
        access = "public" if method == "OPTIONS" else scope["route_handler"].opt["access"]
        if self._settings.auth == "none":
            check_local(headers)
        if method not in ("GET", "HEAD"):
            check_origin(headers, self._settings)
        if access == "public":
            return None
        peer = scope["client"][0] if scope["client"] else None
        user = await authenticate(headers, peer, self._settings, self._keys)
        if user.role not in _ROLES[access]:
            raise Refusal(FORBIDDEN, _REFUSED_ROLE[access]())
        return user

    async def _until_revoked(self, user: User | None, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        lifetime = asyncio.timeout(None)
        try:
            async with lifetime:
                if user and user.credential:
                    self._sockets[lifetime] = user.credential
                await app(scope, receive, send)
        except TimeoutError:
            if not lifetime.expired():
                raise
            # The handler may have closed the socket on its way out.
            with contextlib.suppress(RuntimeError, OSError):
                async with asyncio.timeout(_CLOSE_TIMEOUT_S):
                    await send({"type": "websocket.close", "code": _CLOSED_UNAUTHENTICATED, "reason": "signed out"})
        finally:
            self._sockets.pop(lifetime, None)


async def _refuse_socket(send: Send, refusal: Refusal) -> None:
    respond = cast("Any", send)
    headers = [(b"content-type", b"application/json")]
    await respond({"type": "websocket.http.response.start", "status": refusal.code.http_status, "headers": headers})
    await respond({"type": "websocket.http.response.body", "body": refusal_body(refusal)})
