"""Is human speech without codes heard as well as plain faster-whisper hears it, with the same weights?"""

import asyncio
import re
from pathlib import Path

from faster_whisper import WhisperModel
from rapidfuzz.distance import Levenshtein

from app.modules.voice.codes.numbers import VALUES
from bench.voice import recordings
from bench.voice.accuracy import heard, share
from bench.voice.recordings import Recording
from whisper_worker.status import Status
from whisper_worker.weights import obtain

SEED = "held-out"


async def measure(user, folder: Path, model: str, cache: Path, *, verbose: bool) -> None:
    if not (folder / "asterisk/sounds").is_dir():
        raise SystemExit(f"{folder} has no recordings. Install {recordings.PACKAGES}, or name --recordings.")
    whisper = WhisperModel(
        str(obtain(model, cache / "models", Status(model, ""))), "cpu", compute_type="int8", cpu_threads=1
    )

    def plainly(recording: Recording) -> str:
        """With every default. It is told the language, which we must detect."""
        return "".join(segment.text for segment in whisper.transcribe(recording.samples, recording.language)[0])

    async def both(group: list[Recording]) -> list[list[str]]:
        ours = [(await heard(user, one.pcm, sample_rate=recordings.RATE)).text for one in group]
        plain = [await asyncio.to_thread(plainly, one) for one in group]
        for row in zip([one.said for one in group], ours, plain, strict=True) if verbose else ():
            print("  " + " | ".join(row))
        return [ours, plain]

    print(f"{'':34}{'ours':>16}{'plain':>16}")
    digits = recordings.digit_strings(folder, SEED, 10)
    sentences = recordings.sentences(folder, SEED, 10) + recordings.untrained_voices(folder)
    for language in ("en", "ru"):
        group = [one for one in digits if one.language == language]
        columns = [share(list(map(has_every_digit, group, texts))) for texts in await both(group)]
        print(f"{f'Digit strings right, {language}':34}" + "".join(f"{column:>16}" for column in columns), flush=True)
        group = [one for one in sentences if one.language == language]
        columns = [word_errors(group, texts) for texts in await both(group)]
        print(f"{f'Words wrong in sentences, {language}':34}" + "".join(f"{column:>16}" for column in columns))


def words(text: str) -> list[str]:
    """Numbers are the same in words and in figures."""
    return [str(VALUES.get(word, word)) for word in re.findall(r"\w+", text.lower().replace("ё", "е"))]


def has_every_digit(recording: Recording, text: str) -> bool:
    return re.sub("oh?", "0", "".join(words(text))) == recording.said.replace("o", "0")


def word_errors(group: list[Recording], texts: list[str]) -> str:
    wrong = sum(Levenshtein.distance(words(one.said), words(text)) for one, text in zip(group, texts, strict=True))
    total = sum(len(words(one.said)) for one in group)
    return f"{wrong}/{total} {wrong / total:4.0%}"
