"""What a transcriber says of a phrase."""

from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field


class Token(BaseModel):
    token: str
    logprob: float = Field(le=0, allow_inf_nan=False)


class Heard(str):
    """The text, with how sure Whisper was of each token if the server tells."""

    tokens: Sequence[Token]

    def __new__(cls, text: str, tokens: Sequence[Token] = ()) -> Self:
        heard = super().__new__(cls, text)
        heard.tokens = tokens
        return heard


def by_character(tokens: Sequence[Token]) -> tuple[str, list[float]]:
    """The text, and each token's log probability at its last character, so that a slice's sum is its own."""
    text = "".join(token.token for token in tokens)
    logprobs = [0.0] * len(text)
    end = 0
    for token in tokens:
        if token.token:
            end += len(token.token)
            logprobs[end - 1] = token.logprob
    return text, logprobs
