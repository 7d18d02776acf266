"""Cuts a stream into phrases. It knows no clock: time is the audio's own."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

WINDOW_BYTES = 1024
WINDOW_MS = 32
_SPEECH_BEGINS, _SPEECH_GOES_ON = 0.5, 0.35
# In windows.
_PRE_ROLL = 12
_SHORTEST_SPEECH = 3
_EARLY_PAUSE = 7
_FIRST_PARTIAL = _PARTIAL_STEP = 25
_SPLIT_REACH = 150


@dataclass(frozen=True)
class Cue:
    """A phrase gives any number of `grew`, `paused` and `resumed`, then one `ended`. A mere click gives nothing."""

    kind: Literal["grew", "paused", "resumed", "ended"]
    pcm: bytes = b""
    """The phrase so far. An `ended` straight after a `paused` has the same audio."""
    silence_ms: int = 0


class Segmenter:
    def __init__(
        self,
        detect: Callable[[bytes], float],
        pause_ms: int,
        max_phrase_s: float,
        detect_each: Callable[[bytes], Iterable[float]] | None = None,
    ) -> None:
        """`detect_each` does for several windows at once what `detect` does for one."""
        self._detect_each = detect_each or (lambda pcm: map(detect, _windows(pcm)))
        self._pause = max(round(pause_ms / WINDOW_MS), _EARLY_PAUSE + 1)
        self._longest = int(max_phrase_s * 1000 / WINDOW_MS)
        self._unread = b""
        self._pre_roll: deque[bytes] = deque(maxlen=_PRE_ROLL)
        self._phrase: list[tuple[bytes, float]] = []
        self._voiced = self._silence = self._next_partial = 0

    @property
    def in_phrase(self) -> bool:
        return bool(self._phrase)

    @property
    def slack_ms(self) -> int:
        """It takes at least this much more audio to complete a pause."""
        silence = self._silence if self._phrase else 0
        windows = (_EARLY_PAUSE if silence < _EARLY_PAUSE else self._pause) - silence
        return (windows * WINDOW_BYTES - len(self._unread)) * WINDOW_MS // WINDOW_BYTES

    def feed(self, pcm: bytes) -> Iterator[Cue]:
        pcm = self._unread + pcm
        whole = len(pcm) - len(pcm) % WINDOW_BYTES
        pcm, self._unread = pcm[:whole], pcm[whole:]
        for window, probability in zip(_windows(pcm), self._detect_each(pcm) if pcm else (), strict=True):
            yield from self._hear(window, probability)

    def finish(self) -> Iterator[Cue]:
        """Ends the phrase without waiting for a pause."""
        yield from self.feed(bytes(-len(self._unread) % WINDOW_BYTES))
        yield from self._end()

    def discard(self) -> None:
        self._phrase, self._voiced, self._silence = [], 0, 0
        self._pre_roll.clear()

    def _hear(self, window: bytes, probability: float) -> Iterator[Cue]:
        if not self._phrase:
            if probability < _SPEECH_BEGINS:
                self._pre_roll.append(window)
                return
            self._begin([(earlier, 0) for earlier in self._pre_roll])
        self._phrase.append((window, probability))
        if probability >= (_SPEECH_BEGINS if self._silence >= _EARLY_PAUSE else _SPEECH_GOES_ON):
            if self._silence >= _EARLY_PAUSE and self._is_speech:
                yield Cue("resumed")
            self._silence = 0
            self._voiced += 1
        else:
            self._silence += 1

        if self._silence >= self._pause or (len(self._phrase) >= self._longest and self._silence >= _EARLY_PAUSE):
            yield from self._end()
        elif len(self._phrase) >= self._longest:
            yield from self._split()
        elif self._is_speech and self._silence == _EARLY_PAUSE:
            yield Cue("paused", self._audio())
        elif self._is_speech and not self._silence and len(self._phrase) >= self._next_partial:
            self._next_partial = len(self._phrase) + _PARTIAL_STEP
            yield Cue("grew", self._audio())

    @property
    def _is_speech(self) -> bool:
        return self._voiced >= _SHORTEST_SPEECH

    def _begin(self, windows: list[tuple[bytes, float]]) -> None:
        self.discard()
        self._phrase = windows
        self._voiced = sum(probability >= _SPEECH_GOES_ON for _, probability in windows)
        self._next_partial = len(windows) + _FIRST_PARTIAL

    def _audio(self) -> bytes:
        end = len(self._phrase) - max(self._silence - _EARLY_PAUSE, 0)
        return b"".join(window for window, _ in self._phrase[:end])

    def _end(self) -> Iterator[Cue]:
        ended = Cue("ended", self._audio(), self._silence * WINDOW_MS) if self._is_speech else None
        quiet = self._phrase[len(self._phrase) - self._silence :]
        self.discard()
        self._pre_roll.extend(window for window, _ in quiet)
        if ended:
            yield ended

    def _split(self) -> Iterator[Cue]:
        """At the quietest recent moment, which is seldom inside a word."""
        length = len(self._phrase)
        # What follows the cut must be too long to pass for a click.
        recent = range(length - _PRE_ROLL, max(length - _SPLIT_REACH, length // 2), -1)
        cut = min(recent, key=lambda index: self._phrase[index][1]) + 1
        self._phrase, rest, self._silence = self._phrase[:cut], self._phrase[cut:], 0
        yield from self._end()
        self._begin(rest)


def _windows(pcm: bytes) -> list[bytes]:
    return [pcm[start : start + WINDOW_BYTES] for start in range(0, len(pcm), WINDOW_BYTES)]
