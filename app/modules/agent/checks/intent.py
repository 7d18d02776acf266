"""What a message asks for, as far as that decides whether an answer's claim is about now or about the past."""

from dataclasses import dataclass

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.sentences import words_of

_OFFER_CHARS = 300
"""An offer comes at the end of an answer."""


@dataclass(frozen=True)
class Intent:
    drawing: bool
    change: bool
    looks_back: bool
    """It asks how things stand, or only says thanks."""
    of_saved_things: bool
    takes_an_offer: bool
    how_it_works: bool = False
    about_the_vehicle: bool = False
    """Then "it is on the map" is true: the aircraft always is."""


def read_intent(message: str, previous_answer: str, just_approved: bool) -> Intent:
    said, offer = words_of(message), previous_answer[-_OFFER_CHARS:]
    first = said[0] if said else ""
    agrees = first in words.AGREES and "?" not in message
    # After an approval, a plain "OK" only acknowledges it.
    takes_an_offer = agrees and (not just_approved or "?" in offer)
    if takes_an_offer and not offer:  # It may have been an offer of anything.
        return Intent(drawing=True, change=True, looks_back=False, of_saved_things=False, takes_an_offer=True)
    offered = set(words_of(offer)) if takes_an_offer else set()
    wanted = {*said, *offered}
    enquires = first in words.ENQUIRES or "ли" in said
    drawing = bool(wanted & words.ASKS_TO_DRAW or offered & words.DRAWING)
    drawing = drawing or (not enquires and bool(wanted & words.ASKS_FOR_A_MAP))
    change = not enquires and bool(wanted & words.ASKS_TO_CHANGE or offered & words.SAVED)
    asks = "?" in message and not words.POLITE_REQUEST.match(" ".join(said))
    acknowledges = not takes_an_offer and words.ACKNOWLEDGES.issuperset(word for word in said if word.isalpha())
    return Intent(
        drawing=drawing,
        change=change,
        looks_back=not change and (enquires or asks or acknowledges or bool(wanted & words.THANKS)),
        of_saved_things=not words.OF_SAVED_THINGS.isdisjoint(said),
        takes_an_offer=takes_an_offer,
        about_the_vehicle=enquires and not drawing and not words.VEHICLE.isdisjoint(said),
        how_it_works=bool(words.HOW_IT_WORKS.match(" ".join(said))),
    )
