"""A phrase as it is sent, with the places of its codes."""

from collections.abc import Mapping, Sequence
from typing import Self

from app.contracts.events import CodeChoice, HeardCode
from app.contracts.geo import Place
from app.modules.voice.codes.offers import Slot
from app.modules.voice.codes.words import Found, rewrite


class Written(str):
    codes: Sequence[HeardCode]

    def __new__(cls, text: str, codes: Sequence[HeardCode] = ()) -> Self:
        written = super().__new__(cls, text)
        written.codes = codes
        return written

    @property
    def settled_codes(self) -> set[str]:
        return {heard.code for heard in self.codes if heard.code}


def write(heard: str, slots: list[Slot], places: Mapping[str, Place]) -> Written:
    """Puts each slot's code into the text, and says where it stands and what could replace it."""
    text, codes, copied = "", [], 0
    for slot in slots:
        text += heard[copied : slot.start]
        # Whisper runs words together, as in "FlightSU26".
        text += " " * (slot.written is not None and text[-1:].isalnum())
        words = _slot_with(slot.written, slot, heard)
        choices = [
            CodeChoice(code=offer.code, text=_slot_with(offer, slot, heard), **_names(places.get(offer.code)))
            for offer in slot.offers
        ]
        code = slot.written.code if slot.written else None
        names = _names(places.get(code or ""))
        if not (slot.written and slot.written.is_a_name):
            codes.append(HeardCode(start=len(text), end=len(text) + len(words), code=code, choices=choices, **names))
        copied = slot.end
        text += words + " " * (slot.written is not None and heard[copied : copied + 1].isalnum())
    return Written(text + heard[copied:], codes)


def joined(parts: Sequence[Written]) -> Written:
    text, codes = "", []
    for part in filter(None, parts):
        text += " " * bool(text)
        codes += [
            heard.model_copy(update={"start": heard.start + len(text), "end": heard.end + len(text)})
            for heard in part.codes
        ]
        text += part
    return Written(text, codes)


def _slot_with(code: Found | None, slot: Slot, heard: str) -> str:
    words = heard[slot.start : slot.end]
    if code is None:
        return words
    return rewrite(words, [Found(code.start - slot.start, code.end - slot.start, code.code, lead=code.lead)])


def _names(place: Place | None) -> dict[str, str | None]:
    return {"name": place.name, "name_ru": place.name_ru} if place else {}
