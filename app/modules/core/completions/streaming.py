"""A completion as server-sent events. Text cannot be taken back there, so it goes whole, after the checks."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from pydantic_core import to_json

from app.contracts.base import JsonObject, now_ms
from app.contracts.errors import Refusal
from app.modules.core.completions.errors import error_object
from app.modules.core.completions.shapes import Completion, CompletionBody

KEEP_ALIVE_S = 2


async def events(
    body: CompletionBody, request_id: str, finish: Callable[[], Awaitable[Completion]]
) -> AsyncIterator[bytes]:
    head = {"id": f"chatcmpl-{request_id}", "object": "chat.completion.chunk", "created": now_ms() // 1000}

    def event(**fields: object) -> bytes:
        return b"data: %s\n\n" % to_json({**head, "model": body.model, **fields})

    def chunk(delta: JsonObject, finish_reason: str | None = None) -> bytes:
        return event(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    yield chunk({"role": "assistant", "content": ""})
    waiting = asyncio.ensure_future(finish())
    try:
        while not (await asyncio.wait([waiting], timeout=KEEP_ALIVE_S))[0]:
            yield b": working\n\n"
        completion = waiting.result()
    except Refusal as refusal:
        error = error_object(refusal.problems, refusal.code.http_status, refusal.extra)
        yield b"data: %s\n\n" % to_json({"error": error})
    else:
        (choice,) = completion.choices
        yield chunk({"content": choice.message.content}) + chunk({}, choice.finish_reason)
        if body.stream_options and body.stream_options.include_usage:
            yield event(choices=[], usage=completion.usage)
    finally:
        # Only the waiting ends when a client hangs up. The request goes on.
        waiting.cancel()
    yield b"data: [DONE]\n\n"
