"""Many people speak at once to a transcriber that answers at once: what is left is our own cost."""

import asyncio
import contextlib
import re

from app.modules.voice.settings import VoiceSettings
from bench.voice.rig import FRAME_BYTES, request_starts, speak, spread
from tests.modules.voice.harness import AudioSocket, all_streams_end, clip, duration, metric, silence
from tests.support.client import Events, eventually, uid

STREAMS = 30
PHRASES = 4


async def measure(user, asr, streams: int = STREAMS) -> None:
    asr.script = lambda _: "Покажи маршрут до эс вэ о для тест сто двадцать три"
    speech = clip("route_svo_ru")
    turn = speech + silence(1.5)
    turn += bytes(-len(turn) % FRAME_BYTES)
    pause_s = VoiceSettings().voice_pause_ms / 1000

    async def talk(index: int, phrases: int) -> list[float]:
        session = uid()
        async with Events(user, session) as events, AudioSocket(user, session) as audio:
            # People do not speak in unison.
            await asyncio.sleep(duration(turn) * index / streams)
            began = await speak(audio, turn * phrases)
            await audio.send(then="end")
            with contextlib.suppress(TimeoutError):
                await eventually(lambda: len(request_starts(events)) >= phrases, seconds=180)
        if len(request_starts(events)) != phrases:
            ended = [(t["result_type"], t["text"]) for t in events.of("transcript") if t["result_type"] != "partial"]
            print(f"Stream {index} started {len(request_starts(events))} requests for {phrases} phrases: {ended}")
            return []
        ends = [began + number * duration(turn) + duration(speech) for number in range(phrases)]
        return [start - end - pause_s for start, end in zip(request_starts(events), ends, strict=True)]

    await talk(0, 1)  # the first phrase builds the index of sounds
    await all_streams_end(user)
    before = await metric(user, 'packets_total{fate="heard"}')
    cpu_before = await cpu_seconds(user)
    added = [delay for own in await asyncio.gather(*(talk(n, PHRASES) for n in range(streams))) for delay in own]
    await all_streams_end(user)
    heard = await metric(user, 'packets_total{fate="heard"}') - before
    whole = sum(upload.seconds >= duration(speech) for upload in asr.finals) - 1
    print(f"{streams} streams: {heard:.0f} of {streams * PHRASES * len(turn) // FRAME_BYTES} packets heard,", end=" ")
    print(f"{whole} of {streams * PHRASES} phrases whole.")
    print(f"Added to the {pause_s * 1000:.0f} ms pause:", spread(added), "Target: 100 ms.")
    cpu = (await cpu_seconds(user) - cpu_before) / (streams * PHRASES * duration(turn))
    print(f"Server CPU for each stream, its requests included: {cpu:.1%} of a core.")


async def cpu_seconds(user) -> float:
    found = re.search(r"^process_cpu_seconds_total (.*)", await user.ok("GET", "/metrics"), re.MULTILINE)
    return float(found[1]) if found else float("nan")  # only Linux reports it
