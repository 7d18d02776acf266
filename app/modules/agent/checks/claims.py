"""Finds where an answer says that something was drawn or saved when it was not."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.contracts.errors import Problem
from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.grammar import Claim, Kind, read_claims, words_of

__all__ = ["Claim", "Facts", "correction", "unsupported_claims", "warning"]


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
    """The airports drawn in this chat, as points or stops. Empty when not known."""


def unsupported_claims(text: str, facts: Facts) -> list[Claim]:
    claims = list(read_claims(text))
    asked = set(words_of(facts.question)) if claims else set()
    return [claim for claim in claims if not _supported(claim, facts, asked)]


def _supported(claim: Claim, facts: Facts, asked: set[str]) -> bool:
    if claim.kind == "plan":
        return facts.plan_saved_earlier and (claim.of_earlier or asked.isdisjoint(words.ASKS_TO_SAVE))
    if claim.codes and facts.drawn_codes and not _drawn(claim, facts.drawn_codes):
        return False
    now, earlier = facts.route_drawn, facts.route_drawn_earlier
    if claim.kind != "route":  # A route marks its airports too.
        now, earlier = now or facts.points_drawn, earlier or facts.points_drawn_earlier
    names_what_was_drawn = bool(claim.codes and facts.drawn_codes)
    return now or (earlier and (claim.of_earlier or names_what_was_drawn or asked.isdisjoint(words.ASKS_TO_DRAW)))


def _drawn(claim: Claim, drawn_codes: frozenset[str]) -> bool:
    """A route's sentence may also name where the aircraft is, so one of its codes is enough."""
    return bool(claim.codes & drawn_codes) if claim.kind == "route" else claim.codes <= drawn_codes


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
