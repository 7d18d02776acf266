"""Pydantic AI drives a turn: model, tools, model, until an answer passes its check or a plan is proposed.

The prompt comes from `Conversation`, not from Pydantic AI's message list, so that what is sent and what is stored
are one format, and ours.
"""

from contextvars import ContextVar
from typing import Any

import pydantic_ai
from pydantic_ai import Agent, CallDeferred, DeferredToolRequests, ModelRetry, RunContext, Tool
from pydantic_ai.messages import ModelMessage, ModelResponse, ModelResponsePart, TextPart, ToolCallPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import UsageLimits

from app.contracts.base import JsonObject
from app.contracts.errors import Refusal
from app.modules.agent.prompt import TOOLS
from app.modules.agent.turn import Turn

pydantic_ai.BANNER_ENABLED = False

# A model is not given the run's dependencies.
_turn: ContextVar[Turn] = ContextVar("turn")
# `Generator` counts steps, because it also sees those that made no usable call.
_NO_LIMITS = UsageLimits(request_limit=None)


class GatewayModel(Model):
    @property
    def model_name(self) -> str:
        return "gateway"

    @property
    def system(self) -> str:
        return "chat-agent"

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        response = await _turn.get().generate()
        calls: list[ModelResponsePart] = [ToolCallPart(c.name, c.arguments, c.id) for c in response.tool_calls]
        return ModelResponse(calls or [TextPart(response.text)])


def _tool(schema: JsonObject) -> Tool[None]:
    name = schema["name"]

    async def call(context: RunContext[None], /, **arguments: Any) -> None:
        if await _turn.get().use_tool(name, arguments, context.tool_call_id or ""):
            raise CallDeferred

    return Tool.from_schema(call, name, schema["description"], schema["parameters"], takes_ctx=True, sequential=True)


_agent = Agent[None, str | DeferredToolRequests](
    GatewayModel(),
    name="chat-agent",
    tools=[_tool(tool["function"]) for tool in TOOLS],
    output_type=[str, DeferredToolRequests],
)


@_agent.output_validator
async def _check(output: str | DeferredToolRequests) -> str | DeferredToolRequests:
    if isinstance(output, str) and (correction := _turn.get().challenge(output)):
        raise ModelRetry(correction)
    return output


async def run_loop(turn: Turn) -> str:
    """The answer, or the words that came with a proposal."""
    _turn.set(turn)
    try:
        with turn.begun_early():
            await _agent.run(turn.attempt.request.text, usage_limits=_NO_LIMITS)
    except Refusal:
        # An answer with a warning is worth more than an error from the attempt to improve it.
        if turn.challenged is None:
            raise
        return turn.challenged
    return turn.latest.text
