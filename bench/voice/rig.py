"""A server with the benchmark's flights and a scripted language model, and a speaker who keeps real time."""

import asyncio
import contextlib
import os
import statistics
import time

from bench.voice.clips import RATE
from bench.voice.script import FLIGHTS
from tests.support.app import App
from tests.support.client import eventually
from tests.support.model_server import ModelServer

FRAME_S = 0.02
FRAME_BYTES = int(RATE * FRAME_S) * 2


@contextlib.asynccontextmanager
async def rig(**settings):
    model = await ModelServer().start()
    try:
        async with App(model.url, **settings) as app, app.user() as user:
            # A flight's destination helps to recognise a code, so it is one that no clip says.
            flight = {"to": "YYZ", "departure_in_minutes": 600, "travel_minutes": 70, "buffer_minutes": 30}
            for number in FLIGHTS:
                await user.ok("PUT", f"/core/domain/flights/{number}", body=flight)

            async def loaded():
                speech = (await user.ok("GET", "/core/status"))["speech"]
                if speech["state"] == "down":
                    raise SystemExit(speech["detail"])
                return speech["state"] == "ready" and speech["name"]

            print(f"\nTranscriber: {await eventually(loaded, seconds=1800)}", flush=True)
            await user.ok("GET", "/core/rtc-capabilities")
            yield user
    finally:
        await model.stop()


async def speak(audio, pcm: bytes) -> float:
    """Sends each frame when a microphone would have it. Gives the moment at which the sound began."""
    began = time.perf_counter()
    for index, start in enumerate(range(0, len(pcm), FRAME_BYTES), 1):
        await asyncio.sleep(began + index * FRAME_S - time.perf_counter())
        await audio.ws.send_bytes(pcm[start : start + FRAME_BYTES])
    return began


def request_starts(events) -> list[float]:
    """When each request was first seen running."""
    starts = {}
    for event in events.seen:
        if event["kind"] == "request_status" and event["data"]["status"] != "QUEUED":
            starts.setdefault(event["data"]["request_id"], event["_at"])
    return list(starts.values())


def spread(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "too few requests started to say."
    median, slowest = statistics.median(seconds), statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return (
        f"median {median * 1000:.0f} ms, p95 {slowest * 1000:.0f} ms (n={len(seconds)}, load {os.getloadavg()[0]:.1f})"
    )
