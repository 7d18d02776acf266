"""Every failure leaves as `{"ok": false, "errors": [...]}`."""

from typing import Any

import pydantic_core
import structlog
from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException

from app.contracts.errors import BAD_REQUEST, INTERNAL, NOT_FOUND, TOO_LARGE, ErrorCode, Problem, Refusal

log = structlog.get_logger()


def refusal_body(refusal: Refusal) -> bytes:
    return pydantic_core.to_json({"ok": False, "errors": refusal.problems, **refusal.extra})


def respond_to_failure(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = error if isinstance(error, Refusal) else _explain(request, error)
    status = refusal.code.http_status
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = "2"
    return Response(refusal_body(refusal), status_code=status, media_type=MediaType.JSON, headers=headers)


def _explain(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    if isinstance(error, UnicodeDecodeError | RecursionError):
        return Refusal(BAD_REQUEST, f"The request is not well-formed UTF-8 JSON: {error}.")
    if not isinstance(error, HTTPException) or error.status_code >= 500:
        log.error("request failed", route=request.scope.get("path_template"), exc_info=error)
        return Refusal(INTERNAL, "An internal error. The server's log has the details.")
    match error.status_code:
        case 400 if isinstance(error.extra, list) and error.extra:
            first, *others = (f"{item.get('key') or 'body'}: {item['message']}"[:300] for item in error.extra[:20])
            return Refusal(BAD_REQUEST, first, more=[Problem(code=BAD_REQUEST.name, message=m) for m in others])
        case 400:
            return Refusal(BAD_REQUEST, f"The request is malformed: {error.detail[:300]}.")
        case 404:
            return Refusal(NOT_FOUND, "There is no such route, or an id in its path is malformed. See /docs.")
        case 413:
            limit = request.route_handler.resolve_request_max_body_size()
            return Refusal(TOO_LARGE, f"The body is over the limit of {limit:,} bytes. Send less.")
        case status:
            return Refusal(ErrorCode(error.detail.lower().replace(" ", "_"), status), f"{error.detail}. See /docs.")
