"""Reads what an answer says was done: drawn, saved, or changed in some other way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.modules.agent.checks import actions
from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.grammar import Assertion, assertions
from app.modules.agent.checks.sentences import Sentence, sentences_of

Kind = Literal["route", "points", "map", "plan", "action"]
"""`map` is a drawing that does not say of what, `plan` is anything saved, and `action` is any other change."""

_TRIGGERS = words.VERBS | words.MAP


@dataclass(frozen=True)
class Claim:
    kind: Kind
    sentence: str
    codes: frozenset[str] = frozenset()
    """The three-letter codes in its clause."""
    of_earlier: bool = False
    """Whether it says that this happened before."""
    only_if_asked: bool = False
    """A figure of speech ("mapped out") or a report ("the flight is cancelled"), unless the deed was asked for."""
    is_news: bool = False
    """Told as the speaker's own deed, or as one that has just happened."""
    names: frozenset[str] = frozenset()
    """What its sentence calls the thing, in quotation marks."""


class _Scope(NamedTuple):
    """The words around a verb. A code counts as the word for a place."""

    clause: set[str]
    statement: set[str]
    sentence: set[str]


def read_claims(text: str) -> Iterator[Claim]:
    for sentence in sentences_of(text):
        if not _TRIGGERS.isdisjoint(sentence.words):
            yield from dict.fromkeys(_claims(sentence))


def _claims(sentence: Sentence) -> Iterator[Claim]:
    everything = _with_places(sentence.words, sentence)
    of_earlier, names = not words.EARLIER.isdisjoint(everything), sentence.names()
    for statement in sentence.statements():
        in_statement = {word for clause in statement for word in clause.words}
        clause, scope, claimed = None, _Scope(set(), in_statement, everything), False
        for said in assertions(statement):
            if said.clause is not clause:
                clause, claimed = said.clause, False
                scope = scope._replace(clause=_with_places(clause.words, sentence))
            if not claimed and (kind := _kind(said, scope)):
                claimed = True
                codes = frozenset(code.upper() for code in sentence.codes & scope.clause)
                yield Claim(kind, sentence.text, codes, of_earlier, *_manner(kind, said, scope), names)


def _manner(kind: Kind, said: Assertion, scope: _Scope) -> tuple[bool, bool]:
    """A claim's `only_if_asked` and `is_news`."""
    if kind == "action":
        return actions.may_be_a_report(said), actions.is_news_of_a_change(said, scope.clause)
    return _is_figurative(said, scope), actions.is_news(said)


def _with_places(said: list[str], sentence: Sentence) -> set[str]:
    return set(said) if sentence.codes.isdisjoint(said) else {*said, "point"}


def _kind(said: Assertion, scope: _Scope) -> Kind | None:
    if said.word in words.MAP:
        return _subject(scope.clause, scope.statement) or _pronoun(scope.clause)
    if said.word in words.SAVED:
        return None if _is_thrift(said, scope.clause) or words.UNDECIDED & scope.clause else "plan"
    if actions.is_a_change(said, scope.clause):
        return "action"
    if said.word in words.STORED and words.PLAN & scope.clause and not words.MAP & scope.clause:
        return None if words.UNDECIDED & scope.sentence else "plan"
    if said.word == "stored" and said.after(2) == ["it", "as"]:
        return "plan"
    if said.word in words.DRAWING and not words.UNDECIDED & scope.clause:
        return _drawing(said.word, scope)
    return None


def _is_thrift(said: Assertion, clause: set[str]) -> bool:
    """As in "you've saved 45 minutes on the plan"."""
    what = next((word for word in said.after() if word not in words.BEFORE_AN_OBJECT and not word[0].isdigit()), "")
    if what in words.SPARED or not words.SPARED.isdisjoint(said.before(1)):
        return True
    return not words.PLAN & clause and bool(words.SPARED & clause)


def _drawing(verb: str, scope: _Scope) -> Kind | None:
    clause = scope.clause
    subject = _subject(clause, scope.statement, scope.sentence)
    if words.VEHICLE & clause and not _subject(clause):
        return None  # It is always on the map.
    if words.MAP & scope.statement:
        return subject or (_pronoun(clause) if verb in words.SEE else "map")
    if verb in words.DRAWN:
        return subject or (None if "from" in clause else "map")
    if words.NOT_A_DRAWING & clause:
        return None
    if verb in words.SHOWN:
        return "route" if subject == "route" and _subject(clause) != "points" else None
    if verb in words.MARKED:
        return subject or ("map" if words.BEING & clause else None)
    return None


def _is_figurative(said: Assertion, scope: _Scope) -> bool:
    """To map out, draw up or build a route may be only to plan it."""
    if said.word not in words.DRAWING or words.MAP & scope.statement:
        return False
    return not {"out", "up"}.isdisjoint(said.after(2)) or (said.word == "built" and said.after(1) in (["a"], ["you"]))


def _subject(*scopes: set[str]) -> Kind | None:
    for scope in scopes:
        if words.ROUTE & scope:
            return "route"
        if words.PLACE & scope:
            return "points"
    return None


def _pronoun(clause: set[str]) -> Kind | None:
    return "map" if words.PRONOUN & clause else None
