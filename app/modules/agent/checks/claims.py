"""Finds where an answer says that something was drawn, saved or done when it was not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.contracts.errors import Problem
from app.contracts.words import Phrase, joined
from app.modules.agent.checks import aviation
from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.deeds import Claim, read_claims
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

_OFFER_CHARS = 300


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


@dataclass(frozen=True)
class _Request:
    drawing: bool
    change: bool


def unsupported_claims(text: str, facts: Facts) -> list[Claim]:
    claims = list(read_claims(text))
    if not claims:
        return []
    asked = _request(facts)
    return [claim for claim in claims if not _is_supported(claim, facts, asked)]


def _request(facts: Facts) -> _Request:
    said = words_of(facts.question)
    first = said[0] if said else ""
    agrees = first in words.AGREES and "?" not in facts.question
    offer = facts.previous_answer[-_OFFER_CHARS:]
    # After an approval, a plain "OK" only acknowledges it.
    takes_an_offer = agrees and (facts.last_proposal != "approved" or "?" in offer)
    if takes_an_offer and not offer:
        return _Request(drawing=True, change=True)
    wanted = {*said, *(words_of(offer) if takes_an_offer else ())}
    enquires = first in words.ENQUIRES or "ли" in said
    return _Request(
        drawing=bool(wanted & words.ASKS_TO_DRAW) or (not enquires and bool(wanted & words.ASKS_FOR_A_MAP)),
        change=not enquires and bool(wanted & words.ASKS_TO_CHANGE),
    )


def _is_supported(claim: Claim, facts: Facts, asked: _Request) -> bool:
    if claim.kind == "plan":
        return _was_saved(claim, facts, asked)
    if claim.kind == "action":
        if facts.other_tool_ran or (claim.only_if_asked and (claim.of_earlier or not asked.change)):
            return True
        return facts.last_proposal == "approved" and (claim.of_earlier or not asked.change)
    return (claim.only_if_asked and not asked.drawing) or _was_drawn(claim, facts, asked)


def _was_saved(claim: Claim, facts: Facts, asked: _Request) -> bool:
    approved = facts.last_proposal == "approved"
    if not (facts.plan_saved_earlier or approved) or (asked.change and not claim.of_earlier):
        return False
    if facts.seen is None:
        return True
    if claim.names:
        seen = " ".join(words_of(facts.seen))
        if not any(name in seen for name in claim.names):
            return False
    elif facts.last_proposal == "unsaved":
        return False
    return approved or (bool(facts.seen) and (claim.of_earlier or not claim.by_the_speaker))


def _was_drawn(claim: Claim, facts: Facts, asked: _Request) -> bool:
    names_its_places = bool(claim.codes and facts.drawn_codes)
    # A route's sentence may also name where the aircraft is, so one of its codes is enough.
    drawn = bool(claim.codes & facts.drawn_codes) if claim.kind == "route" else claim.codes <= facts.drawn_codes
    if names_its_places and not drawn:
        return False
    now, earlier = facts.route_drawn, facts.route_drawn_earlier
    if claim.kind != "route":  # A route marks its stops too.
        now, earlier = now or facts.points_drawn, earlier or facts.points_drawn_earlier
    return now or (earlier and (claim.of_earlier or names_its_places or not asked.drawing))


def correction(claims: Sequence[Claim]) -> str:
    """What the model is told, once."""
    remedies = dict.fromkeys(aviation.REMEDIES[claim.kind] for claim in claims)
    return " ".join([*remedies, "Then give your whole answer again, with its figures, in the same language."])


def warning(claims: Sequence[Claim]) -> Problem:
    deeds = dict.fromkeys({"plan": _SAVED, "action": _DONE}.get(claim.kind, _DRAWN) for claim in claims)
    listed = joined([word() for deed in deeds for word in (_AND, deed)][1:])
    return Problem(code="unsupported_claim", message=UNSUPPORTED_CLAIM(deeds=listed, sentence=claims[0].sentence[:200]))
