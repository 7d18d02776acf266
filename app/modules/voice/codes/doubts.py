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

# Log probabilities, below which Whisper is taken to be unsure.
_DOUBTFUL_WORD = -0.4
_DOUBTFUL_SPAN = -1.0
# Costs, as in `suspects`. A cue is a word such as "to", after which a code is likely.
_COST_WITHOUT_A_CUE = 3.0
_COST_OF_AN_EDIT_IN_A_CUE = 0.7
_GAIN_OF_A_GLUED_CUE = 0.5
_GAIN_OF_AN_EXPLAINED_SOUND = 0.7
_LONGEST_KEY = {"latin": 22, "english": 22, "icao": 45}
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

    def has_a_codes_length(self, way: Way) -> bool:
        return 1 < len(self.key) <= _LONGEST_KEY[way[1]]


class Doubts:
    def __init__(self, words: list[Word], language: Language, settled: list[Found], tokens: Sequence[Token]) -> None:
        self.words = words
        self.ways = ways_of(language)
        self._logprobs = logprobs = _logprobs(words, tokens)
        self.may_be_letters = [_may_be_letters(word, logprob) for word, logprob in zip(words, logprobs, strict=True)]
        spans = [
            (first, last)
            for first, last in free_spans(words, settled)
            if self.may_be_letters[first]
            and self.may_be_letters[last - 1]
            and sum(logprobs[first:last]) < _DOUBTFUL_SPAN
        ]
        self.spans = [(first, last) for first, last in spans if is_whole(words, first, last)][:_MAX_SPANS]
        numbers = numbers_after_words(words)
        self.prefixes = [
            (first, numbers[last]) for first, last in spans if last in numbers and last - first <= MAX_PREFIX_WORDS
        ][:_MAX_SPANS]
        """Where a span begins that a number follows."""

    def is_doubted(self, found: Found) -> bool:
        """Of a flight number only the figures count: its letters are borne out by the flight's existing."""
        inside = [at for at, word in enumerate(self.words) if found.start <= word.start < found.end]
        figures = [at for at in inside if self.words[at].text.isdecimal()]
        return sum(self._logprobs[at] for at in figures or inside) < _DOUBTFUL_SPAN

    def may_be_spelling(self, first: int, last: int) -> bool:
        """Looser than `spans`: one end may be a word that Whisper was sure of, unless it is a cue."""
        ends = (self.words[first], self.words[last - 1])
        if any(_is_a_cue(word) and not word.readings for word in ends):
            return False
        return self.may_be_letters[first] or self.may_be_letters[last - 1]

    def hearings(self, first: int, last: int, way: Way, cues: frozenset[str]) -> Iterator[Hearing]:
        """As it stands, and without each cue that may have run into its first word, as in «аэропортом эрэс»."""
        span = self.words[first:last]
        sounds = _cue_sounds(cues, way[0])
        before = sound_of(self.words[first - 1].text) if first else ""
        cued = any(_cue_edits(before, cue) is not None for cue in sounds.values())
        sound, first_word = hear(span, way), len(hear(span[:1], way))
        yield _hearing(span, sound, 0 if cued else _COST_WITHOUT_A_CUE)
        for cue, cue_sound in sounds.items() if span[0].text not in LETTERS_OF else ():
            for cut in range(max(1, len(cue_sound) - 3), min(len(cue_sound) + 2, first_word)):
                if (edits := _cue_edits(sound[:cut], cue_sound)) is not None:
                    # After a real cue, a second one is unlikely.
                    cost = _COST_OF_AN_EDIT_IN_A_CUE * edits - _GAIN_OF_A_GLUED_CUE + _COST_WITHOUT_A_CUE * cued
                    yield _hearing(span, sound[cut:], cost, f"{cue} ")


def _logprobs(words: list[Word], tokens: Sequence[Token]) -> list[float]:
    """By text, since `tidy` moves words. One that it has made is doubtful.

    A server that gives no probabilities is taken at its word.
    """
    if not tokens:
        return [0.0] * len(words)
    text, logprobs = by_character(tokens)
    least: dict[str, float] = {}
    for word in split_words(text):
        least[word.text] = min(least.get(word.text, 0), sum(logprobs[word.start : word.end]))
    return [least.get(word.text, -math.inf) for word in words]


def _may_be_letters(word: Word, logprob: float) -> bool:
    return bool(word.readings) or (logprob < _DOUBTFUL_WORD and not _is_a_cue(word))


def _is_a_cue(word: Word) -> bool:
    return word.text in PLACE_CUES or word.text in FLIGHT_CUES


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
    return Hearing(words, key, cost - _GAIN_OF_AN_EXPLAINED_SOUND * len(key), lead)
