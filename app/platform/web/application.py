"""The Litestar application."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from litestar import Litestar
from litestar.datastructures import ResponseHeader
from litestar.di import Provide
from litestar.plugins.pydantic import PydanticPlugin
from litestar.types import ControllerRouterHandler, Scope

from app.platform.runtime import Runtime
from app.platform.web.access import CallContext
from app.platform.web.gate import Gate
from app.platform.web.refusals import respond_to_failure
from app.settings import Settings


def dependencies(runtime: Runtime | None) -> dict[str, Provide]:
    """`runtime` is None where routes are only described."""

    def provide_runtime() -> Any:
        return runtime

    def provide_caller(scope: Scope) -> Any:
        assert runtime is not None
        return CallContext(scope["user"], runtime)

    return {
        "runtime": Provide(provide_runtime, sync_to_thread=False),
        "caller": Provide(provide_caller, sync_to_thread=False),
    }


def create_application(runtime: Runtime, gate: Gate, routes: Sequence[ControllerRouterHandler]) -> Litestar:
    return Litestar(
        routes,
        dependencies=dependencies(runtime),
        middleware=[gate.middleware],
        exception_handlers={Exception: respond_to_failure},
        request_max_body_size=runtime.settings.max_body_bytes,
        response_headers=[ResponseHeader(name=n, value=v) for n, v in _security_headers(runtime.settings).items()],
        plugins=[PydanticPlugin(prefer_alias=True)],
        openapi_config=None,
        logging_config=None,
    )


def _security_headers(settings: Settings) -> dict[str, str]:
    style = urlsplit(settings.map_style_url or "")
    map_hosts = " ".join([*([f"{style.scheme}://{style.netloc}"] if style.netloc else []), *settings.map_hosts])
    policy = [
        "default-src 'self'",
        f"connect-src 'self' {map_hosts}",
        f"img-src 'self' data: blob: {map_hosts}",
        "worker-src 'self' blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
    return {
        "Content-Security-Policy": "; ".join(rule.strip() for rule in policy),
        "X-Content-Type-Options": "nosniff",
        # Tile servers, OpenStreetMap's among them, refuse a page that does not say which site it is on.
        "Referrer-Policy": "strict-origin-when-cross-origin" if map_hosts else "same-origin",
    }
