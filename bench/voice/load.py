"""Many people speak at once to a transcriber that answers at once: what is left is our own cost."""

import asyncio

from app.modules.voice.settings import VoiceSettings
from bench.voice.rig import FRAME_BYTES, request_starts, speak, spread
from tests.modules.voice.harness import AudioSocket, all_streams_end, clip, duration, metric, silence
from tests.support.client import Events, eventually, uid

STREAMS = 30
PHRASES = 4


async def measure(user, asr) -> None:
    asr.script = lambda _: "Покажи маршрут до эс вэ о для тест сто двадцать три"
    speech = clip("route_svo_ru")
    turn = speech + silence(1.5)
    turn += bytes(-len(turn) % FRAME_BYTES)
    pause_s = VoiceSettings().voice_pause_ms / 1000

    async def talk(index: int, phrases: int) -> list[float]:
        session = uid()
        async with Events(user, session) as events, AudioSocket(user, session) as audio:
            # People do not speak in unison.
            await asyncio.sleep(duration(turn) * index / STREAMS)
            began = await speak(audio, turn * phrases)
            await audio.send(then="end")
            await eventually(lambda: len(request_starts(events)) >= phrases)
        ends = [began + number * duration(turn) + duration(speech) for number in range(phrases)]
        return [start - end - pause_s for start, end in zip(request_starts(events), ends, strict=True)]

    await talk(0, 1)  # the first phrase builds the index of sounds
    await all_streams_end(user)
    before = await metric(user, 'packets_total{fate="heard"}')
    added = [delay for own in await asyncio.gather(*(talk(n, PHRASES) for n in range(STREAMS))) for delay in own]
    await all_streams_end(user)
    heard = await metric(user, 'packets_total{fate="heard"}') - before
    whole = sum(upload.seconds >= duration(speech) for upload in asr.finals) - 1
    print(f"{STREAMS} streams: {heard:.0f} of {STREAMS * PHRASES * len(turn) // FRAME_BYTES} packets heard,", end=" ")
    print(f"{whole} of {STREAMS * PHRASES} phrases whole.")
    print(f"Added to the {pause_s * 1000:.0f} ms pause:", spread(added), "Target: 100 ms.")
