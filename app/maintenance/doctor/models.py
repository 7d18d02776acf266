"""The language model and transcription, tried through the modules that use them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from rapidfuzz import fuzz, utils

from app.contracts.base import Traced, new_id, now_ms
from app.contracts.llm import (
    GENERATE,
    GET_ASR_STATUS,
    GET_LLM_STATUS,
    LlmConstraints,
    LlmInput,
    LlmRequest,
    ModelStatus,
    StepHeaders,
)
from app.contracts.llm_details import GET_LLM_DETAILS, LlmDetails
from app.contracts.subjects import Call
from app.contracts.voice import HEAR_SAMPLE
from app.maintenance.doctor.findings import Finding, Outcome, attempt
from app.modules.llm import advice
from app.platform.bus import Bus, open_bus
from app.platform.database.engine import Database, parse_url
from app.platform.runtime import Module, Runtime
from app.settings import OFF, Settings

_ANSWER_TIMEOUT_S = 120
_LEAST_SIMILARITY = 70
_TOOL = {
    "name": "map_show_route",
    "description": "Draws the route to an airport on the map.",
    "parameters": {
        "type": "object",
        "properties": {"code": {"type": "string", "description": "The airport's code"}},
        "required": ["code"],
    },
}
_TOOL_REQUEST = LlmInput(
    messages=[
        {"role": "system", "content": "Use the tools to do what the user asks."},
        {"role": "user", "content": "Show the route to DME"},
    ],
    tools=[{"type": "function", "function": _TOOL}],
)


async def examine_language_model(settings: Settings) -> AsyncIterator[Finding]:
    from app.modules.llm.module import MODULE

    if settings.llm_url == OFF:
        yield Finding("model", "off", "Only slash commands work. Set CHAT_AGENT_LLM_URL to connect a model.")
        return
    async with AsyncExitStack() as stack:
        bus = await stack.enter_async_context(open_bus())
        model = await attempt("model", _start(stack, MODULE, settings, bus, GET_LLM_STATUS))
        yield model
        if model.verdict == "FAILED":
            for check in ("tokenizer", "tool call"):
                yield Finding(check, "skipped", "It needs the model.")
            return
        yield await attempt("tokenizer", _count_tokens(bus, settings.request_deadline_s))
        yield await attempt("tool call", _call_a_tool(bus, settings.request_deadline_s))


async def examine_transcription(settings: Settings) -> AsyncIterator[Finding]:
    from app.modules.voice.module import MODULE

    if settings.asr_url == OFF:
        yield Finding("transcription", "off", "Voice is off. Set CHAT_AGENT_ASR_URL to turn it on.")
        return

    async def trial() -> Outcome:
        async with AsyncExitStack() as stack:
            bus = await stack.enter_async_context(open_bus())
            verdict, model = await _start(stack, MODULE, settings, bus, GET_ASR_STATUS)
            return (verdict, model) if verdict == "FAILED" else await _hear_sample(bus, model)

    yield await attempt("transcription", trial())


async def _start(
    stack: AsyncExitStack, module: Module, settings: Settings, bus: Bus, status_call: Call[Traced, ModelStatus]
) -> Outcome:
    """`bus` is in memory: on NATS, this module would take real requests from the running replicas."""
    # Neither module reads the database, so they can be tried while it is down.
    await stack.enter_async_context(module.run(Runtime(settings, bus, Database(parse_url("postgresql://")))))
    while (status := await bus.call(status_call, Traced())).state in ("downloading", "loading"):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    if status.state != "ready":
        details = status.problem and status.problem.details
        return "FAILED", (status.detail or f"It is {status.state}.") + (f" ({details})" if details else "")
    if status.warnings:
        return "warning", " ".join(warning.message for warning in status.warnings)
    return "ok", f"{status.name}{', embedded' if status.embedded else ''}"


async def _details(bus: Bus, timeout_s: float) -> LlmDetails:
    return await bus.call(GET_LLM_DETAILS, Traced(), timeout=max(timeout_s, _ANSWER_TIMEOUT_S))


async def _count_tokens(bus: Bus, timeout_s: float) -> Outcome:
    details = await _details(bus, timeout_s)
    context = details.context_tokens
    if short := advice.context_warning(details.server, context, details.wanted_context_tokens):
        return "warning", short
    if details.counting == "estimate":
        if details.server == "ollama":
            return "ok", "estimated, as Ollama cannot count" + (
                f"; the context is {context:,} tokens" if context else ""
            )
        proxy = "Let /tokenize through any proxy in front of it. " if details.server != "other" else ""
        return "warning", (
            f"The server does not count tokens, so they are estimated. {proxy}"
            "CHAT_AGENT_LLM_TOKENIZER, set to the model's tokenizer.json, makes the estimate closer."
        )
    return "ok", f"counted by {details.counting}" + (f"; the context is {context:,} tokens" if context else "")


async def _call_a_tool(bus: Bus, budget_s: float) -> Outcome:
    budget_ms = int(budget_s * 1000)
    step = StepHeaders(
        outer_request_id=new_id(),
        attempt_id=new_id(),
        generation_id=new_id(),
        deadline_ms=now_ms() + budget_ms,
        budget_ms=budget_ms,
    )
    request = LlmRequest(request_id=new_id(), input=_TOOL_REQUEST, constraints=LlmConstraints(max_output_tokens=256))
    headers = {name: str(value) for name, value in step}
    started = time.monotonic()
    response = await bus.call(GENERATE.to("doctor"), request, timeout=budget_s + 5, headers=headers)
    if not response.tool_calls:
        server = (await _details(bus, budget_s)).server
        remedy = f"Use a model that was trained to call tools, and check the server: {advice.TOOL_PARSING[server]}."
        if response.fault:
            return "FAILED", f"The model wrote a call that cannot run ({response.fault.code}). {remedy}"
        return "FAILED", f"Asked to show a route, the model called no tool and said {response.text[:80]!r}. {remedy}"
    call = response.tool_calls[0]
    if call.arguments["code"].upper() != "DME":
        return "warning", f"Asked for DME, the model chose {call.arguments['code']!r}. Score it with `chat-agent eval`."
    return "ok", f"{call.name}(DME) in {time.monotonic() - started:.1f} s"


async def _hear_sample(bus: Bus, model: str) -> Outcome:
    sample = await bus.call(HEAR_SAMPLE, Traced(), timeout=_ANSWER_TIMEOUT_S)
    if fuzz.ratio(sample.said, sample.heard, processor=utils.default_process) < _LEAST_SIMILARITY:
        return "FAILED", (
            f"The sample says {sample.said!r}, but {sample.heard[:80]!r} was heard. "
            "Serve a multilingual Whisper model, and check CHAT_AGENT_ASR_MODEL."
        )
    return "ok", f"{model}; heard {sample.heard!r}"
