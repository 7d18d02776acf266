"""Cuts English or Russian text into sentences, those into statements at "but" and the like, and those into clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from app.modules.agent.checks import vocabulary
from app.modules.agent.checks.codes import is_code

JOINERS = frozenset({"and", "и"})

_SENTENCE = re.compile(r"(?:[^.!?\n]+|\.(?=\w))+[.!?]*")
_QUOTED = re.compile(r"```[^`]*```|«[^«»\n]{0,200}»|“[^“”\n]{0,200}”|\"[^\"\n]{0,200}\"")
_WORD = re.compile(r"\w+(?:'\w+|[.,:]\d+)?|[,;:—–()→]| - ")
_SHORT_CODE = re.compile(r"\b[A-Z]{3}\b")
_STATEMENT_BREAKS = frozenset({";", ":", "but", "however", "so", "though", "но", "однако", "поэтому", "зато"})
_CLAUSE_BREAKS = JOINERS | {",", "—", "–", " - ", "(", ")", "а"}


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("ё", "е").replace("’", "'"))


@dataclass
class Clause:
    words: list[str]
    joiner: str
    """The word or mark before it."""


Statement = list[Clause]


@dataclass(frozen=True)
class Sentence:
    text: str
    unquoted: str
    """A quotation is a name or someone else's words, so it is blanked."""

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.unquoted)

    @cached_property
    def codes(self) -> frozenset[str]:
        """In lower case, like the words."""
        return frozenset(code.lower() for code in _SHORT_CODE.findall(self.unquoted) if is_code(code))

    def names(self) -> frozenset[str]:
        """As in `the plan "North"`, but not `press "Approve"`."""
        quotes = [(self.text[max(0, q.start() - 20) : q.start()], q[0]) for q in _QUOTED.finditer(self.text)]
        return frozenset(
            " ".join(words_of(quote))
            for before, quote in quotes
            if vocabulary.BEFORE_A_NAME.issuperset(words_of(before)[-1:])
        )

    def statements(self) -> list[Statement]:
        """Without the part that asks."""
        statements: list[Statement] = [[Clause([], "")]]
        for word in self._words_with_lists_joined():
            if word in _STATEMENT_BREAKS:
                statements.append([Clause([], "")])
            elif word in _CLAUSE_BREAKS:
                statements[-1].append(Clause([], word))
            else:
                statements[-1][-1].words.append(word)
        statements = [kept for clauses in statements if (kept := [clause for clause in clauses if clause.words])]
        if statements and "?" in self.unquoted:
            del statements[-1][_where_it_asks(statements[-1]) :]
        return statements

    def _words_with_lists_joined(self) -> list[str]:
        """Keeps "SVO, DME and VKO" in one clause, but not "I marked SVO, and DME is closed"."""
        padded = ["", *self.words, ""]
        return [
            word
            for before, word, after in zip(padded, self.words, padded[2:], strict=False)
            if not (before in self.codes and after in self.codes and (word == "," or word in JOINERS))
        ]


def sentences_of(text: str) -> Iterator[Sentence]:
    # Blanking keeps every other character in its place.
    unquoted = _QUOTED.sub(lambda quote: " " * len(quote[0]), text)
    for match in _SENTENCE.finditer(unquoted):
        yield Sentence(text[match.start() : match.end()].strip(), match[0])


def _where_it_asks(clauses: Statement) -> int:
    """«Маршрут построен, сохранить его?» asks only with its end; "Is it drawn, or not?" asks throughout."""
    for at, clause in enumerate(clauses):
        if clause.words[0] in vocabulary.ASKING or "ли" in clause.words:
            return at
    return max((at for at, clause in enumerate(clauses) if clause.joiner not in JOINERS), default=0)
