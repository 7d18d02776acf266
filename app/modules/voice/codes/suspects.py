"""The codes that doubtful words may have been, for Whisper to score against the audio.

A rough likeness is enough to become a suspect, because the audio decides. Each has a cost: roughly the negative
logarithm of its odds, so lower is likelier and costs add up.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from app.contracts.voice import Vocabulary, flight_prefix
from app.modules.voice.codes.alphabet import FLIGHT_LEADS, NAMES, PLACE_CUES, Way
from app.modules.voice.codes.doubts import Doubts, Hearing
from app.modules.voice.codes.phonetics import say_prefix
from app.modules.voice.codes.sounds import SoundIndex
from app.modules.voice.codes.words import Found, Number

_COST_OF_AN_EDIT = 1.4
_COST_OF_A_MINOR_AIRPORT = 2.5
_COST_OF_A_FOUR_LETTER_CODE = 2.0
_GAIN_OF_A_MATCHING_DIGIT = 2.0
_MAX_COST = 1.0
_MAX_COST_BEHIND_THE_BEST = 4.0

# Scoring one takes Whisper about 40 ms on a CPU.
_MAX_AIRPORTS = 5
_MAX_FLIGHTS = 2


@dataclass(frozen=True)
class Suspect(Found):
    cost: float
    letters: str
    """As Whisper would write them, if it knew that they are being spelled."""
    letters_end: int
    """Where they end in the text. A flight's digits follow."""


class Suspects:
    def __init__(self, vocabulary: Vocabulary, index: SoundIndex) -> None:
        self._index = index
        self._prefixes = vocabulary.flight_prefixes
        main = frozenset(vocabulary.main_airports)
        self._cost_of_rarity = np.array([_rarity(code, code in main) for code in index.codes], np.float32)

    def airports(self, doubts: Doubts) -> list[Suspect]:
        suspects = [suspect for way in doubts.ways for suspect in self._airports_spelled(way, doubts)]
        return _likeliest(suspects, _MAX_AIRPORTS)

    def flight_numbers(self, doubts: Doubts) -> list[str]:
        """Those to look up. Only the letters are in doubt: the digits stay as they were heard."""
        heard_digits = {number.digits for _, number in doubts.prefixes}
        numbers = {with_prefix(prefix, digits) for prefix in self._prefixes for digits in heard_digits}
        return sorted(filter(None, numbers))

    def _airports_spelled(self, way: Way, doubts: Doubts) -> Iterator[Suspect]:
        hearings = [
            hearing
            for first, last in doubts.spans
            for hearing in doubts.hearings(first, last, way, PLACE_CUES)
            if hearing.has_a_codes_length(way) and not _is_a_complete_spelling(hearing)
        ]
        keys = [hearing.key for hearing in hearings]
        edits_to_each_code = process.cdist(keys, self._index.code_keys[way], scorer=Levenshtein.distance)
        for hearing, edits in zip(hearings, edits_to_each_code, strict=True):
            costs = hearing.cost + _COST_OF_AN_EDIT * edits + self._cost_of_rarity
            written_letters = _pattern_of_written_letters(hearing)
            start, end = hearing.words[0].start, hearing.words[-1].end
            for position in np.flatnonzero(costs < _MAX_COST):
                code = self._index.codes[position]
                if written_letters.search(code):
                    cost, letters = float(costs[position]), _as_whisper_spells(code, way)
                    yield Suspect(start, end, code, cost, letters, letters_end=end, lead=hearing.lead)


def with_prefix(prefix: str, digits: str) -> str | None:
    """The 7 of S7 is heard as the number's first digit, so S7 fits 72511 and not 2511."""
    letters = prefix.rstrip("0123456789")
    return letters + digits if digits.startswith(prefix.removeprefix(letters)) else None


def flights(doubts: Doubts, existing: list[str]) -> list[Suspect]:
    suspects: list[Suspect] = []
    for first, number in doubts.prefixes:
        number_end = doubts.words[number.last - 1].end
        for way in doubts.ways:
            for hearing in doubts.hearings(first, number.first, way, FLIGHT_LEADS):
                suspects += _flights_heard_as(hearing, number, number_end, way, existing)
    return _likeliest(suspects, _MAX_FLIGHTS)


def _flights_heard_as(hearing: Hearing, number: Number, end: int, way: Way, existing: list[str]) -> Iterator[Suspect]:
    written_letters = _pattern_of_written_letters(hearing)
    start, letters_end = hearing.words[0].start, hearing.words[-1].end
    for code in existing:
        letters = code.removesuffix(number.digits)
        if not (letters.isalpha() and letters.isascii() and written_letters.search(letters)):
            continue
        edits = Levenshtein.distance(hearing.key, say_prefix(flight_prefix(code), way))
        cost = hearing.cost + _COST_OF_AN_EDIT * edits - _GAIN_OF_A_MATCHING_DIGIT * len(number.digits)
        is_a_word = len(letters) > 3
        spelled = letters.lower() if is_a_word else _as_whisper_spells(letters, way)
        yield Suspect(start, end, code, cost, spelled, letters_end, lead=hearing.lead)


def _rarity(code: str, is_main: bool) -> float:
    return (0 if is_main else _COST_OF_A_MINOR_AIRPORT) + (_COST_OF_A_FOUR_LETTER_CODE if len(code) > 3 else 0)


def _is_a_complete_spelling(hearing: Hearing) -> bool:
    """D-D-W is a code that does not exist, and not the end of EDDW."""
    if hearing.lead or not all(word.spelled for word in hearing.words):
        return False
    return sum(len(word.readings[0]) for word in hearing.words) >= 3


def _pattern_of_written_letters(hearing: Hearing) -> re.Pattern[str]:
    """Matches the codes that have, in order, each letter that Whisper wrote: "Tango Alpha Victor" is never TLV."""
    readings_of_each_word = [word.readings for word in hearing.words if word.spelled]
    if hearing.lead and hearing.words[0].spelled:  # the D of DSVX is «до»
        readings_of_each_word[0] = tuple(reading[1:] for reading in readings_of_each_word[0])
    any_letters = ".*"
    words = ["|".join(any_letters.join(reading) for reading in readings) for readings in readings_of_each_word]
    return re.compile(any_letters.join(f"(?:{word})" for word in words))


def _as_whisper_spells(letters: str, way: Way) -> str:
    """Whisper tells letters apart best as S-V-O, even in Russian."""
    language, style = way
    if style != "icao":
        return "-".join(letters)
    names = " ".join(NAMES[way][letter][0] for letter in letters)
    return names.title() if language == "en" else names


def _likeliest(suspects: list[Suspect], limit: int) -> list[Suspect]:
    """The cheapest reading of each code, best first."""
    best: dict[str, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: suspect.cost):
        best.setdefault(suspect.code, suspect)
    ranked = list(best.values())[:limit]
    if not ranked:
        return []
    ceiling = min(_MAX_COST, ranked[0].cost + _MAX_COST_BEHIND_THE_BEST)
    return [suspect for suspect in ranked if suspect.cost < ceiling]
