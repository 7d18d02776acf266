"""The codes that doubtful words may have been. A rough likeness is enough here, because the audio has the last word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from app.contracts.voice import Vocabulary, flight_prefix
from app.modules.voice.codes.alphabet import FLIGHT_CUES, NAMES, PLACE_CUES, Way
from app.modules.voice.codes.doubts import Doubts, Hearing
from app.modules.voice.codes.phonetics import say_prefix
from app.modules.voice.codes.sounds import SoundIndex
from app.modules.voice.codes.words import Found, Number

# Costs, in rough nats.
_EDIT, _MINOR_AIRPORT, _ICAO_CODE, _RIGHT_DIGIT = 1.4, 2.5, 2.0, -2.0
_MAX_COST, _MAX_LAG = 1.0, 4.0

# Each takes Whisper about 40 ms on a CPU.
_MAX_AIRPORTS, _MAX_FLIGHTS = 5, 2
_LONGEST_KEY = {"latin": 22, "english": 22, "icao": 45}
_FLIGHT_LEADS = FLIGHT_CUES | {"для", "for"}


@dataclass(frozen=True)
class Suspect(Found):
    cost: float
    letters: str
    """As Whisper would write them, if it knew that they are being spelled."""
    letters_end: int
    """Where they end in the text. A flight's digits follow."""


class Lineup:
    """Every code, with how unlikely it is before anything has been heard."""

    def __init__(self, vocabulary: Vocabulary, index: SoundIndex) -> None:
        self._codes, self._keys = index.codes, index.code_keys
        self._prefixes = vocabulary.flight_prefixes
        self.main = main = frozenset(vocabulary.main_airports)
        self._rarity = np.array(
            [_MINOR_AIRPORT * (code not in main) + _ICAO_CODE * (len(code) > 3) for code in self._codes], np.float32
        )

    def airports(self, doubts: Doubts) -> list[Suspect]:
        return _likeliest([suspect for way in doubts.ways for suspect in self._airports(doubts, way)], _MAX_AIRPORTS)

    def flight_numbers(self, doubts: Doubts) -> list[str]:
        """Those to look for. Only the letters are in doubt: the digits stay as they were heard."""
        return sorted(
            {
                letters + digits
                for digits in {number.digits for _, number in doubts.prefixes}
                for prefix in self._prefixes
                if digits.startswith(prefix.removeprefix(letters := prefix.rstrip("0123456789")))
            }
        )

    def _airports(self, doubts: Doubts, way: Way) -> Iterator[Suspect]:
        hearings = [
            hearing
            for first, last in doubts.spans
            for hearing in doubts.hearings(first, last, way, PLACE_CUES)
            if 1 < len(hearing.key) <= _LONGEST_KEY[way[1]] and not _is_complete(hearing)
        ]
        all_edits = process.cdist([hearing.key for hearing in hearings], self._keys[way], scorer=Levenshtein.distance)
        for hearing, edits in zip(hearings, all_edits, strict=True):
            costs = hearing.cost + _EDIT * edits + self._rarity
            kept = _kept_letters(hearing)
            for index in np.flatnonzero(costs < _MAX_COST):
                if kept.search(code := self._codes[index]):
                    start, end = hearing.words[0].start, hearing.words[-1].end
                    yield Suspect(start, end, code, float(costs[index]), _written(code, way), end, lead=hearing.lead)


def flights(doubts: Doubts, existing: list[str]) -> list[Suspect]:
    suspects = [
        suspect
        for first, number in doubts.prefixes
        for way in doubts.ways
        for hearing in doubts.hearings(first, number.first, way, _FLIGHT_LEADS)
        for suspect in _flights(hearing, number, doubts.words[number.last - 1].end, way, existing)
    ]
    return _likeliest(suspects, _MAX_FLIGHTS)


def _flights(hearing: Hearing, number: Number, end: int, way: Way, existing: list[str]) -> Iterator[Suspect]:
    kept = _kept_letters(hearing)
    for code in existing:
        if (letters := code.removesuffix(number.digits)).isalpha() and letters.isascii() and kept.search(letters):
            edits = Levenshtein.distance(hearing.key, say_prefix(flight_prefix(code), way))
            cost = hearing.cost + _EDIT * edits + _RIGHT_DIGIT * len(number.digits)
            written = letters.lower() if len(letters) > 3 else _written(letters, way)
            yield Suspect(hearing.words[0].start, end, code, cost, written, hearing.words[-1].end, lead=hearing.lead)


def _is_complete(hearing: Hearing) -> bool:
    """D-D-W is a code that does not exist, and not the end of EDDW."""
    words = hearing.words
    return not hearing.lead and all(word.spelled for word in words) and sum(len(w.readings[0]) for w in words) > 2


def _kept_letters(hearing: Hearing) -> re.Pattern[str]:
    """Letters may be added to those that Whisper wrote, but none is exchanged: "Tango Alpha Victor" is never TLV."""
    written = [word.readings for word in hearing.words if word.spelled]
    if hearing.lead and hearing.words[0].spelled:  # the D of DSVX is «до»
        written[0] = tuple(reading[1:] for reading in written[0])
    return re.compile(".*".join(f"(?:{'|'.join(map('.*'.join, readings))})" for readings in written))


def _written(letters: str, way: Way) -> str:
    """Whisper tells letters apart best as S-V-O, even in Russian."""
    if way[1] != "icao":
        return "-".join(letters)
    names = " ".join(NAMES[way][letter][0] for letter in letters)
    return names.title() if way[0] == "en" else names


def _likeliest(suspects: list[Suspect], limit: int) -> list[Suspect]:
    best: dict[str, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: suspect.cost):
        best.setdefault(suspect.code, suspect)
    ranked = list(best.values())[:limit]
    return [suspect for suspect in ranked if suspect.cost < min(_MAX_COST, ranked[0].cost + _MAX_LAG)]
