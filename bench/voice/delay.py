"""From the last sound of a phrase to its request running, hands-free and with partials on."""

import contextlib
import os
import sys
from pathlib import Path

from app.platform import children
from bench.voice import clips
from bench.voice.rig import request_starts, speak, spread
from bench.voice.script import Line
from tests.modules.voice.harness import AudioSocket, results
from tests.support.client import Events, eventually, uid

CLIPS = 16
TAIL_S = 1.0
# The embedded language model lowers its priority in the same way.
SPIN = """
import contextlib, os, pathlib
os.nice(5)
with contextlib.suppress(OSError):
    pathlib.Path("/proc/self/autogroup").write_text("5")
while True: pass
"""


async def measure(user, lines: list[Line], cache: Path, *, busy: bool) -> None:
    coded = [line for line in lines if line.codes]
    sounds = [clips.clip(line, cache, TAIL_S) for line in coded[:: len(coded) // CLIPS]]
    async with contextlib.AsyncExitStack() as stack:
        for _ in range(os.cpu_count() if busy else 0):
            await stack.enter_async_context(children.child([sys.executable, "-c", SPIN]))
        delays = [await time_one(user, pcm) for pcm in sounds]
    print("End of speech to request start:", spread([delay for delay in delays if delay]), "Target: 1500 ms.")


async def time_one(user, pcm: bytes) -> float | None:
    session = uid()
    async with Events(user, session) as events, AudioSocket(user, session) as audio:
        speech_ended = await speak(audio, pcm) + len(pcm) / 2 / clips.RATE - TAIL_S
        if (await results(events, 1))[0][0] != "final":
            return None
        started = (await eventually(lambda: request_starts(events)))[0]
    # A pause inside the clip may have ended a first phrase.
    return started - speech_ended if started > speech_ended else None
