"""Codes that Whisper wrote as the words they sound like: «Дельта Майкаха» for DME, "Alpha Mike's era" for AMS.

Ordinary words sound like codes too («карте» is K, R, T), so a likeness counts only beside other evidence: a letter
that was heard well, the length of the spelling alphabet's words, or the exact digits of an existing flight.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from app.contracts.voice import KnownCodes, Vocabulary
from app.modules.voice.codes.alphabet import FLIGHT_CUES, NAMES, PLACE_CUES, Language, Way, ways_of
from app.modules.voice.codes.phonetics import hear, key_of, say, say_prefix
from app.modules.voice.codes.words import (
    MAX_PREFIX_WORDS,
    Found,
    Number,
    Word,
    free_spans,
    is_whole,
    numbers_after_words,
    spellings,
)

_RIVALS = 4
_SHORT_NAME_EDITS = 1
_CLEAR_LEAD = 1
# Shares of a sound that may differ.
_ERROR = 0.34
_FLIGHT_ERROR = 0.45
_RIVAL_ERROR = 0.7

_GLUED_PLACE_CUES = [("до ", re.compile("d(?!zh)[aoei]?")), ("аэропорту ", re.compile("a[ej]roportu"))]
_GLUED_FLIGHT_CUE = re.compile("rejs[aoe]?|flit")


@dataclass(frozen=True)
class Guess(Found):
    is_flight: bool
    edits: int
    sure: bool
    """Close enough to be taken; the others serve only as rivals."""


class SoundIndex:
    """Every code as it sounds in each way of spelling. Building one takes a tenth of a second."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.codes = [code for code in vocabulary.airports if re.fullmatch("[A-Z]{3,4}", code)]
        self._prefixes = [prefix for prefix in vocabulary.flight_prefixes if prefix]
        self.code_keys = {way: [say(code, way) for code in self.codes] for way in NAMES}
        self._prefix_keys = {way: [say_prefix(prefix, way) for prefix in self._prefixes] for way in NAMES}

    def guess(self, words: list[Word], language: Language, settled: list[Found]) -> list[Guess]:
        """For the words that `settled` leaves. Whether a guess exists is for `choose`."""
        spans = list(free_spans(words, settled))
        numbers = numbers_after_words(words)
        guesses: list[Guess] = []
        for way in ways_of(language):
            for first, last in spans:
                guesses += self._airports(words, first, last, way)
                if last in numbers and last - first <= MAX_PREFIX_WORDS:
                    guesses += self._flights(words, first, numbers[last], way)
        return [guess for guess in guesses if not any(map(guess.overlaps, settled))]

    def _airports(self, words: list[Word], first: int, last: int, way: Way) -> Iterator[Guess]:
        span = words[first:last]
        cued = first > 0 and words[first - 1].text in PLACE_CUES
        whole = is_whole(words, first, last)
        heard = hear(span, way)
        hearings = [("", heard)] if cued or way[1] == "icao" else []
        if way[0] == "ru" and not cued and span[0].text not in PLACE_CUES:
            hearings += [
                (lead, heard[cue.end() :]) for lead, pattern in _GLUED_PLACE_CUES if (cue := pattern.match(heard))
            ]
        for lead, sound in hearings:
            key = key_of(sound)
            limit = int(len(key) * _ERROR) if way[1] == "icao" else _SHORT_NAME_EDITS + _CLEAR_LEAD
            for code_key, edits, index in process.extract(
                key, self.code_keys[way], scorer=Levenshtein.distance, score_cutoff=limit, limit=_RIVALS
            ):
                if _keeps_letters(span, code := self.codes[index]):
                    if way[1] == "icao":
                        sure = _error(span, code_key, edits, way) <= _ERROR
                    else:
                        # Where every letter was heard well, only a preposition is left to restore.
                        mixed = bool(lead) or not all(word.readings for word in span)
                        sure = edits <= _SHORT_NAME_EDITS and mixed and any(word.spelled for word in span)
                        # The «а» of «до аэс, вэ» may be the end of «до».
                        sure &= not (first and words[first - 1].text == "до" and span[0].text.startswith("аэ"))
                    yield Guess(span[0].start, span[-1].end, code, False, edits, sure and whole, lead=lead)

    def _flights(self, words: list[Word], first: int, number: Number, way: Way) -> Iterator[Guess]:
        span = words[first : number.first]
        if span[0].text in FLIGHT_CUES:
            return
        heard = hear(span, way)
        glued = _GLUED_FLIGHT_CUE.match(heard)
        cued = bool(glued) or (first > 0 and words[first - 1].text in FLIGHT_CUES)
        key = key_of(heard[glued.end() :] if glued else heard)
        telling = cued or way[1] == "icao" or any(word.spelled for word in span)
        for prefix, prefix_key in zip(self._prefixes, self._prefix_keys[way], strict=True):
            letters, is_word = prefix.rstrip("0123456789"), len(prefix) > 3
            if not ((telling or is_word) and number.digits.startswith(prefix.removeprefix(letters))):
                continue
            edits = Levenshtein.distance(key, prefix_key)
            error = _error(span, prefix_key, edits, way)
            if error <= _RIVAL_ERROR and _keeps_letters(span, letters):
                end = words[number.last - 1].end
                sure = error <= (_FLIGHT_ERROR if telling else _ERROR)
                yield Guess(span[0].start, end, letters + number.digits, True, edits, sure)


def choose(guesses: list[Guess], known: KnownCodes) -> list[Found]:
    """The guesses that exist, are sure, and are clearly ahead of every other reading of their words."""
    best: dict[tuple[str, int], Guess] = {}
    for guess in sorted(guesses, key=_cost):
        exists = guess.code in (known.flights if guess.is_flight else known.airports)
        if exists and not any(other.code == guess.code and other.overlaps(guess) for other in best.values()):
            best[guess.code, guess.start] = guess
    return [
        guess
        for guess in best.values()
        if guess.sure
        and all(_is_ahead(guess, rival) for rival in best.values() if rival is not guess and rival.overlaps(guess))
    ]


def _is_ahead(guess: Guess, rival: Guess) -> bool:
    return _cost(rival) - _cost(guess) >= _CLEAR_LEAD


def _cost(guess: Guess) -> float:
    """Of two readings, the one that explains more of the text may have more flaws."""
    return guess.edits - (guess.end - guess.start) / 2


def _error(span: list[Word], key: str, edits: int, way: Way) -> float:
    """Well-heard words do not excuse a stranger beside them, as in "Sierra Victor please"."""
    doubtful = len(key) - len(key_of(hear([word for word in span if word.icao], way)))
    return edits / max(doubtful, 1)


def _keeps_letters(span: list[Word], code: str) -> bool:
    """A letter that was heard well is never exchanged for another."""
    rest = iter(code)
    if not all(word.readings[0] in rest for word in span if word.icao):
        return False
    if not all(word.readings for word in span):
        return True
    # One letter at the start may have been lost in the word before, or made of its end; one may be doubled.
    return any(
        code in (heard, heard[1:], re.sub(r"(.)\1", r"\1", heard)) or (len(code) == 2 and code[1] == heard)
        for heard in spellings(span)
    )
