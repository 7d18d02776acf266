"""The least that the voice routes need: a server to transcribe, a clip and an offer."""

from importlib.resources import files

import av
from aiohttp import web
from aiortc import RTCConfiguration, RTCPeerConnection

SAMPLE_WORDS = "Show the route"
START = {"type": "start", "format": "pcm16le", "channels": 1, "sample_rate": 16_000}


class TranscriptionServer:
    """Hears `text` in any audio. An async context manager."""

    def __init__(self, text=SAMPLE_WORDS):
        self.text = text

    async def __aenter__(self):
        async def transcribe(request):
            await request.read()
            return web.json_response({"text": self.text})

        server = web.Application()
        server.router.add_post("/v1/audio/transcriptions", transcribe)
        self._runner = web.AppRunner(server, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()


def sample_frames():
    resampler = av.AudioResampler("s16", "mono", 16_000, frame_size=1600)
    with av.open(str(files("app.modules.voice") / "check.ogg")) as clip:
        decoded = [*clip.decode(audio=0), None]
    return [frame.to_ndarray().tobytes() for part in decoded for frame in resampler.resample(part)]


async def offer_body(session):
    """It has no candidates, so the server sends no packet."""
    peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
    peer.addTransceiver("audio", "sendonly")
    offer = await peer.createOffer()
    await peer.close()
    return {"sdp": offer.sdp, "type": "offer", "session_id": session, "trickle": True}
