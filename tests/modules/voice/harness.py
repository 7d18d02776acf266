"""Sound, a scripted transcription server, and clients for both inputs."""

import asyncio
import functools
import inspect
import io
import wave
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from aiohttp import web
from aiortc import AudioStreamTrack, RTCConfiguration, RTCPeerConnection, RTCSessionDescription

from tests.support.client import eventually

CLIPS = Path(__file__).with_name("clips")
RATE = 48_000


@functools.cache
def clip(name, rate=RATE):
    """PCM16, cut at the first and last sound."""
    resampler = av.AudioResampler("s16", "mono", rate)
    with av.open(CLIPS / f"{name}.ogg") as file:
        frames = [out for frame in [*file.decode(audio=0), None] for out in resampler.resample(frame)]
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = np.flatnonzero(np.abs(samples) > 300)
    return samples[loud[0] : loud[-1]].tobytes()


def silence(seconds, rate=RATE):
    return bytes(round(seconds * rate) * 2)


def white_noise(seconds, rate=RATE):
    return np.random.default_rng(0).normal(0, 3000, round(seconds * rate)).astype("<i2").tobytes()


def duration(pcm, rate=RATE):
    return len(pcm) / 2 / rate


def as_wav(pcm, rate=RATE):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm)
    return buffer.getvalue()


@dataclass
class Upload:
    pcm: bytes
    partial: bool
    fields: dict
    key: str
    candidates: tuple = ()

    @property
    def seconds(self):
        return duration(self.pcm, 16_000)


class ScriptedAsr:
    """An async context manager. `script` maps an Upload to text or a web.Response, and may be async."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.script = lambda _: "Hello"
        self.uploads = []
        self.abandoned = []

    @property
    def finals(self):
        return [upload for upload in self.uploads if not upload.partial]

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 24)
        app.router.add_get("/v1/models", self._models)
        app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _models(self, _):
        return web.json_response({"object": "list", "data": [{"id": "some-voice"}, {"id": "scripted-whisper"}]})

    async def _transcribe(self, request):
        form = await request.post()
        fields, candidates = dict(form), tuple(form.getall("candidates[]", ()))
        with av.open(fields.pop("file").file, "r") as file:
            pcm = b"".join(frame.to_ndarray().tobytes() for frame in file.decode(audio=0))
        upload = Upload(pcm, "priority" in request.headers, fields, request.headers["authorization"], candidates)
        self.uploads.append(upload)
        try:
            answer = self.script(upload)
            answer = await answer if inspect.isawaitable(answer) else answer
        except asyncio.CancelledError:
            self.abandoned.append(upload)
            raise
        return answer if isinstance(answer, web.Response) else web.json_response({"text": answer})


def start_message(session, **changes):
    return {"type": "start", "session_id": session, "format": "pcm16le", "channels": 1, "sample_rate": RATE} | changes


class AudioSocket:
    """An async context manager: /audio/ws, started."""

    def __init__(self, user, session, **changes):
        self.user, self.start = user, start_message(session, **changes)

    async def __aenter__(self):
        self.ws = await self.user.http.ws_connect("audio/ws")
        await self.ws.send_json(self.start)
        ready = await self.ws.receive_json()
        assert ready["type"] == "ready", ready
        self.stream_id = ready["stream_id"]
        return self

    async def __aexit__(self, *_):
        await self.ws.close()

    async def send(self, *sounds, then=None):
        pcm = b"".join(sounds)
        for start in range(0, len(pcm), 8192):
            await self.ws.send_bytes(pcm[start : start + 8192])
        if then:
            await self.ws.send_json({"type": then})


class _Track(AudioStreamTrack):
    """Plays PCM at twice the speed of speech, and then sends nothing."""

    def __init__(self, pcm):
        super().__init__()
        self._samples, self._at = np.frombuffer(pcm, "<i2"), 0
        self.played = asyncio.Event()

    async def recv(self):
        if self._at + 960 > len(self._samples):
            self.played.set()
            await asyncio.Future()
        await asyncio.sleep(0.01)
        frame = av.AudioFrame.from_ndarray(self._samples[None, self._at : self._at + 960], format="s16", layout="mono")
        frame.sample_rate, frame.pts, frame.time_base = RATE, self._at, Fraction(1, RATE)
        self._at += 960
        return frame


class Peer:
    """An async context manager: a WebRTC caller on loopback. Patch `aioice.ice.get_host_addresses` first."""

    def __init__(self, pcm=b""):
        self.connection = RTCPeerConnection(RTCConfiguration([]))
        self.track = _Track(pcm)

    async def __aenter__(self):
        self.connection.addTrack(self.track)
        await self.connection.setLocalDescription()
        self.sdp = self.connection.localDescription.sdp
        lines = self.sdp.splitlines()
        self.candidates = [line[2:] for line in lines if line.startswith("a=candidate")]
        self.bare_sdp = "".join(f"{line}\r\n" for line in lines if "candidate" not in line)
        return self

    async def __aexit__(self, *_):
        await self.connection.close()

    async def offer(self, user, session, *, trickle=False, **more):
        body = {"sdp": self.bare_sdp if trickle else self.sdp, "type": "offer", "session_id": session}
        self.answer = await user.ok("POST", "/core/offer", body=body | {"trickle": trickle} | more)
        self.path = f"core/ice/{self.answer['connection_id']}"

    async def trickle(self, user):
        async with user.http.ws_connect(self.path) as ws:
            await ws.send_json({"type": "auth", "token": self.answer["token"]})
            assert await ws.receive_json() == {"type": "ready"}
            for line in self.candidates:
                await ws.send_json({"type": "candidate", "candidate": {"candidate": line, "sdpMid": "0"}})
            await ws.send_json({"type": "end"})

    async def connect(self):
        await self.connection.setRemoteDescription(RTCSessionDescription(self.answer["sdp"], "answer"))
        await eventually(lambda: self.connection.connectionState == "connected")


async def results(events, count):
    """Waits for that many phrases to end, and gives (result_type, text) of each."""

    def ended():
        found = [(t["result_type"], t["text"]) for t in events.of("transcript") if t["result_type"] != "partial"]
        return len(found) >= count and found

    return await eventually(ended)


async def requests(user, session, count):
    """Waits for that many requests, and gives the text of each."""

    async def stored():
        texts = [turn["text"] for turn in await user.history(session)]
        return len(texts) >= count and texts

    return await eventually(stored)


async def metric(user, name):
    """The sum of the samples whose line begins with `name`."""
    lines = (await user.ok("GET", "/metrics")).splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"chat_agent_voice_{name}"))


async def all_streams_end(user):
    async def none_left():
        return await metric(user, "streams{") == 0

    await eventually(none_left)
