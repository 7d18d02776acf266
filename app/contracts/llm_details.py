"""What the gateway has found out about the model server, for `chat-agent doctor`."""

from typing import Literal

from app.contracts.base import Message, Traced
from app.contracts.subjects import Call

CountingMethod = Literal["vllm", "llama.cpp", "estimate"]
ServerKind = Literal["vllm", "llama.cpp", "ollama", "other"]


class LlmDetails(Message):
    counting: CountingMethod
    context_tokens: int | None
    """None if the server does not say."""
    wanted_context_tokens: int
    """The input and output budgets together. On a server with less, the gateway shrinks them to fit."""
    server: ServerKind = "other"


GET_LLM_DETAILS = Call("chat.llm.details", Traced, LlmDetails)
"""Asks the server. Like a step, it waits for a model that is loading and refuses if there is none."""
