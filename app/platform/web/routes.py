"""Routes that every process has, whichever modules it runs."""

from typing import Any

import prometheus_client
from litestar import Request, Response, get, post
from litestar.datastructures import Cookie
from litestar.params import JSONBody

from app.contracts.base import Ack
from app.contracts.chats import LoginBody, Me
from app.contracts.errors import UNAUTHENTICATED, UNAVAILABLE, Refusal
from app.contracts.events import USER_EVENTS
from app.contracts.words import Phrase
from app.platform.identity.authentication import LOGIN_COOKIE, with_configured_role
from app.platform.identity.keys import LOGIN_LIFETIME, Keys
from app.platform.identity.users import User
from app.platform.phrases import SHUTTING_DOWN
from app.platform.web.access import ADMIN, PUBLIC, USER, Caller, Services
from app.settings import Settings

NATS_SILENT = Phrase(
    "platform.nats_silent",
    "The NATS server is not answering. Check it and CHAT_AGENT_NATS_URL.",
    "Сервер NATS не отвечает. Проверьте его и настройку CHAT_AGENT_NATS_URL.",
)
UNKNOWN_KEY = Phrase(
    "platform.unknown_key",
    "That key is unknown or revoked. Ask an admin for a new one.",
    "Такого ключа нет, или он отозван. Попросите у администратора новый.",
)


@get("/health/live", opt=PUBLIC)
async def live() -> Ack:
    """The process answers."""
    return Ack()


@get("/health/ready", opt=PUBLIC)
async def ready(runtime: Services) -> Ack:
    """The database can be written, the bus answers, and the process is not stopping. Models may still be loading."""
    if runtime.stopping.is_set():
        raise Refusal(UNAVAILABLE, SHUTTING_DOWN())
    if not runtime.bus.connected:
        raise Refusal(UNAVAILABLE, NATS_SILENT())
    await runtime.database.check()
    return Ack()


@get("/metrics", opt=ADMIN, media_type="text/plain")
async def metrics() -> Response[str]:
    """This process's Prometheus metrics."""
    return Response(prometheus_client.generate_latest().decode(), media_type="text/plain; version=0.0.4")


@get("/core/me", opt=USER)
async def me(caller: Caller, request: Request[Any, Any, Any]) -> Me:
    """Who the caller is, and the subject of their events."""
    return _describe(caller.user, caller.runtime.settings, request)


@post("/core/login", opt=PUBLIC, status_code=200)
async def log_in(data: JSONBody[LoginBody], runtime: Services, request: Request[Any, Any, Any]) -> Response[Me]:
    """Trades a key for a cookie."""
    keys = Keys(runtime.database)
    user = await keys.owner_of_key(data.key.strip())
    if user is None or user.role == "node":
        raise Refusal(UNAUTHENTICATED, UNKNOWN_KEY())
    over_https = request.headers.get("x-forwarded-proto", request.headers.get("origin", "")).startswith("https")
    lifetime = int(LOGIN_LIFETIME.total_seconds())
    cookie = Cookie(LOGIN_COOKIE, value=await keys.log_in(user), max_age=lifetime, httponly=True, secure=over_https)
    described = _describe(with_configured_role(user, runtime.settings), runtime.settings, request)
    return Response(described, cookies=[cookie])


@post("/core/logout", opt=PUBLIC, status_code=200)
async def log_out(runtime: Services, request: Request[Any, Any, Any]) -> Response[Ack]:
    """Ends the cookie that is sent, and its sockets."""
    if token := request.cookies.get(LOGIN_COOKIE):
        await Keys(runtime.database).log_out(token)
    response = Response(Ack())
    response.delete_cookie(LOGIN_COOKIE)
    return response


def _describe(user: User, settings: Settings, request: Request[Any, Any, Any]) -> Me:
    subject = USER_EVENTS.to(user.id).pattern
    has_ops = any(route.path.startswith("/ops/") for route in request.app.routes)
    return Me(
        user_id=user.id, name=user.name, role=user.role, events_subject=subject, auth=settings.auth, has_ops=has_ops
    )


ROUTES = [live, ready, metrics, me, log_in, log_out]
