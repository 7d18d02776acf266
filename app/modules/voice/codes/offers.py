"""What else a doubtful word may have been, for the person to pick from.

An offer changes nothing by itself. So, unlike the passes that rewrite a phrase, it may exchange a letter or a digit
that Whisper wrote. Costs are as in `suspects`; the weights were fitted on the tuning voices and rounded.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from app.contracts.voice import Vocabulary
from app.modules.voice.codes.alphabet import FLIGHT_LEADS, NAMES, PLACE_CUES, Way
from app.modules.voice.codes.doubts import Doubts, Hearing
from app.modules.voice.codes.phonetics import say, say_prefix
from app.modules.voice.codes.sounds import SoundIndex
from app.modules.voice.codes.suspects import with_prefix
from app.modules.voice.codes.words import (
    MAX_FLIGHT_DIGITS,
    MAX_PREFIX_WORDS,
    Found,
    Number,
    free_spans,
    is_whole,
    numbers_after_words,
)

MAX_OFFERS = 3

_COST_OF_AN_EDIT = 1.9
_COST_OF_A_MINOR_AIRPORT = 4.0
_COST_OF_A_LETTER_LEFT_OUT = 1.9
_COST_OF_A_SURE_WORD = 1.5
_COST_OF_A_WRONG_DIGIT = 4.0
_GAIN_OF_A_WRITTEN_LETTER = 0.8
_GAIN_OF_A_DIGIT = 1.5
_GAIN_OF_A_FAMILIAR_AIRPORT = 1.0
_MAX_COST_OF_THE_BEST = 0.0
"""Words whose best reading costs more are taken to be no code at all."""
_MAX_COST_BEHIND_THE_BEST = 7.0
_MAX_COST_BEHIND_A_WRITTEN_CODE = 4.5

_MAX_SPANS = 60
_MAX_NUMBERS = 3
_PREFIXES_TRIED = 6


@dataclass(frozen=True)
class Offer(Found):
    cost: float


@dataclass(frozen=True)
class Slot:
    """One place in a phrase where a code was said, or may have been."""

    written: Found | None
    offers: list[Offer]

    @property
    def start(self) -> int:
        return min(item.start for item in filter(None, [self.written, *self.offers]))

    @property
    def end(self) -> int:
        return max(item.end for item in filter(None, [self.written, *self.offers]))


class Offers:
    def __init__(self, vocabulary: Vocabulary, index: SoundIndex) -> None:
        self._index = index
        main = frozenset(vocabulary.main_airports)
        self._cost_of_rarity = np.array([_COST_OF_A_MINOR_AIRPORT * (code not in main) for code in index.codes])
        self._positions = {code: position for position, code in enumerate(index.codes)}
        self._shortened = [
            (position, code[:at] + code[at + 1 :])
            for position, code in enumerate(index.codes)
            for at in range(1, len(code))
            if code in main and code[at] == code[at - 1]
        ]
        self._shortened_keys = {way: [say(letters, way) for _, letters in self._shortened] for way in NAMES}
        self._prefixes = [prefix for prefix in vocabulary.flight_prefixes if prefix]
        self._prefix_keys = {way: [say_prefix(prefix, way) for prefix in self._prefixes] for way in NAMES}

    def airports(self, doubts: Doubts, certain: list[Found], familiar: Collection[str]) -> list[Offer]:
        """For the words outside `certain`."""
        cost_of_rarity = self._cost_of_rarity.copy()
        for code in self._positions.keys() & familiar:
            cost_of_rarity[self._positions[code]] = -_GAIN_OF_A_FAMILIAR_AIRPORT
        spans = [span for span in free_spans(doubts.words, certain) if doubts.may_be_spelling(*span)][:_MAX_SPANS]
        offers: list[Offer] = []
        for way in doubts.ways:
            hearings = [
                (hearing, _cost_of_span(doubts, first, last))
                for first, last in spans
                for hearing in doubts.hearings(first, last, way, PLACE_CUES)
                if hearing.has_a_codes_length(way)
            ]
            keys = [hearing.key for hearing, _ in hearings]
            for (hearing, cost_of_span), edits in zip(hearings, self._edits_to_each_code(keys, way), strict=True):
                costs = hearing.cost + cost_of_span + _COST_OF_AN_EDIT * edits + cost_of_rarity
                offers += [
                    _offer(hearing, hearing.words[-1].end, self._index.codes[position], costs[position])
                    for position in _cheapest(costs, MAX_OFFERS + 1)
                ]
        return offers

    def _edits_to_each_code(self, keys: list[str], way: Way) -> np.ndarray:
        """Whisper often hears a doubled letter once, and writes EGL for EGLL. That counts as one edit."""
        edits = process.cdist(keys, self._index.code_keys[way], scorer=Levenshtein.distance)
        shortened = process.cdist(keys, self._shortened_keys[way], scorer=Levenshtein.distance) + 1
        for column, (position, _) in enumerate(self._shortened):
            edits[:, position] = np.minimum(edits[:, position], shortened[:, column])
        return edits

    def flights(self, doubts: Doubts, certain: list[Found]) -> list[Offer]:
        """Most of them do not exist: look them up."""
        words = doubts.words
        offers: list[Offer] = []
        numbers = [
            number
            for number in numbers_after_words(words).values()
            if len(number.digits) <= MAX_FLIGHT_DIGITS + 1
            and not any(map(Found(words[number.first].start, words[number.last - 1].end, "").overlaps, certain))
        ]
        spans = list(free_spans(words, certain))
        for number in numbers[:_MAX_NUMBERS]:
            firsts = [first for first, last in spans if last == number.first and last - first <= MAX_PREFIX_WORDS]
            offers += self._flights_ending_in(number, firsts, doubts)
        return offers

    def _flights_ending_in(self, number: Number, firsts: list[int], doubts: Doubts) -> Iterator[Offer]:
        end = doubts.words[number.last - 1].end
        best: dict[str, Offer] = {}
        for way in doubts.ways:
            for first in firsts:
                for hearing in doubts.hearings(first, number.first, way, FLIGHT_LEADS):
                    cost_of_words = hearing.cost + _cost_of_words(doubts, first, number.first)
                    for prefix, edits in self._nearest_prefixes(hearing, way):
                        offer = _offer(hearing, end, prefix, cost_of_words + _COST_OF_AN_EDIT * edits)
                        if prefix not in best or offer.cost < best[prefix].cost:
                            best[prefix] = offer
        for letters in sorted(best.values(), key=lambda offer: offer.cost)[:_PREFIXES_TRIED]:
            for digits in _near_digits(number.digits):
                if code := with_prefix(letters.code, digits):
                    wrong = OSA.distance(digits, number.digits)
                    cost = letters.cost + _COST_OF_A_WRONG_DIGIT * wrong - _GAIN_OF_A_DIGIT * len(digits)
                    yield Offer(letters.start, end, code, cost, lead=letters.lead)

    def _nearest_prefixes(self, hearing: Hearing, way: Way) -> list[tuple[str, float]]:
        found = process.extract(hearing.key, self._prefix_keys[way], scorer=Levenshtein.distance, limit=_PREFIXES_TRIED)
        return [(self._prefixes[position], edits) for _, edits, position in found]


def slots(written: list[Found], offers: list[Offer]) -> list[Slot]:
    """In the order of the text, and never overlapping. Written codes take their places first, then the best offers."""
    ranked = sorted(offers, key=lambda offer: offer.cost)
    found = [Slot(item, []) for item in written]
    for position, item in enumerate(written):
        others = found[:position] + found[position + 1 :]
        rivals = _rivals(item, _clear_of(others, ranked), without=item.code)
        found[position] = Slot(item, [_covering(item, offer) for offer in rivals])
    while (ranked := _clear_of(found, ranked)) and ranked[0].cost < _MAX_COST_OF_THE_BEST:
        found.append(Slot(None, _rivals(ranked[0], ranked, without="")))
    return sorted(found, key=lambda slot: slot.start)


def _clear_of(taken: list[Slot], offers: list[Offer]) -> list[Offer]:
    places = [Found(slot.start, slot.end, "") for slot in taken]
    return [offer for offer in offers if not any(map(offer.overlaps, places))]


def _rivals(place: Found, ranked: list[Offer], without: str) -> list[Offer]:
    best: dict[str, Offer] = {}
    for offer in filter(place.overlaps, ranked):
        if is_flight(offer.code) == is_flight(place.code):
            best.setdefault(offer.code, offer)
    if not best:
        return []
    leader = next(iter(best.values()))
    margin = _MAX_COST_BEHIND_A_WRITTEN_CODE if leader.code == without else _MAX_COST_BEHIND_THE_BEST
    close = [offer for offer in best.values() if offer.cost < leader.cost + margin and offer.code != without]
    return close[:MAX_OFFERS]


def _covering(written: Found, offer: Offer) -> Offer:
    """An offer replaces all of a written code, even if it explains only some of its words."""
    first = offer if offer.start <= written.start else written
    return replace(offer, start=first.start, end=max(offer.end, written.end), lead=first.lead)


def is_flight(code: str) -> bool:
    return not code.isalpha()


def _offer(hearing: Hearing, end: int, code: str, cost: float) -> Offer:
    return Offer(hearing.words[0].start, end, code, float(cost), lead=hearing.lead)


def _cheapest(costs: np.ndarray, count: int) -> list[int]:
    positions = np.flatnonzero(costs < _MAX_COST_OF_THE_BEST + _MAX_COST_BEHIND_THE_BEST)
    return list(positions[np.argsort(costs[positions], kind="stable")[:count]])


def _cost_of_span(doubts: Doubts, first: int, last: int) -> float:
    left_out = 0 if is_whole(doubts.words, first, last) else _COST_OF_A_LETTER_LEFT_OUT
    return _cost_of_words(doubts, first, last) + left_out


def _cost_of_words(doubts: Doubts, first: int, last: int) -> float:
    letters = sum(word.spelled for word in doubts.words[first:last])
    sure = sum(not doubts.may_be_letters[position] for position in range(first, last))
    return _COST_OF_A_SURE_WORD * sure - _GAIN_OF_A_WRITTEN_LETTER * letters


def _near_digits(heard: str) -> list[str]:
    """As heard, and with one digit lost, added, changed or swapped with the next."""
    near = {heard}
    for cut in range(len(heard) + 1):
        before, after = heard[:cut], heard[cut:]
        near |= {before + after[1:], before + after[1:2] + after[:1] + after[2:]}
        near |= {before + digit + rest for digit in "0123456789" for rest in (after, after[1:])}
    return sorted(near - {""})
