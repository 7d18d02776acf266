"""The words that Whisper was unsure of, which may be a code that it did not take for one."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from app.modules.voice.codes.alphabet import FLIGHT_CUES, LETTERS_OF, PLACE_CUES, Language, Way, ways_of
from app.modules.voice.codes.phonetics import hear, key_of, sound_of
from app.modules.voice.codes.words import (
    MAX_PREFIX_WORDS,
    Found,
    Word,
    free_spans,
    is_whole,
    numbers_after_words,
    split_words,
)
from app.modules.voice.heard import Token, by_character

# Log probabilities.
_DOUBTFUL_WORD, _DOUBTFUL_SPAN = -0.4, -1.0
# Costs, as in `suspects`.
_NO_CUE, _GLUED_CUE, _CUE_EDIT, _EXPLAINED_SOUND = 3.0, -0.5, 0.7, -0.7
_MAX_SPANS = 40
"""A phrase with more is garbled throughout."""


@dataclass(frozen=True)
class Hearing:
    """Some words as the sound of a code."""

    words: list[Word]
    key: str
    cost: float
    lead: str = ""
    """The cue that the first word began with."""


class Doubts:
    def __init__(self, words: list[Word], language: Language, settled: list[Found], tokens: Sequence[Token]) -> None:
        self.words = words
        self.ways = ways_of(language)
        logprobs = _logprobs(words, tokens)
        ends = [_may_be_letters(word, logprob) for word, logprob in zip(words, logprobs, strict=True)]
        spans = [
            (first, last)
            for first, last in free_spans(words, settled)
            if ends[first] and ends[last - 1] and sum(logprobs[first:last]) < _DOUBTFUL_SPAN
        ]
        self.spans = [(first, last) for first, last in spans if is_whole(words, first, last)][:_MAX_SPANS]
        numbers = numbers_after_words(words)
        self.prefixes = [
            (first, numbers[last]) for first, last in spans if last in numbers and last - first <= MAX_PREFIX_WORDS
        ][:_MAX_SPANS]
        """Where a span begins that a number follows."""

    def hearings(self, first: int, last: int, way: Way, cues: frozenset[str]) -> Iterator[Hearing]:
        """As it stands, and without each cue that may have run into its first word, as in «аэропортом эрэс»."""
        span = self.words[first:last]
        sounds = _cue_sounds(cues, way[0])
        before = sound_of(self.words[first - 1].text) if first else ""
        cued = any(_cue_edits(before, cue) is not None for cue in sounds.values())
        sound, first_word = hear(span, way), len(hear(span[:1], way))
        yield _hearing(span, sound, 0 if cued else _NO_CUE)
        for cue, cue_sound in sounds.items() if span[0].text not in LETTERS_OF else ():
            for cut in range(max(1, len(cue_sound) - 3), min(len(cue_sound) + 2, first_word)):
                if (edits := _cue_edits(sound[:cut], cue_sound)) is not None:
                    yield _hearing(span, sound[cut:], _GLUED_CUE + _CUE_EDIT * edits + _NO_CUE * cued, f"{cue} ")


def _logprobs(words: list[Word], tokens: Sequence[Token]) -> list[float]:
    """By text, since `tidy` moves words. One that it has made is doubtful."""
    text, logprobs = by_character(tokens)
    least: dict[str, float] = {}
    for word in split_words(text):
        least[word.text] = min(least.get(word.text, 0), sum(logprobs[word.start : word.end]))
    return [least.get(word.text, -math.inf) for word in words]


def _may_be_letters(word: Word, logprob: float) -> bool:
    is_cue = word.text in PLACE_CUES or word.text in FLIGHT_CUES
    return bool(word.readings) or (logprob < _DOUBTFUL_WORD and not is_cue)


@functools.cache
def _cue_sounds(cues: frozenset[str], language: Language) -> dict[str, str]:
    return {cue: sound_of(cue) for cue in sorted(cues) if cue.isascii() == (language == "en")}


def _cue_edits(sound: str, cue_sound: str) -> int | None:
    key = key_of(cue_sound)
    edits = Levenshtein.distance(key_of(sound), key)
    return edits if edits <= (len(key) + 1) // 4 else None


def _hearing(words: list[Word], sound: str, cost: float, lead: str = "") -> Hearing:
    """Of two readings, the one that explains more of the text may have more flaws."""
    key = key_of(sound)
    return Hearing(words, key, cost + _EXPLAINED_SOUND * len(key), lead)
