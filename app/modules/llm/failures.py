"""What a model server's errors mean to the person who runs it."""

import json
import re
import textwrap

from app.contracts.base import Json, storable
from app.contracts.errors import Refusal
from app.contracts.llm import INPUT_TOO_LONG, MODEL_FAILED, MODEL_UNAVAILABLE

PASSING_STATUSES = frozenset({429, 502, 503, 504})
PARSER_REMEDY = "vLLM needs --enable-auto-tool-choice and the model's --tool-call-parser; llama.cpp needs --jinja"

_OVERFLOW = re.compile(r"context (size|length|window)|maximum model length", re.IGNORECASE)


class Rejected(Refusal):
    """The server is there, and asking again would get the same answer."""


class KeyRejected(Rejected):
    pass


def error_text(error: Json) -> str:
    """The message in an error object, wherever this kind of server puts it."""
    while isinstance(error, dict) and (inner := error.get("error") or error.get("message") or error.get("detail")):
        error = inner
    return storable(textwrap.shorten(str(error)[:2000], 300, placeholder="…")).rstrip(".")


def http_failure(status: int, body: str) -> Refusal:
    try:
        said = error_text(json.loads(body))
    except (ValueError, RecursionError):
        said = "a web page, probably a proxy's" if body.lstrip().startswith("<") else error_text(body)
    cause = f"The model server answered HTTP {status} ({said or 'no details'})."
    if status in PASSING_STATUSES:
        return Refusal(MODEL_UNAVAILABLE, f"{cause} It is busy or starting; try again in a moment.")
    if status in (401, 403):
        # The body is left out: some servers quote the key in it.
        return KeyRejected(MODEL_UNAVAILABLE, f"The model server answered HTTP {status}. Check CHAT_AGENT_LLM_API_KEY.")
    if status < 400 or status in (404, 405):
        return Rejected(MODEL_UNAVAILABLE, f"{cause} Check CHAT_AGENT_LLM_URL and CHAT_AGENT_LLM_MODEL.")
    if _OVERFLOW.search(said):
        remedy = "Start a new chat, or lower CHAT_AGENT_LLM_MAX_INPUT_TOKENS to fit the server's context."
        return Rejected(INPUT_TOO_LONG, f"{cause} {remedy}")
    return Rejected(MODEL_FAILED, f"{cause} Try again; if it lasts, read the model server's log.")
