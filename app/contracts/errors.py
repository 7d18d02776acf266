"""Refusals. Codes that belong to one area are declared beside that area's messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.contracts.base import JsonObject, Message, Text


@dataclass(frozen=True)
class ErrorCode:
    name: str
    http_status: int


BAD_REQUEST = ErrorCode("bad_request", 400)
UNAUTHENTICATED = ErrorCode("unauthenticated", 401)
FORBIDDEN = ErrorCode("forbidden", 403)
NOT_FOUND = ErrorCode("not_found", 404)
CONFLICT = ErrorCode("conflict", 409)
TOO_LARGE = ErrorCode("too_large", 413)
BUSY = ErrorCode("busy", 429)
RATE_LIMITED = ErrorCode("rate_limited", 429)
INTERNAL = ErrorCode("internal", 500)
UNAVAILABLE = ErrorCode("unavailable", 503)
TIMEOUT = ErrorCode("timeout", 503)


class Problem(Message):
    code: str
    message: Text


class RefusalBody(Message):
    ok: bool = False
    errors: list[Problem]


class Refusal(Exception):
    """An expected failure. It crosses the bus and becomes the HTTP body, so its message names cause and remedy.

    `more` lists further problems, such as the other bad rows of a file; `extra` adds fields to the body.
    """

    def __init__(
        self, code: ErrorCode, message: str, *, more: Sequence[Problem] = (), extra: JsonObject | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.problems = [Problem(code=code.name, message=message), *more]
        self.extra = extra or {}

    @property
    def problem(self) -> Problem:
        return self.problems[0]
