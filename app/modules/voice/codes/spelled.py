"""Codes that were heard letter for letter. Each reading must exist as it stands: nothing here is approximate."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from app.contracts.voice import KnownCodes
from app.modules.voice.codes.alphabet import FLIGHT_CUES, PLACE_CUES, romanise
from app.modules.voice.codes.numbers import is_number
from app.modules.voice.codes.words import Found, Number, Word, find_numbers, spellings

_MAX_RUN_WORDS = 13
"""Three codes and the words between them. A longer run of letters is something else being spelled."""
_HUNDRED_AND = re.compile(r"1\d00[1-9]")
"""Whisper writes "fourteen hundred two" as 14002, which is too long for a flight."""


@dataclass(frozen=True)
class _Reading:
    first: int
    last: int
    code: str


class Spelled:
    """Ask what exists of `airports` and `flights`, then `choose`."""

    def __init__(self, words: list[Word]) -> None:
        self._words = words
        numbers = find_numbers(words)
        numbers += [replace(n, digits=n.digits[:3] + n.digits[4]) for n in numbers if _HUNDRED_AND.fullmatch(n.digits)]
        self._flights = [reading for number in numbers for reading in self._flight_readings(number)]
        self._airports = list(self._airport_readings())
        self.flights = sorted({reading.code for reading in self._flights})
        self.airports = sorted({reading.code for reading in self._airports})

    def choose(self, known: KnownCodes) -> list[Found]:
        chosen = self._choose_flights(known)
        taken = {index for reading in chosen for index in range(reading.first, reading.last)}
        # A code that Whisper wrote out stays itself: «и DME» is never EDME.
        for reading in self._airports:
            whole = reading.last - reading.first == 1 and self._words[reading.first].written
            if whole and reading.code in known.airports and reading.first not in taken:
                chosen.append(reading)
                taken.add(reading.first)
        for run in self._letter_runs(taken):
            chosen += self._cover(run, known.airports)
        return [Found(self._words[r.first].start, self._words[r.last - 1].end, r.code) for r in chosen]

    def _flight_readings(self, number: Number) -> Iterator[_Reading]:
        words = self._words
        if not number.first or not words[number.first].joined:
            return
        cued = number.first > 1 and words[number.first - 2].text in FLIGHT_CUES
        name = words[number.first - 1]
        # A short word, as in "in 20", is a prefix only after "flight".
        if not name.readings and name.text.isalpha() and (len(name.text) > 3 or cued):
            yield _Reading(number.first - 1, number.last, romanise(name.text).upper() + number.digits)
        for first in range(number.first - 1, max(number.first - 7, -1), -1):
            letters = words[first : number.first]
            if not (letters[0].readings and words[first + 1].joined):
                # A prefix such as 5N begins with a digit.
                digit = find_numbers(letters[:1])
                if len(letters) == 2 and digit and len(digit[0].digits) == 1 and letters[1].joined:
                    for letter in letters[1].readings:
                        yield _Reading(first, number.last, digit[0].digits + letter + number.digits)
                return
            if not all(word.common for word in letters) or (first and words[first - 1].text in FLIGHT_CUES):
                for prefix in spellings(letters):
                    yield _Reading(first, number.last, prefix + number.digits)

    def _choose_flights(self, known: KnownCodes) -> list[_Reading]:
        by_number: dict[int, list[_Reading]] = {}
        for reading in self._flights:
            if reading.code in known.flights and self._stands_alone(reading, known):
                by_number.setdefault(reading.last, []).append(reading)
        return [readings[0] for readings in by_number.values() if len(readings) == 1]

    def _stands_alone(self, flight: _Reading, known: KnownCodes) -> bool:
        """The B of "A B C 12" is not dropped to reach the flight C12; an airport's letters may come before one."""
        word = self._words[flight.first]
        before = self._words[flight.first - 1]
        if not (word.joined and word.readings and before.readings) or before.common:
            return True
        return any(airport.last == flight.first and airport.code in known.airports for airport in self._airports)

    def _airport_readings(self) -> Iterator[_Reading]:
        for run in self._letter_runs(set()):
            for first in run:
                for last in range(first + 1, min(first + 4, run.stop) + 1):
                    if self._is_spelling(first, last):
                        codes = spellings(self._words[first:last])
                        yield from (_Reading(first, last, code) for code in codes if len(code) in (3, 4))

    def _is_spelling(self, first: int, last: int) -> bool:
        """Not every run of letters' names is a code: «папа и Виктор» and "oh, I see" are none."""
        words, before, after = self._words[first:last], self._words[first - 1 : first], self._words[last : last + 1]
        if before and after and before[0].text in FLIGHT_CUES and is_number(after[0].text):
            return False
        if len(words) == 1 and not words[0].written:
            return first > 0 and self._words[first - 1].text in PLACE_CUES
        if any(word.icao for word in words):
            return not any(word.common for word in words)
        return not all(word.common for word in words)

    def _letter_runs(self, taken: set[int]) -> Iterator[range]:
        first = None
        for index, word in enumerate(self._words):
            letter = bool(word.readings) and index not in taken
            if first is not None and not (letter and word.joined):
                yield range(first, index)
                first = None
            if letter and first is None:
                first = index
        if first is not None:
            yield range(first, len(self._words))

    def _cover(self, run: range, airports: Mapping[str, bool]) -> list[_Reading]:
        """The one way to read a run as codes with only common words left over; nothing if there are two."""
        readings = [r for r in self._airports if r.code in airports and r.first in run and r.last - 1 in run]
        covers: dict[tuple[int, int], list[list[_Reading]]] = {}
        for count in (1, 2, 3) if len(run) <= _MAX_RUN_WORDS else ():
            for cover in combinations(readings, count):
                used = [index for reading in cover for index in range(reading.first, reading.last)]
                left = [self._words[index] for index in run if index not in used and not self._lists(index, cover)]
                if len(used) == len(set(used)) and all(word.common for word in left):
                    obscure = sum(not airports[reading.code] for reading in cover)
                    covers.setdefault((obscure, len(left)), []).append(list(cover))
        if not covers:
            return []
        # Where the better known airport and the fuller reading disagree, either may have been meant.
        likeliest = min(covers)
        undisputed = len(covers[likeliest]) == 1 and likeliest[1] == min(left for _, left in covers)
        return covers[likeliest][0] if undisputed else []

    def _lists(self, index: int, cover: tuple[_Reading, ...]) -> bool:
        """An «и» between two codes is "and", so it is no letter left over."""
        between = any(r.last == index for r in cover) and any(r.first == index + 1 for r in cover)
        return between and self._words[index].text == "и"
