"""Finds where an answer says that something was drawn, saved or done when it was not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.contracts.errors import Problem
from app.contracts.words import Phrase, joined
from app.modules.agent.checks import aviation
from app.modules.agent.checks.deeds import Claim, read_claims
from app.modules.agent.checks.intent import Intent, read_intent
from app.modules.agent.checks.sentences import words_of

__all__ = ["Claim", "Facts", "correction", "unsupported_claims", "warning"]

UNSUPPORTED_CLAIM = Phrase(
    "unsupported_claim",
    "The answer says that something was {deeds}, but it was not: “{sentence}” Ask again if you need it.",
    "В ответе сказано, что что-то {deeds}, но это не так: «{sentence}» Если это нужно, попросите ещё раз.",
)
_DRAWN = Phrase("deed_drawn", "drawn", "нарисовано")
_SAVED = Phrase("deed_saved", "saved", "сохранено")
_DONE = Phrase("deed_done", "done", "сделано")
_AND = Phrase("deeds_and", "and", "и")


@dataclass(frozen=True)
class Facts:
    """What really happened. Nothing is saved within the turn that is speaking, since saving needs an approval."""

    route_drawn: bool
    points_drawn: bool
    route_drawn_earlier: bool
    points_drawn_earlier: bool
    plan_saved_earlier: bool
    """Whether the person has anything saved, from any chat."""
    question: str = ""
    """The person's message. An earlier deed does not answer a request for a new one."""
    drawn_codes: frozenset[str] = frozenset()
    """The places drawn in this chat, as points or stops. Empty when not known."""
    previous_answer: str = ""
    """What a "yes" agrees to."""
    last_proposal: Literal["none", "approved", "unsaved"] = "none"
    """What became of the chat's latest proposal."""
    seen: str | None = None
    """What was read or approved in this chat. Saved things can be known only from it. None when not known."""
    other_tool_ran: bool = False
    """A tool that neither reads nor draws, such as an extension's. Nobody here knows what it can do."""


def unsupported_claims(text: str, facts: Facts) -> list[Claim]:
    claims = list(read_claims(text))
    if not claims:
        return []
    asked = read_intent(facts.question, facts.previous_answer, facts.last_proposal == "approved")
    return [claim for claim in claims if not _is_supported(claim, facts, asked)]


def _is_supported(claim: Claim, facts: Facts, asked: Intent) -> bool:
    if not claim.is_news and (asked.how_it_works or (asked.about_the_vehicle and claim.kind == "map")):
        return True
    # No change is made within a turn, so only word of an older one can be true.
    of_the_past = claim.of_earlier or asked.looks_back
    unprompted = not (asked.change or claim.is_news)
    if claim.kind == "plan":
        return (of_the_past or (unprompted and asked.of_saved_things)) and _was_saved(claim, facts, asked)
    if claim.kind == "action":
        reported = claim.only_if_asked and (of_the_past or unprompted)
        return facts.other_tool_ran or reported or (facts.last_proposal == "approved" and of_the_past)
    return (claim.only_if_asked and not asked.drawing) or _was_drawn(claim, facts, asked)


def _was_saved(claim: Claim, facts: Facts, asked: Intent) -> bool:
    approved = facts.last_proposal == "approved"
    if not (facts.plan_saved_earlier or approved) or facts.seen is None:
        return facts.plan_saved_earlier or approved
    if claim.names:
        seen = " ".join(words_of(facts.seen))
        return any(name in seen for name in claim.names)
    if facts.last_proposal != "none":
        return approved
    return bool(facts.seen) and (claim.of_earlier or (asked.of_saved_things and not claim.is_news))


def _was_drawn(claim: Claim, facts: Facts, asked: Intent) -> bool:
    names_its_places = bool(claim.codes and facts.drawn_codes)
    # A route's sentence may also name where the aircraft is, so one of its codes is enough.
    drawn = bool(claim.codes & facts.drawn_codes) if claim.kind == "route" else claim.codes <= facts.drawn_codes
    if names_its_places and not drawn:
        return False
    now, earlier = facts.route_drawn, facts.route_drawn_earlier
    if claim.kind != "route":  # A route marks its stops too.
        now, earlier = now or facts.points_drawn, earlier or facts.points_drawn_earlier
    # Nobody offers to draw what is there already.
    as_before = not asked.drawing or (claim.of_earlier and not asked.takes_an_offer)
    return now or (earlier and (as_before or names_its_places))


def correction(claims: Sequence[Claim]) -> str:
    """What the model is told, once."""
    remedies = dict.fromkeys(aviation.REMEDIES[claim.kind] for claim in claims)
    return " ".join([*remedies, "Then give your whole answer again, with its figures, in the same language."])


def warning(claims: Sequence[Claim]) -> Problem:
    deeds = dict.fromkeys({"plan": _SAVED, "action": _DONE}.get(claim.kind, _DRAWN) for claim in claims)
    listed = joined([word() for deed in deeds for word in (_AND, deed)][1:])
    return Problem(code="unsupported_claim", message=UNSUPPORTED_CLAIM(deeds=listed, sentence=claims[0].sentence[:200]))
