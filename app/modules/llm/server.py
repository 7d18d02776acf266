"""One model on one OpenAI-compatible server."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp

from app.contracts.base import JsonObject, storable
from app.contracts.errors import Refusal
from app.contracts.llm import MODEL_UNAVAILABLE, LlmConstraints, LlmInput, LlmResponse
from app.contracts.llm_details import LlmDetails
from app.contracts.replies import Usage
from app.modules.llm import metrics
from app.modules.llm.answers import conclude
from app.modules.llm.client import Client, read_failure
from app.modules.llm.counting import TokenCounter
from app.modules.llm.failures import KeyRejected, Rejected
from app.modules.llm.pacing import Pace
from app.modules.llm.settings import LlmSettings
from app.modules.llm.stream import StreamReader
from app.modules.llm.trimming import fit

TextSink = Callable[[str], Awaitable[None]]

_SMALL_BELOW_PARAMETERS = 5e9
# The size in "Qwen3-4B" or "SmolLM2-135M", but not the active experts in "30B-A3B" or the context in "7B-1M".
_SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(\d{1,4}(?:\.\d+)?(?=b)|\d{2,3}(?=m))([bm])(?![a-z])")
# Where a look-up is due, SmolLM3's token <tool_call> trails the first word of a guess by up to 5; in small talk, by 19.
_SMOLLM3_CALL_BIAS = {"128015": 6}
# Its markers, from <think> to </tool_call>, and its unused tokens have almost one embedding: any may stand for a call.
_SMOLLM3_NO_MARKERS = {str(token): -100 for token in range(128_000, 128_256) if token != 128_012}
_CONTROL_TOKEN = re.compile(r"<(?=\|\w{1,40}\|>)")


def is_small(name: str) -> bool:
    size = _SIZE_IN_NAME.search(name.lower())
    return size is not None and float(size[1]) * {"b": 1e9, "m": 1e6}[size[2]] < _SMALL_BELOW_PARAMETERS


@dataclass(frozen=True)
class ModelCard:
    name: str
    small: bool
    context_tokens: int | None = None


class ModelServer:
    def __init__(self, client: Client, model: str | None, tuning: LlmSettings) -> None:
        self._client = client
        self._model = model
        self._tuning = tuning
        self._counter = TokenCounter(client, tuning.llm_tokenizer)
        self._pace = Pace(tuning.llm_batch_ms)
        self._card: ModelCard | None = None

    async def describe(self, *, retry: bool = True) -> ModelCard:
        """Asks the server what it serves now."""
        try:
            listing = await self._client.json("/v1/models", retry=retry)
        except Rejected as rejection:
            # Some gateways list nothing, and a named model needs no list.
            if self._model is None or isinstance(rejection, KeyRejected):
                raise
            listing = None
        entries = listing.get("data") if isinstance(listing, dict) else None
        entries = entries if isinstance(entries, list) else []
        served = {str(entry.get("id")): entry for entry in entries if isinstance(entry, dict)}
        name = self._model or next(iter(served), None)
        if name is None:
            raise Refusal(MODEL_UNAVAILABLE, "The model server lists no model. Load one, or set CHAT_AGENT_LLM_MODEL.")
        self._card = _card(storable(name), served.get(name, {}))
        return self._card

    async def details(self) -> LlmDetails:
        card = await self.describe()
        await self.count([{"role": "user", "content": "."}], [])
        wanted = self._tuning.context_tokens
        return LlmDetails(
            counting=self._counter.method, context_tokens=card.context_tokens, wanted_context_tokens=wanted
        )

    async def count(self, messages: list[JsonObject], tools: list[JsonObject]) -> int:
        return await self._counter.count(_prompt(self._card or await self.describe(), messages, tools))

    async def step(self, given: LlmInput, constraints: LlmConstraints, on_text: TextSink) -> LlmResponse:
        card = self._card or await self.describe()
        max_input = constraints.max_input_tokens or self._tuning.llm_max_input_tokens
        max_output = constraints.max_output_tokens or self._tuning.llm_max_output_tokens
        if context := card.context_tokens:
            max_input = min(max_input, context - min(max_output, context // 4))
        fitted = await fit(given, max_input, lambda messages: self.count(messages, given.tools))
        if context:
            max_output = min(max_output, context - fitted.tokens)
        prompt = _prompt(card, fitted.messages, given.tools)
        stream = await self._complete(prompt, max_output, on_text, text_only=given.text_only)
        usage = stream.usage or Usage(model_steps=1, input_tokens=fitted.tokens)
        metrics.record_usage(usage)
        response = conclude(stream, given.tools, usage)
        if fitted.dropped_turns:
            metrics.TRIMS.inc()
            return response.model_copy(update={"dropped_turns": fitted.dropped_turns})
        return response

    async def warm(self, messages: list[JsonObject], tools: list[JsonObject]) -> None:
        """Has the server read the start that all prompts share, so that it is in the cache."""

        async def ignore(_text: str) -> None:
            pass

        card = self._card or await self.describe()
        await self._complete(_prompt(card, [*messages, {"role": "user", "content": "."}], tools), 1, ignore)

    async def _complete(
        self, prompt: JsonObject, max_tokens: int, on_text: TextSink, *, text_only: bool = False
    ) -> StreamReader:
        body = prompt | {
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": 0,
            "max_tokens": max_tokens,
        }
        if "tools" in prompt:
            body |= {"tool_choice": "none" if text_only else "auto", "parallel_tool_calls": False}
            if "smollm3" in prompt["model"].lower():
                body["logit_bias"] = _SMOLLM3_NO_MARKERS if text_only else _SMOLLM3_CALL_BIAS
        try:
            async with self._client.open("/v1/chat/completions", body) as response:
                if response.content_type in ("text/html", "application/json"):
                    raise await read_failure(response)
                with self._pace.streaming():
                    return await self._read(response.content, on_text)
        except Refusal:
            # The server may come back with another model.
            self._card = None
            raise

    async def _read(self, content: aiohttp.StreamReader, on_text: TextSink) -> StreamReader:
        stream, wake, loop = StreamReader(), asyncio.Event(), asyncio.get_running_loop()
        content.on_eof(wake.set)
        while not (stream.done or content.at_eof()):
            data = content.read_nowait()
            if not data:
                async with asyncio.timeout(self._client.stall_s):
                    data = await content.readany()
            if text := stream.feed(data):
                await on_text(text)
            # Deltas gather in the buffer during this pause, so a batch costs one wake-up and one message. The end of
            # the response cuts it short. After [DONE] it lets that end arrive, which keeps the connection open.
            if (text or stream.calls or stream.done) and not content.is_eof():
                wake.clear()
                timer = loop.call_later(self._pace.pause_s, wake.set)
                await wake.wait()
                timer.cancel()
        if text := stream.finish():
            await on_text(text)
        return stream


def _prompt(card: ModelCard, messages: list[JsonObject], tools: list[JsonObject]) -> JsonObject:
    """All that the chat template sees, so that counting and generating agree."""
    messages = [_inert(message) for message in messages]
    prompt = {"model": card.name, "messages": messages, "chat_template_kwargs": {"enable_thinking": False}}
    # vLLM refuses an empty list.
    return {**prompt, "tools": tools} if tools else prompt


def _inert(message: JsonObject) -> JsonObject:
    """Servers read `<|im_start|>` as a control token wherever it stands, so data could pose as the system."""
    content = message.get("content")
    if isinstance(content, str) and "<|" in content:
        return message | {"content": _CONTROL_TOKEN.sub("<\u200b", content)}
    return message


def _card(name: str, entry: JsonObject) -> ModelCard:
    """vLLM reports `max_model_len`; llama.cpp reports `meta`."""
    meta = entry["meta"] if isinstance(entry.get("meta"), dict) else {}
    parameters, context = meta.get("n_params"), entry.get("max_model_len") or meta.get("n_ctx")
    small = parameters < _SMALL_BELOW_PARAMETERS if isinstance(parameters, int) else is_small(name)
    return ModelCard(name, small, context if isinstance(context, int) and context > 0 else None)
