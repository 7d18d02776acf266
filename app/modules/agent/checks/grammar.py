"""Finds the verbs that a statement asserts.

A verb is asserted unless a denial or a modal stands before it, a condition covers it, it only describes a thing
("your saved plans"), or it tells how things work ("routes are drawn as direct lines").
"""

import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.sentences import JOINERS, Clause, Statement, words_of

__all__ = ["Assertion", "assertions", "words_of"]

_RUSSIAN_VERB = re.compile(r"[а-я]{3,}(?:ть|[ий]те|[аяе]ю|[аяеу][ею]т|тся|ться|ли)")
"""Known by its ending: an infinitive, an imperative, the present tense, or the plural past."""
_REACH = 16
"""How many words before and after a verb are looked at. The bound keeps the time linear."""


class Assertion(NamedTuple):
    """A verb in its clause; or the word "map", where something is said to be on it."""

    clause: Clause
    at: int

    @property
    def word(self) -> str:
        return self.clause.words[self.at]

    @property
    def previous(self) -> str:
        """Empty at the start of the clause."""
        return "".join(self.before(1))

    @property
    def next(self) -> str:
        return "".join(self.after(1))

    def before(self, count: int = _REACH) -> list[str]:
        return self.clause.words[max(0, self.at - count) : self.at]

    def after(self, count: int = _REACH) -> list[str]:
        return self.clause.words[self.at + 1 : self.at + 1 + count]

    def around(self) -> list[str]:
        return [*self.before(), *self.after()]


def assertions(statement: Statement) -> Iterator[Assertion]:
    everything = {word for clause in statement for word in clause.words}
    conditional = _any_of(words.CONDITION, everything)
    names_no_deed = not _any_of(words.DRAWING_OR_SAVING, everything)
    for said in _unhedged(statement):
        if said.word in words.VERBS:
            if not _describes(said) and not _is_habitual(said, everything, conditional):
                yield said
        elif said.word in words.MAP and names_no_deed and not conditional and _is_on_the_map(said):
            yield said


def _unhedged(statement: Statement) -> Iterator[Assertion]:
    """Each word that no hedge covers, up to the first condition. A hedge is a denial, a modal or a question."""
    hedged = False
    for clause in statement:
        is_an_indirect_question = "ли" in clause.words
        hedged = is_an_indirect_question or (hedged and _continues_the_clause_before(clause))
        for at, word in enumerate(clause.words):
            if word in words.CONDITION and word not in words.CONDITION_OR_TIME:
                return
            hedged = hedged or _starts_a_hedge(Assertion(clause, at))
            if not hedged:
                yield Assertion(clause, at)


def _continues_the_clause_before(clause: Clause) -> bool:
    """Then that clause's hedge covers it too: "will be drawn and saved", "can show SVO and DME on the map"."""
    first = clause.words[0]
    adds_a_verb = first in words.VERBS and (clause.joiner in JOINERS or first.endswith("ing"))
    has_no_verb = words.VERBS.isdisjoint(clause.words)
    return adds_a_verb or has_no_verb


def _starts_a_hedge(said: Assertion) -> bool:
    word = said.word
    offers_a_look = word in words.MAY_SEE and _any_of(words.SEE, said.after(2))
    if offers_a_look and _any_of(words.MAP, said.around()):
        return False  # "You can see it on the map" says that it is there.
    if word == "let" and said.previous in words.I:
        return False  # "I let the crew know" is a deed, unlike "let me".
    if word == "to":
        return said.next in words.VERBS  # an infinitive
    if word in words.BEFORE_A_GERUND:
        return said.next.endswith("ing")  # "before saving"
    return word in words.HEDGE or word in words.ASKS_TO_DRAW or word.endswith(("n't", "'ll", "'d"))


def _describes(said: Assertion) -> bool:
    """Names a thing and asserts nothing, as "your saved plans" does, or is unreal, as «построил бы» is."""
    is_russian = not said.word.isascii()
    if is_russian:
        return said.next == "бы"
    if said.next == "plan" and said.previous:
        return said.previous not in words.DOER  # "I saved plan B" asserts; "your saved plan" does not.
    return said.previous in words.DETERMINER or said.previous.isdigit() or said.next == "plans"


def _is_habitual(said: Assertion, statement: Set[str], conditional: bool) -> bool:
    """Tells how things work: "a plan is saved once you approve it", "routes are drawn as direct lines"."""
    if said.word.endswith("ing"):
        if said.at == 0:  # "Showing the route" asserts; "saving a plan is easy" does not.
            return any(_any_of(verbs, said.after()) for verbs in (words.BEING, words.HEDGE, words.HAS_AN_EFFECT))
        return not _any_of(words.SPEAKER, said.before(2))  # Only "I am drawing" asserts.
    if said.word.endswith("ю"):  # «Показываю маршрут» asserts; «показываю маршруты» is a skill.
        return _any_of(words.IN_GENERAL, statement)
    present_passive = _any_of(words.BEING, said.before(3)) or said.word.endswith("тся")
    has_a_general_subject = said.clause.words[0] in words.IN_GENERAL and not _any_of(words.ERRAND, said.before())
    is_a_consequence = conditional or "then" in said.before(2)
    return present_passive and (has_a_general_subject or is_a_consequence)


def _is_on_the_map(said: Assertion) -> bool:
    """With no verb of drawing: "the route is on the map", «маршрут уже на карте»."""
    if said.word == "карте":
        has_another_verb = any(word in words.HEDGE or _RUSSIAN_VERB.fullmatch(word) for word in said.around())
        return said.previous == "на" and not has_another_verb
    return "on" in said.before(2) and _any_of(words.BEING, said.before())


def _any_of(vocabulary: Set[str], said: Iterable[str]) -> bool:
    return not vocabulary.isdisjoint(said)
