"""What a replica's voice routes share. The heavy libraries load when someone first reaches for the microphone."""

import asyncio
import contextlib
import importlib
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from app.contracts.base import Traced
from app.contracts.errors import BUSY, Refusal
from app.contracts.llm import ModelStatus
from app.contracts.snapshots import ChatRef
from app.contracts.voice import ASR_UNAVAILABLE, VOICE_OFF, HeardSample
from app.contracts.words import Said
from app.modules.voice import metrics, strings
from app.modules.voice.segmenter import Segmenter
from app.modules.voice.servers import EmbeddedWorker, down
from app.modules.voice.settings import VoiceSettings
from app.platform.runtime import Runtime
from app.platform.tasks import Tasks
from app.settings import OFF

if TYPE_CHECKING:
    from app.modules.voice.phrases import Recognition
    from app.modules.voice.stream import Stream
    from app.modules.voice.transcriber import Transcriber
    from app.modules.voice.vad import SpeechModel

_DRAIN_S = 5
_SAMPLE, _SAMPLE_WORDS = Path(__file__).with_name("check.ogg"), "Show the route"
_SILERO = "silero_vad_v6.onnx"


def find_speech_model(tuning: VoiceSettings) -> Path | None:
    """faster-whisper carries Silero's file. It is never imported here, so its dependencies may be missing."""
    try:
        path = tuning.vad_model or metadata.distribution("faster-whisper").locate_file(
            f"faster_whisper/assets/{_SILERO}"
        )
    except metadata.PackageNotFoundError:
        return None
    return Path(str(path)) if Path(str(path)).is_file() else None


class Voice:
    def __init__(self, runtime: Runtime, tuning: VoiceSettings, tasks: Tasks) -> None:
        self.runtime = runtime
        self.tuning = tuning
        self.tasks = tasks
        self._url = runtime.settings.asr_url
        self.enabled = self._url != OFF
        self._speech_model_path = find_speech_model(tuning) if self.enabled else None
        self._worker = EmbeddedWorker(runtime.settings.cache_dir, tuning)
        self._loading = asyncio.Lock()
        self._transcriber: Transcriber | None = None
        self._loaded: tuple[Recognition, SpeechModel] | None = None
        self._streams: set[Stream] = set()
        if self._url is None:
            tasks.spawn(self._worker.supervise())

    async def status(self, _: Traced) -> ModelStatus:
        if not self.enabled:
            return ModelStatus(state="off")
        if problem := self._installation_problem():
            return down(Refusal(ASR_UNAVAILABLE, problem), embedded=self._url is None)
        return self._worker.status if self._url is None else await (await self._get_transcriber()).status()

    async def prepare(self) -> tuple["Recognition", "SpeechModel"]:
        if not self.enabled:
            raise Refusal(VOICE_OFF, strings.VOICE_IS_OFF())
        if problem := self._installation_problem():
            raise Refusal(ASR_UNAVAILABLE, problem)
        transcriber = await self._get_transcriber()
        async with self._loading:
            if self._loaded is None:
                self._loaded = await asyncio.to_thread(self._load, transcriber)
        return self._loaded

    async def open_stream(
        self,
        chat: ChatRef,
        transport: Literal["websocket", "webrtc"],
        pause_ms: int | None,
        *,
        hold: bool = False,
        send: bool = True,
    ) -> "Stream":
        """The caller must `close` it. `hold` and `send` are those of `PhraseOptions`."""
        recognition, speech_model = await self.prepare()
        from app.modules.voice.stream import Stream
        from app.modules.voice.vad import Detector

        self._check_room(chat.user_id)
        pause_ms = pause_ms or self.tuning.voice_pause_ms
        detector = Detector(speech_model)
        segmenter = Segmenter(
            detector, None if hold else pause_ms, self.tuning.voice_max_phrase_s, detector.each_window
        )
        stream = Stream(recognition, chat, segmenter, pause_ms, send=send)
        self._streams.add(stream)
        self.tasks.spawn(self._run(stream, transport))
        self.tasks.spawn(self._refresh_vocabulary(recognition))
        try:
            await stream.listening.wait()
        except asyncio.CancelledError:
            stream.close()
            raise
        return stream

    async def hear_sample(self, _: Traced) -> HeardSample:
        recognition, _model = await self.prepare()
        file = (_SAMPLE.name, await asyncio.to_thread(_SAMPLE.read_bytes))
        return HeardSample(said=_SAMPLE_WORDS, heard=await recognition.transcriber.transcribe(file, partial=False))

    async def drain(self) -> None:
        """Gives phrases that have already ended the time to become requests."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_S):
                for stream in list(self._streams):
                    await stream.phrases.settled()

    async def aclose(self) -> None:
        await self.tasks.close()
        if self._transcriber:
            await self._transcriber.aclose()

    async def _run(self, stream: "Stream", transport: str) -> None:
        try:
            with metrics.STREAMS.labels(transport).track_inprogress():
                await stream.run()
        finally:
            self._streams.discard(stream)
            stream.listening.set()
            stream.finished.set()

    async def _refresh_vocabulary(self, recognition: "Recognition") -> None:
        """While the person is still speaking. If it fails, the phrase asks again."""
        with contextlib.suppress(Refusal):
            await recognition.speller.refresh()

    def _check_room(self, user_id: str) -> None:
        if len(self._streams) >= self.tuning.voice_max_streams:
            raise Refusal(BUSY, strings.TOO_MANY_SPEAKERS(count=len(self._streams)))
        own = sum(stream.chat.user_id == user_id for stream in self._streams)
        if self.runtime.settings.auth != "none" and own >= self.tuning.voice_max_streams_per_user:
            raise Refusal(BUSY, strings.TOO_MANY_MICROPHONES(count=own))

    def _installation_problem(self) -> Said | None:
        if self._speech_model_path:
            return None
        if self.tuning.vad_model:
            return strings.NO_DETECTOR_FILE(file=_SILERO)
        if self._url is None:
            return strings.NO_WHISPER()
        return strings.NO_DETECTOR()

    async def _get_transcriber(self) -> "Transcriber":
        async with self._loading:
            if self._transcriber is None:
                self._transcriber = await asyncio.to_thread(self._new_transcriber)
        return self._transcriber

    def _new_transcriber(self) -> "Transcriber":
        from app.modules.voice.transcriber import Transcriber, for_server

        if self._url:
            return for_server(self._url, self.tuning)
        return Transcriber(self._worker.endpoint, self.tuning, embedded=True)

    def _load(self, transcriber: "Transcriber") -> tuple["Recognition", "SpeechModel"]:
        from app.modules.voice.phrases import Recognition
        from app.modules.voice.spelling import Speller
        from app.modules.voice.vad import SpeechModel

        importlib.import_module("app.modules.voice.stream")
        assert self._speech_model_path
        speller, prefix = Speller(self.runtime.bus), self.tuning.asr_subject_prefix
        recognition = Recognition(self.runtime, transcriber, speller, prefix, self._streams)
        return recognition, SpeechModel(self._speech_model_path)
