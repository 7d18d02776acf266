"""The two kinds of subject. Each is declared once, beside its messages.

A `*` in a pattern stands for one token, such as a user id, that the sender fills in with `to`.
"""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from app.contracts.base import Message

RequestT = TypeVar("RequestT", bound=Message)
ReplyT = TypeVar("ReplyT", bound=Message)


@dataclass(frozen=True)
class Subject:
    pattern: str

    def to(self, token: str) -> Self:
        return replace(self, pattern=self.pattern.replace("*", token))


@dataclass(frozen=True)
class Call(Subject, Generic[RequestT, ReplyT]):
    """One replica answers each request."""

    request: type[RequestT]
    reply: type[ReplyT]


@dataclass(frozen=True)
class Topic(Subject, Generic[RequestT]):
    """Every subscriber hears each message, at most once."""

    message: type[RequestT]
