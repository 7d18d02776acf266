"""Finds the names of airports and cities in a sentence. It prefers missing a name to inventing one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from app.aviation.airports import Airport
from app.aviation.cities import data_lines
from app.aviation.declension import nominatives
from app.aviation.spelling import GENERIC_WORDS, WORD, plain, words

_BEFORE_A_PLACE = frozenset(
    {"to", "from", "via", "at", "in", "near", "between", "в", "во", "до", "из", "к", "от", "через", "около", "между"}
)
_AIRPORT_WORDS = frozenset({"airport", "airfield", "аэропорт", "аэродром"})
_INSIDE_A_NAME = re.compile(r"\.?[\s\-‐‑–]{0,3}")
_CODE = re.compile("[A-ZА-Я]{3,4}")
_ABBREVIATIONS = frozenset(
    {"KML", "GPX", "CSV", "TSV", "PDF", "XML", "API", "URL", "GPS", "UTC", "GMT", "MSK", "МСК", "USA", "UAE", "ETA"}
    | {"ETD", "VFR", "IFR", "ILS", "VOR", "NDB", "ATC", "TAF", "QNH", "KMH", "MPH", "USD", "EUR", "RUB", "ВПП"}
)

Words = tuple[str, ...]


class Mention(NamedTuple):
    text: str
    start: int
    end: int
    airports: tuple[Airport, ...]
    """The main one first."""


class Span(NamedTuple):
    start: int
    end: int
    rows: Sequence[int]
    """Empty for a word that looks like a code, which the catalogue has yet to look up."""


class Phrases:
    """Names as sequences of plain words."""

    def __init__(self) -> None:
        self.rows: dict[Words, list[int]] = {}
        self.well_known: set[Words] = set()
        self.beginnings: set[Words] = set()

    def add(self, row: int, names: Iterable[str | None], *, well_known: bool) -> None:
        """A well-known name counts wherever it stands, and hides lesser places of that name."""
        for name in filter(None, names):
            phrase = tuple(word for word in words(name) if word not in GENERIC_WORDS)
            if not phrase or phrase[0].isdigit() or (phrase in self.well_known and not well_known):
                continue
            if well_known and phrase not in self.well_known:
                self.well_known.add(phrase)
                self.rows.pop(phrase, None)
            if row not in self.rows.setdefault(phrase, []):
                self.rows[phrase].append(row)
            self.beginnings.update(phrase[:length] for length in range(1, len(phrase) + 1))


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(word for line in data_lines("ordinary_words.txt") for word in line.split())


def find_spans(text: str, tables: Sequence[Phrases]) -> Iterator[Span]:
    """The longest name at each place, left to right. Of two tables that hold a name, the first has it."""
    sentence = _Sentence(text)
    at = 0
    while at < len(sentence.tokens):
        token = sentence.tokens[at]
        names = (name for table in tables for name in sentence.names_at(at, table))
        length, rows = max(names, key=lambda name: name[0], default=(0, []))
        if rows or sentence.is_code(at):
            yield Span(token.start(), sentence.tokens[at + max(length, 1) - 1].end(), rows)
        at += max(length, 1)


class _Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(WORD.finditer(text))
        self.words = [plain(token[0]) for token in self.tokens]
        self.shouted = text.isupper() and len(self.tokens) > 1

    def names_at(self, first: int, table: Phrases) -> Iterator[tuple[int, list[int]]]:
        phrases: list[Words] = [()]
        for last in range(first, len(self.tokens)):
            forms = nominatives(self.words[last])
            phrases = [
                longer for phrase in phrases for form in forms if (longer := (*phrase, form)) in table.beginnings
            ]
            if not phrases or (last > first and not self._joined(last - 1)):
                return
            for phrase in phrases:
                if phrase in table.rows and self._reads_as_a_place(first, phrase, phrase in table.well_known):
                    yield len(phrase), table.rows[phrase]

    def is_code(self, at: int) -> bool:
        """Capitals only: most three-letter words are somebody's IATA code."""
        token = self.tokens[at]
        if not _CODE.fullmatch(token[0]) or token[0] in _ABBREVIATIONS:
            return False
        if self.words[at] in ordinary_words():
            return self._after_a_preposition(at) and not self.shouted
        return True

    def _reads_as_a_place(self, first: int, phrase: Words, well_known: bool) -> bool:
        typed = self.tokens[first][0]
        capitalised = typed[0].isupper() and not self.shouted
        introduced = self._after_a_preposition(first)
        called_airport = self._beside_the_word_airport(first, first + len(phrase) - 1)
        if all(word in ordinary_words() for word in phrase) or (
            len(phrase) == 1 and self.words[first] in ordinary_words()
        ):
            if len(phrase) > 1:
                return capitalised
            return (capitalised and (introduced or called_airport)) or (
                well_known and self._capital_in_mid_sentence(first)
            )
        return well_known or introduced or called_airport or len(phrase) > 1

    def _after_a_preposition(self, at: int) -> bool:
        return at > 0 and self.words[at - 1] in _BEFORE_A_PLACE and self._joined(at - 1)

    def _beside_the_word_airport(self, first: int, last: int) -> bool:
        neighbours = self.words[max(first - 1, 0) : first] + self.words[last + 1 : last + 2]
        return any(not _AIRPORT_WORDS.isdisjoint(nominatives(word)) for word in neighbours)

    def _capital_in_mid_sentence(self, at: int) -> bool:
        """Whether a word has a capital that the start of a sentence or a title does not explain."""
        if at == 0 or not self.tokens[at][0].istitle() or self.text.istitle():
            return False
        return self._gap_after(at - 1).strip(" ") in ("", ",")

    def _joined(self, at: int) -> bool:
        gap = self._gap_after(at)
        abbreviation = len(self.words[at]) <= 2
        return bool(_INSIDE_A_NAME.fullmatch(gap)) and (abbreviation or "." not in gap)

    def _gap_after(self, at: int) -> str:
        return self.text[self.tokens[at].end() : self.tokens[at + 1].start()]
