"""Refusals. Codes that belong to one area are declared beside that area's messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field, model_validator

from app.contracts.base import Json, JsonObject, Message, Text, storable
from app.contracts.words import Said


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
    """English. Given as a filled-in `Phrase`, it also sets `key`, `params` and `message_ru`."""
    key: str | None = Field(default=None, exclude_if=lambda value: not value)
    params: JsonObject | None = Field(default=None, exclude_if=lambda value: not value)
    message_ru: Text | None = Field(default=None, exclude_if=lambda value: not value)
    details: Text | None = Field(default=None, exclude_if=lambda value: not value)
    """For developers, in English: what a library or the system said."""

    @model_validator(mode="before")
    @classmethod
    def _in_both_languages(cls, fields: Json) -> Json:
        if not isinstance(fields, dict) or not isinstance(said := fields.get("message"), Said):
            return fields
        params = {name: storable(value) if isinstance(value, str) else value for name, value in said.params.items()}
        return fields | {"message": str(said), "key": said.key, "params": params, "message_ru": said.ru}

    def said(self) -> Said:
        return Said(self.message, self.message_ru or "", self.key or "", self.params)


class RefusalBody(Message):
    ok: bool = False
    errors: list[Problem]


class Refusal(Exception):
    """An expected failure. It crosses the bus and becomes the HTTP body, so its message names cause and remedy.

    A message that a person can see is a filled-in `Phrase`.
    `more` lists further problems, such as the other bad rows of a file; `extra` adds fields to the body.
    """

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        *,
        more: Sequence[Problem] = (),
        extra: JsonObject | None = None,
        details: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.problems = [Problem(code=code.name, message=message, details=details), *more]
        self.extra = extra or {}

    @property
    def problem(self) -> Problem:
        return self.problems[0]


def is_outage(refusal: Refusal) -> bool:
    """Whether the same call may succeed in a moment."""
    return refusal.code in (UNAVAILABLE, TIMEOUT)
