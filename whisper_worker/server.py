"""OpenAI's transcription API."""

import asyncio
import logging
import re
import secrets
import threading
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from litestar import Litestar, MediaType, Request, Response, get, post
from litestar.datastructures import UploadFile
from litestar.exceptions import HTTPException

from whisper_worker import audio
from whisper_worker.errors import Rejected
from whisper_worker.status import Status
from whisper_worker.turns import Turns

if TYPE_CHECKING:
    from whisper_worker.engine import Engine, Transcription

log = logging.getLogger("whisper_worker")

MAX_UPLOAD_BYTES = 25 * 1024 * 1024
_FORMATS = ("json", "text", "verbose_json")
# RFC 9218: urgency runs from 0 to 7, and is 3 unless stated.
_LOW_PRIORITY = re.compile(r"\bu=[4-7]\b")
# RFC 7240. Unlike OpenAI's `include[]`, which some servers refuse, it can be sent to any.
_PREFER_LOGPROBS = re.compile(r"\blogprobs\b")
_MAX_CANDIDATES = 16
HttpRequest = Request[Any, Any, Any]


@dataclass
class Worker:
    status: Status
    turns: Turns
    key: str | None
    engine: "Engine | None" = None

    def authorise(self, request: HttpRequest) -> None:
        sent = request.headers.get("authorization", "")
        if self.key and not secrets.compare_digest(sent.encode(), f"Bearer {self.key}".encode()):
            raise Rejected(401, "invalid_api_key", "Send the worker's WHISPER_API_KEY as a Bearer token.")

    async def transcribe(
        self,
        data: bytes,
        language: str | None,
        prompt: str | None,
        draft: bool,
        *,
        logprobs: bool = False,
        candidates: tuple[str, ...] = (),
    ) -> "Transcription":
        if (engine := self.engine) is None:
            raise Rejected(503, "not_ready", f"The model is {self.status.current['state']}. See /health.")
        from whisper_worker.engine import Job

        if language:
            engine.check_language(language)
        abandoned = threading.Event()
        async with self.turns.take(draft=draft):
            work = asyncio.ensure_future(
                asyncio.to_thread(
                    lambda: engine.transcribe(
                        Job(audio.decode(data), language, prompt, draft, abandoned, logprobs, candidates)
                    )
                )
            )
            try:
                return await asyncio.shield(work)
            finally:
                # A thread cannot be cancelled, and its turn lasts until it ends.
                abandoned.set()
                await asyncio.gather(work, return_exceptions=True)


def create_application(worker: Worker) -> Litestar:
    @get("/health")
    async def health() -> Response[dict[str, object]]:
        body = worker.status.current | {"waiting": worker.turns.waiting}
        if worker.engine:
            body["concurrency"] = worker.engine.concurrency
        return Response(body, status_code=200 if worker.engine else 503)

    @get("/v1/models")
    async def models(request: HttpRequest) -> dict[str, object]:
        worker.authorise(request)
        if worker.engine is None:
            raise Rejected(503, "not_ready", f"The model is {worker.status.current['state']}. See /health.")
        model = {"id": worker.status.model, "object": "model", "created": 0, "owned_by": "whisper_worker"}
        return {"object": "list", "data": [model]}

    @post("/v1/audio/transcriptions", status_code=200, request_max_body_size=MAX_UPLOAD_BYTES)
    async def transcriptions(request: HttpRequest) -> Response[Any]:
        """`model` is ignored: the worker has one."""
        worker.authorise(request)
        form = await request.form()
        fields = {name: value for name, value in form.items() if isinstance(value, str) and value}
        if not isinstance(file := form.get("file"), UploadFile):
            raise Rejected(400, "missing_file", "Send the audio as the multipart field `file`.")
        shape = fields.get("response_format", "json")
        if shape not in _FORMATS or fields.get("stream") == "true":
            raise Rejected(400, "unsupported_format", f"`response_format` is {', '.join(_FORMATS)}, without `stream`.")
        draft = _LOW_PRIORITY.search(request.headers.get("priority", "")) is not None
        logprobs = _PREFER_LOGPROBS.search(request.headers.get("prefer", "")) is not None
        candidates = _candidates(form.getall("candidates[]", []))
        data, language, prompt = await file.read(), fields.get("language"), fields.get("prompt")

        work = asyncio.create_task(
            worker.transcribe(data, language, prompt, draft, logprobs=logprobs, candidates=candidates)
        )
        hung_up = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            work.cancel()
            hung_up.cancel()
            await asyncio.wait([work, hung_up])
        if work.cancelled():
            raise Rejected(499, "client_closed", "The client hung up.")
        return _render(work.result(), shape)

    return Litestar(
        [health, models, transcriptions],
        exception_handlers={Exception: _render_failure},
        openapi_config=None,
        logging_config=None,
    )


def _candidates(fields: list[object]) -> tuple[str, ...]:
    texts = tuple(text.strip() for text in fields if isinstance(text, str) and text.strip())
    if not len(texts) == len(fields) <= _MAX_CANDIDATES:
        raise Rejected(400, "invalid_candidates", f"Send at most {_MAX_CANDIDATES} `candidates[]`, each with text.")
    return texts


def _render(result: "Transcription", shape: str) -> Response[Any]:
    if shape == "text":
        return Response(result.text + "\n", media_type=MediaType.TEXT)
    body: dict[str, object] = {"text": result.text}
    if result.tokens:
        body["logprobs"] = result.tokens
    if result.candidates:
        body["candidates"] = [{"logprobs": tokens} for tokens in result.candidates]
    if shape == "verbose_json":
        segments = [{"id": index, **asdict(segment)} for index, segment in enumerate(result.segments)]
        body |= {"language": result.language, "duration": result.duration, "segments": segments}
    return Response(body)


def _render_failure(_: HttpRequest, error: Exception) -> Response[Any]:
    if isinstance(error, HTTPException) and error.status_code == 413:
        error = Rejected(
            413, "file_too_large", f"The upload is over {MAX_UPLOAD_BYTES >> 20} MiB. Compress or split it."
        )
    elif isinstance(error, HTTPException) and error.status_code < 500:
        error = Rejected(error.status_code, "invalid_request", error.detail)
    elif isinstance(error, UnicodeError):
        error = Rejected(400, "invalid_request", "A form field is not UTF-8.")
    elif not isinstance(error, Rejected):
        log.error("transcription failed", exc_info=error)
        error = Rejected(500, "internal", "An internal error. The worker's log has the details.")
    kind = "server_error" if error.status >= 500 else "invalid_request_error"
    return Response(
        {"error": {"message": str(error), "type": kind, "param": None, "code": error.code}},
        status_code=error.status,
        headers={"Retry-After": "1"} if error.status in (429, 503) else {},
    )
