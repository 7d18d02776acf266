"""Human speech from Debian packages, none of which is part of the project.

The telephone prompts are one studio voice for each language, with a file for each digit. Strings of them
are joined here. PocketSphinx's test data adds several untrained English voices.
"""

import contextlib
import gzip
import random
import re
from dataclasses import dataclass
from pathlib import Path

import av
import av.filter
import numpy as np

RATE = 16_000
PACKAGES = "pocketsphinx-testdata asterisk-core-sounds-{en,ru} asterisk-core-sounds-{en,ru}-g722"
_SPEAKERS = {"en": "en_US_f_Allison", "ru": "ru_RU_f_IvrvoiceRU"}
_HURRY = {"en": 1.5, "ru": 1.0}
"""The English digits were recorded slowly."""


@dataclass(frozen=True)
class Recording:
    language: str
    said: str
    """Digits are written as figures, and `o` is a zero that was said as "oh"."""
    samples: np.ndarray

    @property
    def pcm(self) -> bytes:
        return (self.samples * 32767).astype("<i2").tobytes()


def digit_strings(share: Path, seed: str, count: int) -> list[Recording]:
    """`count` for each language, of four to six digits. Zeros are frequent, because Whisper finds them hardest."""
    chance, found = random.Random(seed), []
    for language, speaker in _SPEAKERS.items():
        for index in range(count):
            zero = "o" if language == "en" and index % 2 else "0"
            said = chance.choice("123456789") + "".join(chance.choices(f"123456789{zero * 4}", k=chance.randint(3, 5)))
            folder = share / "asterisk/sounds" / speaker / "digits"
            words = [_read(folder / f"{digit.replace('o', 'oh')}.g722") for digit in said]
            spoken = _hurried(np.concatenate(words), _HURRY[language])
            found.append(Recording(language, said, _padded(_in_a_room(spoken, seed=index))))
    return found


def sentences(share: Path, seed: str, count: int) -> list[Recording]:
    """`count` prompts for each language, of five to twelve words with no figures."""
    chance, found = random.Random(seed), []
    for language, speaker in _SPEAKERS.items():
        listing = share / f"doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
        lines = re.findall(r"^([\w-]+): ([^\d\[(<*#\n]+)$", gzip.decompress(listing.read_bytes()).decode(), re.M)
        files = {text: share / "asterisk/sounds" / speaker / f"{name}.g722" for name, text in lines}
        fitting = [text for text, file in files.items() if 5 <= len(text.split()) <= 12 and file.exists()]
        found += [Recording(language, text, _padded(_read(files[text]))) for text in chance.sample(fitting, count)]
    return found


def untrained_voices(share: Path) -> list[Recording]:
    found = []
    for listing in ("cards/cards.transcription", "librivox/transcription"):
        path = share / "pocketsphinx/test/data" / listing
        for text, name in re.findall(r"<s> (.*?) +</s> \((.*)\)", path.read_text()):
            found.append(Recording("en", text, _padded(_read(path.with_name(f"{name}.wav")))))
    return found


def _read(path: Path) -> np.ndarray:
    """Cut at the first and last sound."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(path, format=path.suffix[1:]) as file:
        frames = [out for frame in [*file.decode(audio=0), None] for out in resampler.resample(frame)]
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = np.flatnonzero(np.abs(samples) > 0.04 * np.abs(samples).max())
    return samples[loud[0] : loud[-1]]


def _hurried(samples: np.ndarray, tempo: float) -> np.ndarray:
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=RATE, layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(tempo)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    pieces = []
    with contextlib.suppress(av.EOFError):
        while True:
            pieces.append(graph.pull().to_ndarray()[0])
    return np.concatenate(pieces)


def _in_a_room(samples: np.ndarray, seed: int) -> np.ndarray:
    """With a quarter of a second of echo, and noise at 20 dB."""
    chance = np.random.default_rng(seed)
    echo = 0.04 * chance.standard_normal(RATE // 4) * np.exp(-np.arange(RATE // 4) / (0.05 * RATE))
    heard = np.convolve(samples, np.concatenate([[1], echo]))
    heard += chance.standard_normal(len(heard)) * heard.std() / 10
    return (0.5 * heard / np.abs(heard).max()).astype(np.float32)


def _padded(samples: np.ndarray) -> np.ndarray:
    return np.pad(samples, (int(0.35 * RATE), int(0.2 * RATE)))
