"""Reads which sentences assert that something was drawn or saved, in English or Russian.

A sentence is cut into statements at "but" and the like, and those into clauses at commas and "and". A clause
asserts its verb unless a denial or a modal stands before the verb, or a condition or a question covers it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.quantities import NOT_CODES

Kind = Literal["route", "points", "map", "plan"]
"""`map` is a drawing that does not say of what."""


@dataclass(frozen=True)
class Claim:
    kind: Kind
    sentence: str
    codes: frozenset[str] = frozenset()
    """The IATA codes in its clause."""
    of_earlier: bool = False
    """Whether it says that this happened before."""


_SENTENCE = re.compile(r"(?:[^.!?\n]+|\.(?=\w))+[.!?]*")
_QUOTED = re.compile(r"```[^`]*```|«[^«»\n]{0,200}»|“[^“”\n]{0,200}”|\"[^\"\n]{0,200}\"")
_WORD = re.compile(r"\w+(?:'\w+|[.,]\d+)?|[,;:—–()]| - ")
_IATA_CODE = re.compile(r"[A-Z]{3}")
_RUSSIAN_VERB = re.compile(r"[а-я]{3,}(?:ть|[ий]те|[аяе]ю|[аяеу][ею]т|тся|ться|ли)")
_STATEMENT_BREAKS = frozenset({";", ":", "but", "however", "so", "though", "но", "однако", "поэтому", "зато"})
_JOINERS = frozenset({"and", "и"})
_CLAUSE_BREAKS = _JOINERS | {",", "—", "–", " - ", "(", ")", "а"}
_DRAWING_VERBS = words.DRAWN | words.SHOWN | words.MARKED | words.PLACED
_VERBS = _DRAWING_VERBS | words.SAVED | words.STORED
_TRIGGERS = _VERBS | words.MAP
_REACH = 16
"""How many words away one may bear on another. The bound keeps the time linear."""


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("ё", "е").replace("’", "'"))


@dataclass
class _Clause:
    words: list[str]
    joiner: str
    """The word or mark before it."""


def read_claims(text: str) -> Iterator[Claim]:
    # A quotation is a name or someone else's words. Blanking it keeps every other character in its place.
    unquoted = _QUOTED.sub(lambda quote: " " * len(quote[0]), text)
    for match in _SENTENCE.finditer(unquoted):
        tokens = words_of(match[0])
        if _TRIGGERS.isdisjoint(tokens):
            continue
        sentence = text[match.start() : match.end()].strip()
        codes = {code.lower(): code for code in re.findall(r"\w+", match[0]) if _is_code(code)}
        of_earlier = not words.EARLIER.isdisjoint(tokens)
        said = _assertions(_join_lists(tokens, set(codes)), set(codes), asks="?" in match[0])
        for kind, named in dict.fromkeys((k, frozenset(codes[w] for w in c.words if w in codes)) for k, c in said):
            yield Claim(kind, sentence, named, of_earlier)


def _is_code(word: str) -> bool:
    return _IATA_CODE.fullmatch(word) is not None and word not in NOT_CODES


def _join_lists(tokens: list[str], codes: set[str]) -> list[str]:
    """Keeps "SVO, DME and VKO" in one clause, but not "I marked SVO, and DME is closed"."""
    padded = ["", *tokens, ""]
    return [
        token
        for before, token, after in zip(padded, tokens, padded[2:], strict=False)
        if not (before in codes and after in codes and (token == "," or token in _JOINERS))
    ]


def _assertions(tokens: list[str], codes: set[str], asks: bool) -> Iterator[tuple[Kind, _Clause]]:
    statements = _statements(tokens)
    if asks and statements:
        # "Маршрут построен, сохранить его?" asks only with its end; "Is it drawn, or not?" asks throughout.
        last = statements[-1]
        start = next((at for at, clause in enumerate(last) if _opens_a_question(clause)), None)
        if start is None:
            start = max((at for at, clause in enumerate(last) if clause.joiner not in _JOINERS), default=0)
        del last[start:]
    sentence = {*tokens, *(["airport"] if codes else [])}
    for clauses in statements:
        yield from _statement_assertions(clauses, sentence, codes)


def _opens_a_question(clause: _Clause) -> bool:
    return clause.words[0] in words.ASKING or "ли" in clause.words


def _statements(tokens: list[str]) -> list[list[_Clause]]:
    statements = [[_Clause([], "")]]
    for token in tokens:
        if token in _STATEMENT_BREAKS:
            statements.append([_Clause([], "")])
        elif token in _CLAUSE_BREAKS:
            statements[-1].append(_Clause([], token))
        else:
            statements[-1][-1].words.append(token)
    return [kept for clauses in statements if (kept := [clause for clause in clauses if clause.words])]


def _statement_assertions(
    clauses: list[_Clause], sentence: set[str], codes: set[str]
) -> Iterator[tuple[Kind, _Clause]]:
    statement = {word for clause in clauses for word in clause.words}
    has_verb = not _VERBS.isdisjoint(statement)
    conditional = not words.CONDITION.isdisjoint(statement)
    hedged = False
    for clause in clauses:
        own = {*clause.words, *([] if codes.isdisjoint(clause.words) else ["airport"])}
        hedged = "ли" in own or (hedged and _continues(clause))
        for at, word in enumerate(clause.words):
            if word in words.CONDITION and word not in words.CONDITION_OR_TIME:
                return
            hedged = hedged or _hedges(clause.words, at)
            if hedged:
                continue
            kind = None
            if word in _VERBS and not _describes(clause.words, at) and not _habitual(clause.words, at, conditional):
                kind = _kind_of_verb(word, own, statement, sentence)
            elif word in words.MAP and not has_verb and not conditional and _is_on_the_map(clause.words, at):
                kind = _subject(own, statement) or _pronoun(own)
            if kind:
                yield kind, clause
                break


def _continues(clause: _Clause) -> bool:
    """Whether a hedge reaches on into it: "will be drawn and saved", "can show SVO and DME on the map"."""
    first = clause.words[0]
    shares_a_verb = first in _VERBS and (clause.joiner in _JOINERS or first.endswith("ing"))
    return shares_a_verb or _VERBS.isdisjoint(clause.words)


def _hedges(clause: list[str], at: int) -> bool:
    word, following = clause[at], clause[at + 1 : at + 3]
    if word in words.MAY_SEE and not words.SEE.isdisjoint(following) and not words.MAP.isdisjoint(_around(clause, at)):
        return False  # "You can see it on the map" says that it is there.
    if word == "to":
        return bool(following) and following[0] in _VERBS
    if word in words.BEFORE_A_GERUND:
        return bool(following) and following[0].endswith("ing")
    return word in words.HEDGE or word in words.ASKS_TO_DRAW or word.endswith(("n't", "'ll", "'d"))


def _describes(clause: list[str], at: int) -> bool:
    """Names a thing and asserts nothing, as "your saved plans" does, or is unreal, as «построил бы» is."""
    before, after = clause[at - 1] if at else "", clause[at + 1 : at + 2]
    if not clause[at].isascii():
        return after == ["бы"]
    if after == ["plan"] and at > 0:
        return before not in words.DOER
    return before in words.DETERMINER or before.isdigit() or after == ["plans"]


def _habitual(clause: list[str], at: int, conditional: bool) -> bool:
    """Tells how things work: "a plan is saved once you approve it", "routes are drawn as direct lines"."""
    if clause[at].endswith("ing"):
        if at == 0:  # "Showing the route" asserts; "saving a plan needs approval" does not.
            return any(word in words.BEING or word in words.HEDGE for word in clause)
        return words.SPEAKER.isdisjoint(clause[max(0, at - 2) : at])
    if clause[at].endswith("ю"):  # «Показываю маршрут» asserts; «показываю маршруты» is a skill.
        return not words.IN_GENERAL.isdisjoint(_around(clause, at))
    present = not words.BEING.isdisjoint(clause[max(0, at - 3) : at]) or clause[at].endswith("тся")
    return present and (conditional or clause[0] in words.IN_GENERAL)


def _kind_of_verb(verb: str, clause: set[str], statement: set[str], sentence: set[str]) -> Kind | None:
    on_map = not words.MAP.isdisjoint(statement)
    of_a_plan = not words.PLAN.isdisjoint(clause)
    if verb in words.SAVED:
        other = not of_a_plan and not words.NOT_A_PLAN.isdisjoint(clause)
        return None if other or not words.UNDECIDED.isdisjoint(clause) else "plan"
    if verb in words.STORED and of_a_plan and words.MAP.isdisjoint(clause):
        return "plan" if words.UNDECIDED.isdisjoint(sentence) else None
    if verb not in _DRAWING_VERBS or not words.UNDECIDED.isdisjoint(clause):
        return None
    subject = _subject(clause, statement) or _subject(sentence)
    if not words.AIRCRAFT.isdisjoint(clause) and not _subject(clause):
        return None  # The aircraft is always on the map.
    if on_map:
        return subject or (_pronoun(clause) if verb in words.SEE else "map")
    if verb in words.DRAWN:
        return subject or (None if "from" in clause else "map")
    if not words.NOT_A_DRAWING.isdisjoint(clause):
        return None
    if verb in words.SHOWN:
        return "route" if _subject(clause) == "route" or (subject == "route" and not _subject(clause)) else None
    if verb in words.MARKED:
        return subject or ("map" if not words.BEING.isdisjoint(clause) else None)
    return None


def _is_on_the_map(clause: list[str], at: int) -> bool:
    """With no verb of drawing: "the route is on the map", «маршрут уже на карте»."""
    before = clause[max(0, at - 2) : at]
    if clause[at] == "карте":
        others = _around(clause, at)
        return before[-1:] == ["на"] and not any(w in words.HEDGE or _RUSSIAN_VERB.fullmatch(w) for w in others)
    return "on" in before and not words.BEING.isdisjoint(clause[max(0, at - _REACH) : at])


def _subject(*scopes: set[str]) -> Kind | None:
    for scope in scopes:
        if not words.ROUTE.isdisjoint(scope):
            return "route"
        if not words.AIRPORT.isdisjoint(scope):
            return "points"
    return None


def _pronoun(clause: set[str]) -> Kind | None:
    return None if words.PRONOUN.isdisjoint(clause) else "map"


def _around(clause: list[str], at: int) -> list[str]:
    return clause[max(0, at - _REACH) : at + _REACH]
