"""From a connection's headers to a user."""

import ipaddress
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlsplit

from litestar._parsers import parse_cookie_string

from app.contracts.errors import FORBIDDEN, UNAUTHENTICATED, Refusal
from app.contracts.words import Phrase
from app.platform.identity.keys import Keys
from app.platform.identity.users import LOCAL_USER, MAX_NAME_CHARS, User
from app.settings import Settings

LOGIN_COOKIE = "chat_agent_login"
_FORWARDING_HEADERS = ("forwarded", "via", "x-real-ip", "x-forwarded-")

OPEN_DIRECTLY = Phrase(
    "platform.open_directly",
    "Open http://127.0.0.1 directly, or set CHAT_AGENT_AUTH=keys.",
    "Откройте http://127.0.0.1 напрямую или задайте CHAT_AGENT_AUTH=keys.",
)
FOREIGN_HOST = Phrase(
    "platform.foreign_host",
    "With CHAT_AGENT_AUTH=none the Host must be a loopback address. {remedy}",
    "При CHAT_AGENT_AUTH=none сервер доступен только по локальному адресу. {remedy}",
)
FORWARDED = Phrase(
    "platform.forwarded",
    "With CHAT_AGENT_AUTH=none a forwarded request is refused. {remedy}",
    "При CHAT_AGENT_AUTH=none запросы через прокси не принимаются. {remedy}",
)
FOREIGN_ORIGIN = Phrase(
    "platform.foreign_origin",
    "The request comes from a page on another site. Have the proxy pass the Host header on, "
    "or list the page's origin in CHAT_AGENT_ALLOWED_ORIGINS.",
    "Запрос пришёл со страницы другого сайта. Настройте прокси так, чтобы он передавал заголовок Host, "
    "или добавьте адрес страницы в CHAT_AGENT_ALLOWED_ORIGINS.",
)
SIGN_IN = Phrase(
    "platform.sign_in",
    "Sign in, or send a valid key as a Bearer token. `chat-agent keys add` makes one.",
    "Войдите или передайте действующий ключ как Bearer-токен. Ключ создаёт команда `chat-agent keys add`.",
)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def check_local(headers: Mapping[str, str]) -> None:
    """With no login, only this machine may call: not a rebound DNS name, and not through a proxy."""
    if not is_loopback(_split(f"//{headers.get('host', '')}")[0]):
        raise Refusal(FORBIDDEN, FOREIGN_HOST(remedy=OPEN_DIRECTLY()))
    if any(name.startswith(_FORWARDING_HEADERS) for name in headers):
        raise Refusal(FORBIDDEN, FORWARDED(remedy=OPEN_DIRECTLY()))


def check_origin(headers: Mapping[str, str], settings: Settings) -> None:
    origin = headers.get("origin")
    if origin is None or origin in settings.allowed_origins:
        return
    # A page on another site cannot make a browser set either header.
    hosts = (headers.get("host", ""), headers.get("x-forwarded-host", ""))
    scheme = origin.partition("://")[0]
    if scheme not in ("http", "https") or _split(origin) not in [
        _split(f"{scheme}://{host}") for host in hosts if host
    ]:
        raise Refusal(FORBIDDEN, FOREIGN_ORIGIN())


def _split(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(url)
        return parts.hostname or "", parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return "", None


async def authenticate(headers: Mapping[str, str], peer: str | None, settings: Settings, keys: Keys) -> User:
    user: User | None = None
    scheme, _, key = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        user = await keys.owner_of_key(key.strip())
    if settings.auth == "none":
        return user or LOCAL_USER
    # An ingress may pass its own Bearer token along with the name.
    if not user and settings.auth == "proxy" and _is_trusted(peer, settings):
        name = headers.get("x-forwarded-user", "").strip()
        user = User(name, "user") if 0 < len(name) <= MAX_NAME_CHARS else None
    if not user and not key and (token := parse_cookie_string(headers.get("cookie", "")).get(LOGIN_COOKIE)):
        user = await keys.owner_of_login(token)
    if not user:
        raise Refusal(UNAUTHENTICATED, SIGN_IN())
    return with_configured_role(user, settings)


def with_configured_role(user: User, settings: Settings) -> User:
    return replace(user, role="admin") if user.role == "user" and user.name in settings.admins else user


def _is_trusted(peer: str | None, settings: Settings) -> bool:
    if peer is None:
        return False
    address = ipaddress.ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.trusted_proxies)
