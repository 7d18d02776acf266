"""What the agent asks of the model gateway."""

from typing import Literal

from app.contracts.base import JsonObject, Message, Traced
from app.contracts.errors import ErrorCode, Problem
from app.contracts.replies import Usage
from app.contracts.subjects import Call, Topic

INPUT_TOO_LONG = ErrorCode("input_too_long", 413)
MODEL_UNAVAILABLE = ErrorCode("model_unavailable", 503)
MODEL_FAILED = ErrorCode("model_failed", 503)
BAD_TOOL_CALL = ErrorCode("bad_tool_call", 503)


class LlmInput(Message):
    messages: list[JsonObject]
    """OpenAI chat messages, the system message first."""
    tools: list[JsonObject]
    text_only: bool = False
    """No call is wanted. The tools stay in the prompt, so that its start is still cached."""
    turn_starts: list[int] = []
    """Where each turn begins in `messages`; the last is the current one. Only the others may be dropped."""


class LlmConstraints(Message):
    max_input_tokens: int | None = None
    max_output_tokens: int | None = None


class LlmRequest(Traced):
    """One model step, with a `request_id` of its own. `StepHeaders` travel with it."""

    mode: Literal["agent_step"] = "agent_step"
    input: LlmInput
    constraints: LlmConstraints = LlmConstraints()


class StepHeaders(Message):
    outer_request_id: str
    attempt_id: str
    generation_id: str
    deadline_ms: int
    budget_ms: int
    """Time left, which unlike the deadline does not depend on two clocks agreeing."""


class ToolCall(Message):
    id: str
    name: str
    arguments: JsonObject


class LlmResponse(Message):
    text: str = ""
    tool_calls: list[ToolCall] = []
    """Checked against the tools' names and schemas."""
    fault: Problem | None = None
    """The model wrote a call that cannot run. The message tells it what to fix; nothing else here counts."""
    truncated: bool = False
    dropped_turns: int = 0
    """Old turns left out to fit. The agent leaves them out from then on, which keeps the prefix stable."""
    usage: Usage = Usage()


GENERATE = Call("nats.llm.*", LlmRequest, LlmResponse)


class Delta(Message):
    request_id: str
    """The outer request."""
    attempt_id: str
    generation_id: str
    index: int
    """From 0 within the generation."""
    text: str


DELTAS = Topic("chat.agent.stream", Delta)


class ModelStatus(Message):
    state: Literal["off", "downloading", "loading", "ready", "down"]
    name: str | None = None
    embedded: bool = False
    small: bool = False
    progress: float | None = None
    """0 to 1 while downloading."""
    detail: str | None = None
    """When down: the cause and the remedy."""


GET_LLM_STATUS = Call("chat.llm.status", Traced, ModelStatus)
GET_ASR_STATUS = Call("chat.voice.status", Traced, ModelStatus)


class Prefix(Message):
    """What every prompt starts with."""

    messages: list[JsonObject]
    tools: list[JsonObject]


class PrefixQuery(Traced):
    small_model: bool
    model_name: str | None = None


GET_PREFIX = Call("chat.agent.prefix", PrefixQuery, Prefix)
"""The gateway asks for it to warm the embedded model's cache."""
