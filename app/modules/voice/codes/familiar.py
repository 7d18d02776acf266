"""What Whisper garbles beyond repair in general can be mended for the few airports that a person is likely to mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from app.modules.voice.codes.alphabet import FLIGHT_CUES, LETTERS_OF, PLACE_CUES, Language, ways_of
from app.modules.voice.codes.phonetics import hear, key_of, say, sound_of
from app.modules.voice.codes.words import Found, Word, free_spans, is_whole, spellings

_VOWEL = re.compile("[aeiou]")
_VOWEL_EDITS = 2
_NAME_ERROR = 0.22
_SHORTEST_NAME = 9
_LONGEST_LETTER_NAME = 4


@dataclass(frozen=True)
class Familiar:
    code: str
    name: str = ""
    """In the language of the text."""
    expected: bool = False
    """The phrase names a flight that goes there."""


def recognise(words: list[Word], language: Language, settled: list[Found], airports: Sequence[Familiar]) -> list[Found]:
    scored = sorted(
        (
            scored
            for first, last in free_spans(words, settled)
            for airport in airports
            for scored in (*_code(words, first, last, language, airport), *_name(words[first:last], airport))
        ),
        key=lambda item: (item[0], item[1].start - item[1].end),
    )
    found: list[Found] = []
    for _, item in scored:
        contested = any(other.code != item.code and other.overlaps(item) for _, other in scored)
        if not contested and not any(map(item.overlaps, found)):
            found.append(item)
    return found


def _code(
    words: list[Word], first: int, last: int, language: Language, airport: Familiar
) -> Iterator[tuple[int, Found]]:
    """«до СВ» for «до эс вэ о»: letters with the right consonants, and a vowel that ran into its neighbour."""
    span, code = words[first:last], airport.code
    if not (first and words[first - 1].text in PLACE_CUES and code.isascii() and code.isalpha()):
        return
    # Whisper writes «до эс» as «до аэс».
    echo = words[first - 1].text == "до" and span[0].text.startswith("аэ") and span[0].text[1:] in LETTERS_OF
    if not ((echo or any(word.spelled or word.capitals for word in span)) and is_whole(words, first, last)):
        return
    if all(word.readings for word in span) and len(spellings(span)[0]) >= len(code):
        return  # every letter was heard, and they are another code's
    if any(_may_be_a_letter(word, span[-1]) for word in words[last : last + 1]):
        return  # «эс, вэ, ибс» is SVX
    for way in (way for way in ways_of(language) if way[1] != "icao"):
        heard, said = key_of(hear(span, way)[echo:]), say(code, way)
        edits = Levenshtein.distance(heard, said)
        only_lost = edits == len(said) - len(heard) <= 1
        if _VOWEL.sub("", heard) == _VOWEL.sub("", said) and (
            only_lost or (airport.expected and edits <= _VOWEL_EDITS)
        ):
            yield edits, Found(span[0].start, span[-1].end, code)


def _may_be_a_letter(word: Word, previous: Word) -> bool:
    if word.readings and word.after_pause and previous.after_pause:
        return True
    plain = word.common or word.text in PLACE_CUES or word.text in FLIGHT_CUES
    return word.joined and word.text.isalpha() and len(word.text) <= _LONGEST_LETTER_NAME and not plain


def _name(span: list[Word], airport: Familiar) -> Iterator[tuple[int, Found]]:
    """«ширеметь его» for Шереметьево. A name heard as one word may be another place, and is left alone."""
    if len(span) != 2 or len(airport.name) < _SHORTEST_NAME or not airport.name.isalpha():
        return
    said = key_of(sound_of(airport.name.lower()))
    sounds = [sound_of(word.text) for word in span]
    edits = Levenshtein.distance(key_of("".join(sounds)), said)
    if edits <= _NAME_ERROR * len(said) and all(Levenshtein.distance(key_of(one), said) > edits for one in sounds):
        yield edits, Found(span[0].start, span[1].end, airport.name)
