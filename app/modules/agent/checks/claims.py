"""Finds where an answer says that something was drawn or saved when it was not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.contracts.errors import Problem
from app.modules.agent.checks import vocabulary as words

Kind = Literal["route", "points", "map", "plan"]


@dataclass(frozen=True)
class Facts:
    """What really happened. A plan is never saved within the turn that is speaking."""

    route_drawn: bool
    points_drawn: bool
    route_drawn_earlier: bool
    points_drawn_earlier: bool
    plan_saved_earlier: bool
    question: str = ""
    """The person's message. An earlier drawing does not answer a request for a new one."""
    drawn_codes: frozenset[str] = frozenset()
    """Every code of the airports drawn in this chat, as points or stops. Empty when not known."""


@dataclass(frozen=True)
class Claim:
    kind: Kind
    sentence: str


_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d))+[.!?]*")
_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")


def unsupported_claims(text: str, facts: Facts) -> list[Claim]:
    return [claim for claim in _claims(text) if not _supported(claim, facts)]


def _claims(text: str) -> Iterator[Claim]:
    for sentence in _SENTENCE.findall(text):
        found = set(_WORD.findall(sentence.lower().replace("ё", "е")))
        if sentence.endswith("?") or found & words.HEDGE:
            continue
        if found & words.SAVED:
            yield Claim("plan", sentence.strip())
        if found & words.DRAWN or (found & words.SHOWN and found & (words.MAP | words.ROUTE)):
            yield Claim("route" if found & words.ROUTE else "map", sentence.strip())


def _supported(claim: Claim, facts: Facts) -> bool:
    if claim.kind == "plan":
        return facts.plan_saved_earlier
    route = facts.route_drawn or facts.route_drawn_earlier
    return route if claim.kind == "route" else route or facts.points_drawn or facts.points_drawn_earlier


_REMEDIES: dict[Kind, str] = {
    "route": "That route is not on the map. Call map_show_route now, or do not say that it is shown.",
    "points": "Those airports are not on the map. Call map_show_points now, or do not say that they are shown.",
    "map": "That is not on the map. Call map_show_route or map_show_points now, or do not say that it is shown.",
    "plan": "That plan is not saved. Call plan_save now, or do not say that it is saved.",
}


def correction(claims: Sequence[Claim]) -> str:
    """What the model is told, once."""
    remedies = dict.fromkeys(_REMEDIES[claim.kind] for claim in claims)
    return " ".join([*remedies, "Then give your whole answer again, with its figures, in the same language."])


def warning(claims: Sequence[Claim]) -> Problem:
    missing = dict.fromkeys("saved" if claim.kind == "plan" else "drawn" for claim in claims)
    return Problem(
        code="unsupported_claim",
        message=f"The answer says that something was {' and '.join(missing)}, but it was not: "
        f"“{claims[0].sentence[:200]}” Ask again if you need it.",
    )
