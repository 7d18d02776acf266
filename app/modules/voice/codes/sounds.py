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
from app.modules.voice.codes import numbers
from app.modules.voice.codes.alphabet import FLIGHT_CUES, LETTERS_OF, NAMES, PLACE_CUES, Language, Way, romanise
from app.modules.voice.codes.words import Found, Number, Word, find_numbers, spellings

_MAX_WORDS = 6
_RIVALS = 4
_SHORT_NAME_EDITS = 1
_CLEAR_LEAD = 1
# Shares of a sound that may differ.
_ERROR = 0.34
_FLIGHT_ERROR = 0.45
_RIVAL_ERROR = 0.7

_GLUED_PLACE_CUES = [("до ", re.compile("d(?!zh)[aoei]?")), ("аэропорту ", re.compile("a[ej]roportu"))]
_GLUED_FLIGHT_CUE = re.compile("rejs[aoe]?|flit")

_ENGLISH_SPELLING = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        *(
            ("['’-]", ""),
            ("^eye$|^i$|^why$", "aj"),
            ("^a$|^ay$", "ej"),
            ("^you$", "ju"),
            ("you", "ju"),
            ("^uni", "juni"),
        ),
        *(("ph", "f"), ("wh", "v"), ("gh", ""), ("tch", "ch"), ("^echo", "eko"), ("que?|ck", "k"), ("^x", "eks")),
        *(("x", "ks"), ("c(?=[eiy])", "s"), ("c(?!h)", "k"), ("^j|g(?=ee)", "dzh"), ("i(?=[^aeiou]e?s?$)(?=.e)", "aj")),
        *(("ee|ea|ie$|e?y$(?<!ay)", "i"), ("a[iy]", "ej"), ("(?<=[aeiouj][^aeiou])e(?=s?$)", ""), ("oh$", "o")),
        *(("w", "v"), ("th", "t")),
    )
]
# A consonant is its family and itself, so a neighbour costs one edit and a stranger two; a vowel costs one.
_FAMILIES = ("bp", "dt", "gk", "vf", "szc", "xq", "mn", "lr", "h")
_KEYS = str.maketrans({sound: f"{index}{sound}" for index, family in enumerate(_FAMILIES) for sound in family})


@dataclass(frozen=True)
class Guess(Found):
    is_flight: bool
    edits: int
    sure: bool
    """Close enough to be taken; the others serve only as rivals."""


def _sound(word: str) -> str:
    if not word.isascii():
        return romanise(word.replace("-", ""))
    for pattern, sound in _ENGLISH_SPELLING:
        word = pattern.sub(sound, word)
    return word


def _key(sound: str) -> str:
    sound = re.sub("d?zh", "x", sound).replace("ch", "q").replace("sh", "q").replace("y", "i")
    return re.sub(r"([^aeiou])\1", r"\1", sound).replace("j", "i").translate(_KEYS)


_SOUNDS = {
    way: {letter: _sound(names[0]) for letter, names in table.items()}
    | {str(digit): _sound(name) for digit, name in enumerate(numbers.DIGIT_NAMES[way[0]])}
    for way, table in NAMES.items()
}


class SoundIndex:
    """Every code as it sounds in each way of spelling. Building one takes a tenth of a second."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._codes = [code for code in vocabulary.airports if re.fullmatch("[A-Z]{3,4}", code)]
        self._prefixes = [prefix for prefix in vocabulary.flight_prefixes if prefix]
        self._code_keys = {way: [_say(code, way) for code in self._codes] for way in NAMES}
        self._prefix_keys = {way: [_say_prefix(prefix, way) for prefix in self._prefixes] for way in NAMES}

    def guess(self, words: list[Word], language: Language, settled: list[Found]) -> list[Guess]:
        """For the words that `settled` leaves. Whether a guess exists is for `choose`."""
        free = [not any(item.start < word.end and word.start < item.end for item in settled) for word in words]
        usable = [is_free and not word.text.isdecimal() for word, is_free in zip(words, free, strict=True)]
        guesses: list[Guess] = []
        for way in (way for way in NAMES if way[0] == language):
            for first, last in _spans(words, usable):
                guesses += self._airports(words, first, last, way)
            for number in find_numbers(words):
                for first, last in _spans(words, usable) if free[number.first] and words[number.first].joined else ():
                    if last == number.first and last - first <= 3:
                        guesses += self._flights(words, first, number, way)
        return guesses

    def _airports(self, words: list[Word], first: int, last: int, way: Way) -> Iterator[Guess]:
        span = words[first:last]
        cued = first > 0 and words[first - 1].text in PLACE_CUES
        # A part of what was spelled is another code.
        whole = not any(word.spelled for word in words[max(first - 1, 0) : first] + words[last : last + 1])
        heard = _hear(span, way)
        hearings = [("", heard)] if cued or way[1] == "icao" else []
        if way[0] == "ru" and not cued and span[0].text not in PLACE_CUES:
            hearings += [
                (lead, heard[cue.end() :]) for lead, pattern in _GLUED_PLACE_CUES if (cue := pattern.match(heard))
            ]
        for lead, sound in hearings:
            key = _key(sound)
            limit = int(len(key) * _ERROR) if way[1] == "icao" else _SHORT_NAME_EDITS + _CLEAR_LEAD
            for code_key, edits, index in process.extract(
                key, self._code_keys[way], scorer=Levenshtein.distance, score_cutoff=limit, limit=_RIVALS
            ):
                if _keeps_letters(span, code := self._codes[index]):
                    if way[1] == "icao":
                        sure = _error(span, code_key, edits, way) <= _ERROR
                    else:
                        # Where every letter was heard well, only a preposition is left to restore.
                        mixed = bool(lead) or not all(word.readings for word in span)
                        sure = edits <= _SHORT_NAME_EDITS and mixed and any(word.spelled for word in span)
                    yield Guess(span[0].start, span[-1].end, code, False, edits, sure and whole, lead=lead)

    def _flights(self, words: list[Word], first: int, number: Number, way: Way) -> Iterator[Guess]:
        span = words[first : number.first]
        if span[0].text in FLIGHT_CUES:
            return
        heard = _hear(span, way)
        glued = _GLUED_FLIGHT_CUE.match(heard)
        cued = bool(glued) or (first > 0 and words[first - 1].text in FLIGHT_CUES)
        key = _key(heard[glued.end() :] if glued else heard)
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


def _spans(words: list[Word], usable: list[bool]) -> Iterator[tuple[int, int]]:
    for first in range(len(words)):
        for last in range(first, min(first + _MAX_WORDS, len(words))):
            if not usable[last] or (last > first and not words[last].joined):
                break
            yield first, last + 1


def _say(code: str, way: Way) -> str:
    return _key("".join(_SOUNDS[way][sign] for sign in code))


def _say_prefix(prefix: str, way: Way) -> str:
    """The digit of S7 is matched exactly, with the number."""
    return _key(_sound(prefix.lower())) if len(prefix) > 3 else _say(prefix.rstrip("0123456789"), way)


def _hear(words: list[Word], way: Way) -> str:
    short_names = _SOUNDS[way if way[1] != "icao" else (way[0], "english")]

    def hear(word: Word) -> str:
        if word.icao:
            return _SOUNDS[way[0], "icao"][word.readings[0]]
        if word.written or (word.spelled and word.text not in LETTERS_OF):
            return "".join(short_names[letter] for letter in word.readings[0])
        return _sound(word.text)

    return "".join(map(hear, words))


def _error(span: list[Word], key: str, edits: int, way: Way) -> float:
    """Well-heard words do not excuse a stranger beside them, as in "Sierra Victor please"."""
    doubtful = len(key) - len(_key(_hear([word for word in span if word.icao], way)))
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
