"""Where transcription happens: the server at ASR_URL, or the worker that we run as a child process."""

import asyncio
import os
import secrets
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import structlog
from pydantic import ValidationError

from app.contracts.base import Message
from app.contracts.errors import Refusal
from app.contracts.llm import ModelStatus
from app.contracts.voice import ASR_UNAVAILABLE
from app.contracts.words import Said
from app.modules.voice import strings
from app.modules.voice.settings import VoiceSettings
from app.platform import children

log = structlog.get_logger()

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 1, 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str | None


def external_endpoint(url: str, tuning: VoiceSettings) -> Endpoint:
    key = tuning.asr_api_key and tuning.asr_api_key.get_secret_value()
    return Endpoint(url.rstrip("/").removesuffix("/v1") + "/v1", key or None)


def down(reason: Refusal, *, embedded: bool) -> ModelStatus:
    return ModelStatus(state="down", embedded=embedded, detail=str(reason), problem=reason.problem)


class _Report(Message):
    """A line of the worker's stdout."""

    state: Literal["downloading", "loading", "ready", "down"]
    model: str
    progress: float | None
    detail: str | None
    url: str


class EmbeddedWorker:
    def __init__(self, cache_dir: Path, tuning: VoiceSettings) -> None:
        # -P keeps files in the working folder from shadowing modules.
        self._command = [sys.executable, "-P", "-m", "whisper_worker", "--port=0", f"--cache-dir={cache_dir}"]
        self._command += [f"--model={tuning.asr_model}"] if tuning.asr_model else []
        self._command += [f"--languages={tuning.asr_language}"] if tuning.asr_language else []
        # Without a key, any web page open on this machine could use the worker's port.
        self._key = secrets.token_urlsafe()
        self._url = ""
        self._changed = asyncio.Condition()
        self.status = ModelStatus(state="loading", embedded=True)

    async def endpoint(self) -> Endpoint:
        """Waits while the model loads."""
        async with self._changed:
            await self._changed.wait_for(lambda: self.status.state != "loading")
        if self.status.state == "downloading":
            raise Refusal(ASR_UNAVAILABLE, strings.WHISPER_DOWNLOADING())
        if problem := self.status.problem:
            raise Refusal(ASR_UNAVAILABLE, problem.said(), details=problem.details)
        return Endpoint(self._url, self._key)

    async def supervise(self) -> None:
        if not find_spec("whisper_ctranslate2"):
            await self._go_down(strings.NO_WHISPER())
            return
        pause = _FIRST_PAUSE_S
        while True:
            environment = os.environ | {"WHISPER_API_KEY": self._key}
            async with children.child(self._command, stdout=subprocess.PIPE, env=environment) as process:
                async for line in children.output_lines(process):
                    await self._read(line)
                code = await children.exit_code(process)
            if self.status.state == "ready":
                log.warning("Whisper stopped; starting it again", exit_code=code)
                await self._become(self.status.model_copy(update={"state": "loading"}))
                pause = _FIRST_PAUSE_S
            elif self.status.state != "down":
                await self._go_down(strings.WHISPER_STOPPED(code=code))
            await asyncio.sleep(pause)
            pause = min(pause * 4, _LONGEST_PAUSE_S)

    async def _read(self, line: bytes) -> None:
        try:
            report = _Report.model_validate_json(line)
        except ValidationError:
            return  # native libraries print here too
        self._url = report.url
        if report.state == "down":
            await self._go_down(strings.WHISPER_UNUSABLE(reason=report.detail), report.detail)
            return
        if report.state == "ready":
            log.info("Whisper is ready", model=report.model, where=report.detail)
        elif report.progress is not None and int(report.progress * 10) != int((self.status.progress or 0) * 10):
            log.info("downloading Whisper", model=report.model, done=f"{report.progress:.0%}")
        await self._become(ModelStatus(state=report.state, name=report.model, embedded=True, progress=report.progress))

    async def _go_down(self, reason: Said, details: str | None = None) -> None:
        log.error("speech recognition is down", reason=str(reason))
        await self._become(down(Refusal(ASR_UNAVAILABLE, reason, details=details), embedded=True))

    async def _become(self, status: ModelStatus) -> None:
        async with self._changed:
            self.status = status
            self._changed.notify_all()
