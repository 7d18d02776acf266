"""Argument types that forgive what models really pass."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from app.contracts.base import Json, Text
from app.features.airports import strings
from app.kit import TOO_LARGE, Refusal

MAX_ROWS = 2000


def code_of(value: Json) -> Json:
    """Lets an airport that another function returned stand for its code."""
    return value.get("code", value) if isinstance(value, dict) else value


def _as_list(value: Json) -> Json:
    return value if isinstance(value, list) else [value] if value else []


Words = Annotated[Text, Field(max_length=200)]
Code = Annotated[Words, BeforeValidator(code_of)]
Codes = Annotated[list[Code], BeforeValidator(_as_list)]
Limit = Annotated[int, Field(ge=1, le=MAX_ROWS)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
Amount = Annotated[float, Field(ge=0, le=10**6)]


def too_many_rows(filters: str) -> Refusal:
    """A list is cut only by a `limit` that the caller can see; one that would be too long is refused."""
    return Refusal(TOO_LARGE, strings.TOO_MANY_ROWS(limit=MAX_ROWS, filters=filters))
