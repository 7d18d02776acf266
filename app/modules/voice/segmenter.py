"""Cuts a stream into phrases. It knows no clock: time is the audio's own.

Whisper often stops at a long silence and drops what follows. So a phrase that may hold long pauses is cut into parts
at them, and each part is decoded alone.
"""

import math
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
_LONGEST_PAUSE_IN_A_PART = 32
_FIRST_PARTIAL = _PARTIAL_STEP = 25
_SPLIT_REACH = 150


@dataclass(frozen=True)
class Cue:
    """A phrase gives any number of `grew`, `paused`, `resumed` and `parted`, then one `ended`. A click gives none."""

    kind: Literal["grew", "paused", "resumed", "parted", "ended"]
    pcm: bytes = b""
    """The part so far: the same as in a `paused` just before, and empty if a phrase ends after its last part."""
    silence_ms: int = 0


class Segmenter:
    def __init__(
        self,
        detect: Callable[[bytes], float],
        pause_ms: int | None,
        max_phrase_s: float,
        detect_each: Callable[[bytes], Iterable[float]] | None = None,
    ) -> None:
        """With no `pause_ms`, only `finish` ends a phrase. `detect_each` is `detect` for several windows at once."""
        self._detect_each = detect_each or (lambda pcm: map(detect, _windows(pcm)))
        self._held = pause_ms is None
        self._phrase_pause = math.inf if pause_ms is None else max(round(pause_ms / WINDOW_MS), _EARLY_PAUSE + 1)
        self._pause = int(min(self._phrase_pause, _LONGEST_PAUSE_IN_A_PART))
        self._since_part: int | None = None
        """The windows since the last speech, while a phrase waits for another part."""
        self._longest = int(max_phrase_s * 1000 / WINDOW_MS)
        self._unread = b""
        self._pre_roll: deque[bytes] = deque(maxlen=_PRE_ROLL)
        self._phrase: list[tuple[bytes, float]] = []
        self._voiced = self._silence = self._next_partial = 0

    @property
    def in_phrase(self) -> bool:
        return bool(self._phrase) or self._since_part is not None

    @property
    def slack_ms(self) -> int:
        """It takes at least this much more audio to complete a pause."""
        silence = self._silence if self._phrase else 0
        windows = (_EARLY_PAUSE if silence < _EARLY_PAUSE else self._pause) - silence
        if self._since_part is not None:
            windows = int(min(windows, max(self._phrase_pause - self._since_part, 1)))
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
        yield from self._end(whole_phrase=True)

    def interrupt(self) -> Iterator[Cue]:
        """The sound has stopped coming, which counts as a pause."""
        yield from self.feed(bytes(-len(self._unread) % WINDOW_BYTES))
        yield from self._end(whole_phrase=not self._held)

    def discard(self) -> None:
        self._since_part = None
        self._forget_part()

    def _forget_part(self) -> None:
        self._phrase, self._voiced, self._silence = [], 0, 0
        self._pre_roll.clear()

    def _hear(self, window: bytes, probability: float) -> Iterator[Cue]:
        if self._since_part is not None:
            self._since_part += 1
            if self._since_part >= self._phrase_pause and not self._phrase:
                yield Cue("ended", silence_ms=self._since_part * WINDOW_MS)
                self._since_part = None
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

        if self._silence >= self._pause:
            yield from self._end(whole_phrase=self._pause == self._phrase_pause)
        elif len(self._phrase) >= self._longest and self._silence >= _EARLY_PAUSE:
            yield from self._end(whole_phrase=not self._held)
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
        self._forget_part()
        self._phrase = windows
        self._voiced = sum(probability >= _SPEECH_GOES_ON for _, probability in windows)
        self._next_partial = len(windows) + _FIRST_PARTIAL

    def _audio(self) -> bytes:
        end = len(self._phrase) - max(self._silence - _EARLY_PAUSE, 0)
        return b"".join(window for window, _ in self._phrase[:end])

    def _end(self, *, whole_phrase: bool) -> Iterator[Cue]:
        audio, silence = self._audio() if self._is_speech else b"", self._silence
        quiet = self._phrase[len(self._phrase) - self._silence :]
        self._forget_part()
        self._pre_roll.extend(window for window, _ in quiet)
        if whole_phrase and (audio or self._since_part is not None):
            self._since_part = None
            yield Cue("ended", audio, silence * WINDOW_MS)
        elif audio:
            self._since_part = silence
            yield Cue("parted", audio)

    def _split(self) -> Iterator[Cue]:
        """At the quietest recent moment, which is seldom inside a word."""
        length = len(self._phrase)
        # What follows the cut must be too long to pass for a click.
        recent = range(length - _PRE_ROLL, max(length - _SPLIT_REACH, length // 2), -1)
        cut = min(recent, key=lambda index: self._phrase[index][1]) + 1
        self._phrase, rest, self._silence = self._phrase[:cut], self._phrase[cut:], 0
        yield from self._end(whole_phrase=not self._held)
        self._begin(rest)


def _windows(pcm: bytes) -> list[bytes]:
    return [pcm[start : start + WINDOW_BYTES] for start in range(0, len(pcm), WINDOW_BYTES)]
