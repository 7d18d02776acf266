"""Finds the verbs that a statement asserts.

A verb is asserted unless a denial or a modal stands before it, a condition covers it, it only describes a thing
("your saved plans"), or it tells how things work ("routes are drawn as direct lines").
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.sentences import JOINERS, Clause, Statement, words_of

__all__ = ["Assertion", "assertions", "words_of"]

_RUSSIAN_VERB = re.compile(r"[а-я]{3,}(?:ть|[ий]те|[аяе]ю|[аяеу][ею]т|тся|ться|ли)")
_REACH = 16
"""How many words away one may bear on another. The bound keeps the time linear."""


class Assertion(NamedTuple):
    """A verb in its clause; or the word "map", where something is said to be on it."""

    clause: Clause
    at: int

    @property
    def word(self) -> str:
        return self.clause.words[self.at]

    def before(self, count: int = _REACH) -> list[str]:
        return self.clause.words[max(0, self.at - count) : self.at]

    def after(self, count: int = _REACH) -> list[str]:
        return self.clause.words[self.at + 1 : self.at + 1 + count]

    def around(self) -> list[str]:
        return [*self.before(), *self.after()]


def assertions(statement: Statement) -> Iterator[Assertion]:
    everything = {word for clause in statement for word in clause.words}
    conditional = not words.CONDITION.isdisjoint(everything)
    verbless = words.DRAWING_OR_SAVING.isdisjoint(everything)
    for said in _unhedged(statement):
        if said.word in words.VERBS:
            if not _describes(said) and not _is_habitual(said, conditional):
                yield said
        elif said.word in words.MAP and verbless and not conditional and _is_on_the_map(said):
            yield said


def _unhedged(statement: Statement) -> Iterator[Assertion]:
    """Each word that no hedge covers, up to the first condition."""
    hedged = False
    for clause in statement:
        hedged = "ли" in clause.words or (hedged and _continues(clause))
        for at, word in enumerate(clause.words):
            if word in words.CONDITION and word not in words.CONDITION_OR_TIME:
                return
            hedged = hedged or _hedges(Assertion(clause, at))
            if not hedged:
                yield Assertion(clause, at)


def _continues(clause: Clause) -> bool:
    """Whether a hedge reaches on into it: "will be drawn and saved", "can show SVO and DME on the map"."""
    first = clause.words[0]
    shares_a_verb = first in words.VERBS and (clause.joiner in JOINERS or first.endswith("ing"))
    return shares_a_verb or words.VERBS.isdisjoint(clause.words)


def _hedges(said: Assertion) -> bool:
    word, following = said.word, "".join(said.after(1))
    if word in words.MAY_SEE and not words.SEE.isdisjoint(said.after(2)) and not words.MAP.isdisjoint(said.around()):
        return False  # "You can see it on the map" says that it is there.
    if word == "let" and not words.I.isdisjoint(said.before(1)):
        return False
    if word == "to":
        return following in words.VERBS
    if word in words.BEFORE_A_GERUND:
        return following.endswith("ing")
    return word in words.HEDGE or word in words.ASKS_TO_DRAW or word.endswith(("n't", "'ll", "'d"))


def _describes(said: Assertion) -> bool:
    """Names a thing and asserts nothing, as "your saved plans" does, or is unreal, as «построил бы» is."""
    before, after = "".join(said.before(1)), "".join(said.after(1))
    if not said.word.isascii():
        return after == "бы"
    if after == "plan" and before:
        return before not in words.DOER
    return before in words.DETERMINER or before.isdigit() or after == "plans"


def _is_habitual(said: Assertion, conditional: bool) -> bool:
    """Tells how things work: "a plan is saved once you approve it", "routes are drawn as direct lines"."""
    if said.word.endswith("ing"):
        if said.at == 0:  # "Showing the route" asserts; "saving a plan needs approval" does not.
            return any(word in words.BEING or word in words.HEDGE for word in said.after())
        return words.SPEAKER.isdisjoint(said.before(2))
    if said.word.endswith("ю"):  # «Показываю маршрут» asserts; «показываю маршруты» is a skill.
        return not words.IN_GENERAL.isdisjoint(said.around())
    present = not words.BEING.isdisjoint(said.before(3)) or said.word.endswith("тся")
    in_general = said.clause.words[0] in words.IN_GENERAL and words.ERRAND.isdisjoint(said.before())
    return present and (conditional or in_general or "then" in said.before(2))


def _is_on_the_map(said: Assertion) -> bool:
    """With no verb of drawing: "the route is on the map", «маршрут уже на карте»."""
    if said.word == "карте":
        has_another_verb = any(word in words.HEDGE or _RUSSIAN_VERB.fullmatch(word) for word in said.around())
        return said.before(1) == ["на"] and not has_another_verb
    return "on" in said.before(2) and not words.BEING.isdisjoint(said.before())
