"""Are the codes in each request exactly those that were said?"""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from app.aviation.catalogue import bundled_catalogue
from bench.voice import clips
from bench.voice.script import FLIGHTS, Line
from tests.modules.voice.harness import AudioSocket, metric
from tests.support.client import uid

GROUPS: dict[str, Callable[[Line], bool]] = {
    "all": lambda line: True,
    "English": lambda line: line.language == "en",
    "Russian": lambda line: line.language == "ru",
    "spelling alphabet": lambda line: line.spelling == "icao",
    "letters, with pauses": lambda line: line.spelling != "icao" and line.paced,
    "letters, run together": lambda line: line.spelling != "icao" and not line.paced,
    "no noise": lambda line: line.noise == "clean",
}


async def measure(user, lines: list[Line], cache: Path, *, verbose: bool, near_misses: Sequence[Line] = ()) -> None:
    heard = {}
    for line in [*lines, *near_misses]:
        text = await requested(user, clips.clip(line, cache, tail_s=1))
        heard[line] = codes_in(text)
        if verbose and heard[line] != line.codes:
            print(f"  {line.voice}: {line.spoken} {line.codes} -> {text}", flush=True)

    coded, plain = [line for line in lines if line.codes], [line for line in lines if not line.codes]
    print(f"{'':24}{'clips right':>16}{'airports':>16}{'flights':>16}")
    for name, belongs in GROUPS.items():
        group = list(filter(belongs, coded))
        said = [(code in FLIGHTS, code in heard[line]) for line in group for code in line.codes]
        columns = [[heard[line] == line.codes for line in group]]
        columns += [[right for is_flight, right in said if is_flight is wanted] for wanted in (False, True)]
        print(f"{name:24}" + "".join(f"{share(column):>16}" for column in columns))
    print("Target: 90% right.")
    print("Clips with a code that exists and was not said:", share([bool({*heard[n]} - {*n.codes}) for n in coded]))
    print("Sentences without codes that gained one:", share([bool(heard[line]) for line in plain]))
    print("Codes that do not exist and became one that does:", share([bool(heard[line]) for line in near_misses]))
    noises = [bool(await requested(user, pcm)) for pcm in clips.without_speech().values()]
    print("Silence and noise that made a request:", share(noises), flush=True)


async def requested(user, pcm: bytes) -> str:
    """The text of every request that the sound made."""
    session = uid()
    async with AudioSocket(user, session) as audio:
        await audio.send(pcm, then="end")
    while await metric(user, "streams{"):  # noqa: ASYNC110 (the server is another process)
        await asyncio.sleep(0.2)
    return " ".join(turn["text"] for turn in await user.history(session))


def codes_in(text: str) -> tuple[str, ...]:
    words = re.findall(r"\b[A-Z][A-Z0-9]{2,}\b", text)
    return tuple(w for w in words if w in FLIGHTS or ((at := bundled_catalogue().find(w)) and w in (at.iata, at.icao)))


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} {sum(outcomes) / max(len(outcomes), 1):4.0%}"
