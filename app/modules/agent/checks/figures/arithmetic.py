"""Finds the total or difference that a figure is.

Among enough numbers some sum fits anything, so few are tried: those next to the figure and those of one kind, and
most of them only when the sentence speaks of a total or a difference.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from app.modules.agent.checks.figures.times import DAY
from app.modules.agent.checks.figures.units import CELSIUS, MINUTE, PERCENT, Unit
from app.modules.agent.checks.figures.written import Reading

_OF_A_TOTAL = re.compile(
    r"[+=]|\b(?:total\w*|sum|in all|altogether|together|combined|overall|round.trip|return|both|plus|includ\w+"
    r"|door.to.door|всего|итог\w*|сумм\w+|вместе|общ\w+|плюс|обратно|с уч[её]том|включая)\b",
    re.I,
)
_OF_A_DIFFERENCE = re.compile(
    r"[+=−Δ]|\b(?:diff\w*|than|more|less|(?:long|short|fa[rs]th?|furth|clos|near|high|low|earli|lat|warm|cold|slow|quick)er"
    r"|extra|adds?|sav\w+|spare|left|leav\w+|remain\w*|margin|slack|short|beyond|exceeds?|over|before|after|ahead|behind"
    r"|apart|gap|detour|daylight|between|by"
    r"|разниц\w+|чем|больше|меньше|длиннее|короче|дальше|ближе|выше|ниже|раньше|позже|быстрее|дольше|теплее|холоднее"
    r"|лишн\w+|добав\w+|эконом\w+|сэконом\w+|оста\w+|запас\w*|хвата\w+|превыша\w+|крюк|до|после|между|светов\w+)\b",
    re.I,
)
_THERE_AND_BACK = re.compile(r"round.trip|\breturn|and back|обратно", re.I)
_NEIGHBOURS = 4
_OF_ONE_KIND = 6
_WITHOUT_A_WORD = 3
_FEW_CLOCKS = 4


class Term(NamedTuple):
    """A figure that has a source."""

    text: str
    shown: float
    exact: float
    unit: Unit | None
    kind: str
    """The key that it came from, such as `distance_km`."""
    position: int


class Clock(NamedTuple):
    text: str
    minutes: int
    offset: int | None


class Calculation(NamedTuple):
    formula: str
    value: float


Signed = Sequence[tuple[int, Term]]


def calculate(reading: Reading, position: int, sentence: str, terms: Sequence[Term]) -> Calculation | None:
    """`terms` are in the order of the text."""
    for unit in [reading.unit] if reading.unit else dict.fromkeys(term.unit for term in terms):
        usable = [converted for term in terms if (converted := _in_unit(term, unit))]
        if found := _first_that_fits(reading, _candidates(usable, position, sentence)):
            return found
    return None


def compare(reading: Reading, sentence: str, alike: Sequence[Term]) -> Calculation | None:
    """Of a few values of one kind that the answer need not give: their total, or the difference of two."""
    terms = [converted for term in alike if reading.unit and (converted := _in_unit(term, reading.unit))]
    candidates: list[Signed] = []
    if terms and reading.unit != CELSIUS and _OF_A_TOTAL.search(sentence):
        candidates.append([(1, term) for term in terms])
    if _OF_A_DIFFERENCE.search(sentence):
        candidates += map(_difference, combinations(terms, 2))
    return _first_that_fits(reading, candidates)


def share(reading: Reading, position: int, terms: Sequence[Term]) -> Calculation | None:
    """As in "85% of the way" and "38% longer": of two of the nearest figures that measure the same thing."""
    nearest = sorted(terms, key=lambda term: abs(term.position - position))[:_OF_ONE_KIND]
    for one, other in permutations(nearest if reading.unit == PERCENT else (), 2):
        if one.unit and (whole := _in_unit(other, one.unit)) and whole.exact > 0:
            ratio = 100 * one.exact / whole.exact
            value, part = (ratio, one.text) if ratio <= 100 else (ratio - 100, f"({one.text} − {other.text})")
            if reading.low <= value <= reading.high:
                return Calculation(f"{part} / {other.text}", value)
    return None


def time_between(
    reading: Reading, sentence: str, written: Sequence[Clock], known: Sequence[Clock]
) -> Calculation | None:
    """As in "we land 1 h 12 min before sunset". `written` are the answer's, nearest first; `known` are the results'."""
    if reading.unit is None or reading.unit.dimension != "time":
        return None
    pairs: list[tuple[Clock, ...]] = []
    if _OF_A_DIFFERENCE.search(sentence):
        pairs += combinations(written[:_NEIGHBOURS], 2)
        pairs += product(written[:1], known if len(known) <= 2 * _FEW_CLOCKS else ())
    if len(known) <= _FEW_CLOCKS:
        pairs += combinations(known, 2)
    for pair in pairs:
        for later, earlier in (pair, pair[::-1]):
            zones = 0 if later.offset is None or earlier.offset is None else later.offset - earlier.offset
            value = MINUTE.to(reading.unit, (later.minutes - earlier.minutes - zones) % DAY)
            if reading.low <= value <= reading.high:
                return Calculation(f"{later.text} − {earlier.text}", value)
    return None


def shifted_clock(minutes: int, clocks: Sequence[Clock], terms: Sequence[Term]) -> str | None:
    """The formula of a time of day, as in "leave at 16:15, 90 minutes before 17:45". Both are the nearest first."""
    durations = [term for term in terms if term.unit and term.unit.dimension == "time"][:_WITHOUT_A_WORD]
    for clock in clocks[:_WITHOUT_A_WORD]:
        for group in (*combinations(durations, 1), *combinations(durations, 2)):
            shift = round(sum(term.unit.to(MINUTE, term.exact) for term in group if term.unit))
            for sign, mark in ((1, " + "), (-1, " − ")):
                if (clock.minutes + sign * shift - minutes) % DAY == 0:
                    return mark.join([clock.text, *(term.text for term in group)])
    return None


def _in_unit(term: Term, unit: Unit | None) -> Term | None:
    if term.unit is None or term.unit == unit:
        return term
    if unit is None or unit.dimension != term.unit.dimension:
        return None
    return term._replace(shown=term.unit.to(unit, term.shown), exact=term.unit.to(unit, term.exact))


def _candidates(terms: Sequence[Term], position: int, sentence: str) -> Iterator[Signed]:
    total, difference = bool(_OF_A_TOTAL.search(sentence)), bool(_OF_A_DIFFERENCE.search(sentence))
    if len(terms) <= _WITHOUT_A_WORD:
        total = difference = True
    nearest = sorted(terms, key=lambda term: abs(term.position - position))
    neighbours = sorted(nearest[:_NEIGHBOURS], key=lambda term: term.position)
    kinds = defaultdict(list)
    for term in terms:
        kinds[term.kind].append(term)
    if total:
        for alike in kinds.values():
            # All of one kind, or all of them that the text has given so far.
            for run in (alike, [term for term in alike if term.position < position]):
                if len(run) > 1:
                    yield [(1, term) for term in run]
        if _THERE_AND_BACK.search(sentence):
            yield from ([(1, term), (1, term)] for term in neighbours)
        for count in range(2, _NEIGHBOURS + 1):
            yield from ([(1, term) for term in group] for group in combinations(neighbours, count))
    if difference:
        pairs = [pair for pair in combinations(nearest[:_OF_ONE_KIND], 2) if pair[0].kind == pair[1].kind]
        for group in (*combinations(neighbours, 2), *pairs, *combinations(neighbours, 3)):
            yield _difference(group)


def _difference(terms: Iterable[Term]) -> Signed:
    largest, *rest = sorted(terms, key=lambda term: -term.exact)
    return [(1, largest), *((-1, term) for term in rest)]


def _first_that_fits(reading: Reading, candidates: Iterable[Signed]) -> Calculation | None:
    """A person adds up either the values or their rounded forms."""
    for signed in candidates:
        for value in (sum(s * term.exact for s, term in signed), sum(s * term.shown for s, term in signed)):
            if value > 0 and reading.low <= value <= reading.high:
                formula = " ".join(f"{'+' if sign > 0 else '−'} {term.text}" for sign, term in signed)
                return Calculation(formula.removeprefix("+ "), value)
    return None
