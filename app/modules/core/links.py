"""The page's address, for links that leave it."""

from typing import Any
from urllib.parse import quote

from litestar import Request

from app.platform.runtime import Runtime


def page_url(runtime: Runtime, request: Request[Any, Any, Any]) -> str:
    """Without the setting, as the caller reached us. The link goes back to that caller alone."""
    if public := runtime.settings.public_url:
        return str(public).rstrip("/")
    headers = request.headers
    scheme = "https" if headers.get("x-forwarded-proto", "").startswith("https") else "http"
    host = (headers.get("x-forwarded-host") or headers.get("host", "")).partition(",")[0].strip()
    return f"{scheme}://{quote(host, safe=':[]')}{quote(headers.get('x-forwarded-prefix', '').rstrip('/'))}"
