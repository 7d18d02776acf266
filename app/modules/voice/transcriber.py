"""The client of an OpenAI-compatible transcription server. Importing it takes a second: do that in a thread."""

import asyncio
import io
import time
import wave
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import openai
import openai.resources.audio
import openai.resources.models
from pydantic import BaseModel, ValidationError

from app.contracts.base import storable
from app.contracts.errors import Refusal
from app.contracts.llm import ModelStatus
from app.contracts.voice import ASR_UNAVAILABLE, SAMPLE_RATE
from app.modules.voice import metrics, strings
from app.modules.voice.heard import Heard, Token
from app.modules.voice.profiles import profile_of
from app.modules.voice.prompt import HYPHENS_PROMPT
from app.modules.voice.servers import Endpoint, down, external_endpoint
from app.modules.voice.settings import VoiceSettings

_USUAL_MODEL = "whisper-1"
_PROBE_TIMEOUT_S = 3
_STATUS_LIFE_S = 5
# RFC 9218. Our worker answers such a request last and cheaply; other servers ignore the header.
_LOW_PRIORITY = {"Priority": "u=6"}
# RFC 7240. Only our worker heeds it, so only our worker is ever sent candidates.
_WITH_LOGPROBS = {"Prefer": "logprobs"}


class _Candidate(BaseModel):
    logprobs: list[Token]


class _Scores(BaseModel):
    logprobs: list[Token] | None = None
    candidates: list[_Candidate] = []


class Transcriber:
    def __init__(self, endpoint: Callable[[], Awaitable[Endpoint]], tuning: VoiceSettings, *, embedded: bool) -> None:
        self._endpoint = endpoint
        self._tuning = tuning
        # A proxy from the environment must not come between us and our own worker.
        self._client = openai.AsyncOpenAI(
            api_key="none", http_client=openai.DefaultAsyncHttpxClient(trust_env=not embedded)
        )
        self._model = tuning.asr_model
        self._in_flight = 0
        self._status, self._status_until = ModelStatus(state="loading"), 0.0
        self._probing = asyncio.Lock()

    @property
    def has_room_for_partial(self) -> bool:
        return self._in_flight < self._tuning.voice_max_partials

    async def final(self, pcm: bytes, *, prompted: bool = True) -> Heard:
        with metrics.TRANSCRIPTION_SECONDS.labels("final").time():
            return await self.transcribe(("phrase.wav", _wav(pcm)), partial=False, prompted=prompted)

    async def partial(self, pcm: bytes) -> str:
        with metrics.TRANSCRIPTION_SECONDS.labels("partial").time():
            return await self.transcribe(("phrase.wav", _wav(pcm)), partial=True)

    async def score(self, pcm: bytes, language: str, candidates: list[str]) -> list[list[Token]]:
        """How likely each token of each text is for the sound. It is for a server whose `final` had tokens."""
        with metrics.TRANSCRIPTION_SECONDS.labels("candidates").time():
            result = await self._post(
                ("phrase.wav", _wav(pcm)),
                retries=0,
                language=language,
                prompt=lambda _model: HYPHENS_PROMPT,
                extra_body={"candidates": candidates},
            )
        scored = [candidate.logprobs for candidate in _scores(result).candidates]
        if len(scored) != len(candidates):
            raise Refusal(ASR_UNAVAILABLE, strings.SERVER_DID_NOT_SCORE())
        return scored

    async def transcribe(self, file: tuple[str, bytes], *, partial: bool, prompted: bool = True) -> Heard:
        result = await self._post(
            file,
            retries=0 if partial else 2,
            language=self._tuning.asr_language or openai.omit,
            # With half a phrase to go on, Whisper would recite the prompt.
            prompt=(lambda model: profile_of(model).prompt) if prompted and not partial else None,
            extra_headers=_LOW_PRIORITY if partial else _WITH_LOGPROBS,
        )
        if not isinstance(text := getattr(result, "text", None), str):
            raise Refusal(ASR_UNAVAILABLE, strings.SERVER_GAVE_NO_TEXT())
        return Heard(" ".join(storable(text).split()), _scores(result).logprobs or ())

    async def status(self) -> ModelStatus:
        async with self._probing:
            if time.monotonic() >= self._status_until:
                try:
                    async with self._calling(_PROBE_TIMEOUT_S, retries=0) as client:
                        self._status = ModelStatus(state="ready", name=await self._find_model(client))
                except Refusal as refusal:
                    self._status = down(refusal, embedded=False)
                self._status_until = time.monotonic() + _STATUS_LIFE_S
        return self._status

    async def aclose(self) -> None:
        await self._client.close()

    async def _post(
        self, file: tuple[str, bytes], *, retries: int, prompt: Callable[[str], str] | None, **options: Any
    ) -> object:
        self._in_flight += 1
        try:
            async with self._calling(self._tuning.asr_timeout_s, retries) as client:
                model = self._model or await self._find_model(client)
                return await client.audio.transcriptions.create(
                    file=file, model=model, temperature=0, prompt=prompt(model) if prompt else openai.omit, **options
                )
        finally:
            self._in_flight -= 1

    async def _find_model(self, client: openai.AsyncOpenAI) -> str:
        try:
            names = [model.id for model in (await client.models.list()).data]
        except (openai.NotFoundError, AttributeError, TypeError, ValueError):
            names = []  # whisper.cpp, for one, has no list of models
        whisper_first = sorted(names, key=lambda name: "whisper" not in str(name).lower())
        self._model = self._tuning.asr_model or next(map(str, whisper_first), _USUAL_MODEL)
        return self._model

    @asynccontextmanager
    async def _calling(self, seconds: float, retries: int) -> AsyncIterator[openai.AsyncOpenAI]:
        """No message names the server's address: people other than the operator read them."""
        details = None
        try:
            async with asyncio.timeout(seconds):
                endpoint = await self._endpoint()
                yield self._client.with_options(
                    base_url=endpoint.url, api_key=endpoint.key or "none", max_retries=retries
                )
        except (TimeoutError, openai.APITimeoutError):
            problem = strings.SERVER_SLOW(seconds=seconds)
        except openai.APIConnectionError:
            problem = strings.SERVER_UNREACHABLE()
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            problem = strings.SERVER_REFUSED_KEY()
        except openai.RateLimitError:
            problem = strings.SERVER_BUSY()
        except openai.APIStatusError as error:
            said = error.body.get("message") if isinstance(error.body, dict) else None
            details = str(said)[:200].rstrip(".") if said else None
            problem = strings.SERVER_FAILED(status=error.status_code, reason=f": {details}" if details else "")
        except (openai.APIError, ValueError):
            problem = strings.SERVER_UNREADABLE()
        else:
            return
        raise Refusal(ASR_UNAVAILABLE, problem, details=details)


def for_server(url: str, tuning: VoiceSettings) -> Transcriber:
    async def endpoint() -> Endpoint:
        return external_endpoint(url, tuning)

    return Transcriber(endpoint, tuning, embedded=False)


def _scores(result: object) -> _Scores:
    """Another server may use these names for something else."""
    try:
        return _Scores.model_validate(result, from_attributes=True)
    except ValidationError:
        return _Scores()


def _wav(pcm: bytes) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(pcm)
    return buffer.getvalue()
