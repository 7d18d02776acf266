"""A transcript as words, each with the letters that it may stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product, takewhile

from app.modules.voice.codes import numbers
from app.modules.voice.codes.alphabet import (
    ABBREVIATIONS,
    COMMON_WORDS,
    ICAO_WORDS,
    LETTER_BY_NAME,
    LETTERS_OF,
    PLACE_CUES,
    Language,
    romanise,
)

_TWO_PART_NAMES = "|".join(name.replace("-", "[- ]") for name in LETTERS_OF if "-" in name)
# Whisper runs things together, as in "FlightSU26" and "KJA4BA170": a change of case or of kind starts a word.
_WORD = re.compile(
    rf"(?i:\b(?:{_TWO_PART_NAMES})\b)|[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+(?:['’][a-z]+)?|[А-ЯЁ]+(?![а-яё])|[А-ЯЁ]?[а-яё]+"
)
# Whisper punctuates the pauses between letters as it pleases.
_JOINING = re.compile(r"[\s,.?!\-–—]*")
_SHOUTED = re.compile(
    r"\b(?:[A-Z]{5,}|SAVE|SHOW|DRAW|FIND|PLAN|WHEN|WHAT|DOES|FROM|HERE|NEAR|THRU|THE|FOR|AND|HOW|FAR)\b"
)
_FOR_AS_A_DIGIT = re.compile(r"(?<=\b[A-Z]{3})4 ?(?=[A-Za-z]{2,4}[ -]?\d)")
_FOR_BEFORE_FLIGHT = re.compile(r"(?<=[a-z]) ?4[ -](?=flight\b)", re.IGNORECASE)
_CUE_AND_LETTER = re.compile(r"\b((?:аэро|р[ао])порт[уае]?|карте?|через|рейса?|для|до)([а-я-]{2,})(?=[ ,]+([\w-]+))")
# «По рейсу» is grammar; a bare «рейсу» is «рейс» and the U of U6.
_FLIGHT_AND_U = re.compile(r"(?<!\bпо )(?<!\bк )(?<!му )\b(рейс)у(?=[ ,]+\d)", re.IGNORECASE)
_LONE_CONSONANT = re.compile("[бгдзлмнпртфхц]|[вкс](?=[,?!-]|\\.?$)")
_CONSONANTS = re.compile("[бвгдзклмнпрстфхц]{3,4}")
_MAX_SPAN_WORDS = 6
MAX_CODE_LETTERS = 4
MAX_PREFIX_WORDS = 3
MAX_FLIGHT_DIGITS = 5
"""Four, and the digit of a prefix such as S7."""


@dataclass(frozen=True)
class Word:
    text: str
    """Lower case."""
    start: int
    end: int
    readings: tuple[str, ...]
    """The Latin letters that it may stand for."""
    capitals: bool
    written: bool
    """Latin capitals, and short enough for a code."""
    joined: bool
    """Nothing but spaces and the marks of a pause part it from the word before."""
    after_pause: bool

    @property
    def common(self) -> bool:
        return self.text in COMMON_WORDS

    @property
    def spelled(self) -> bool:
        """It can hardly be anything but letters."""
        return bool(self.readings) and not self.common

    @property
    def icao(self) -> bool:
        return self.text in ICAO_WORDS


@dataclass(frozen=True)
class Number:
    """All the digits said in a row, in `words[first:last]`. Never a part of them: that would be another number."""

    digits: str
    first: int
    last: int


@dataclass(frozen=True)
class Found:
    """`code` stands for `text[start:end]`."""

    start: int
    end: int
    code: str
    lead: str = field(default="", kw_only=True)
    """A preposition that Whisper ran into the code."""

    @property
    def is_a_name(self) -> bool:
        """Such as Шереметьево, which is mended like a code."""
        return not self.code.isupper()

    def overlaps(self, other: "Found") -> bool:
        return self.start < other.end and other.start < self.end


def language_of(text: str) -> Language:
    return "ru" if re.search("[а-яё]", text, re.IGNORECASE) else "en"


def tidy(text: str) -> str:
    """Undoes Whisper's habits: "KJA4BA170", «аэропортука, зет, эн», and capitals in which SAVE and FOR are codes."""
    if language_of(text) == "en":
        text = _FOR_BEFORE_FLIGHT.sub(" for ", _FOR_AS_A_DIGIT.sub(" for ", text))
    else:
        text = _FLIGHT_AND_U.sub(r"\1 у", _CUE_AND_LETTER.sub(_part_cue_from_letter, text))
    shouted = list(_SHOUTED.finditer(text))
    if len(shouted) > 1 or (shouted and shouted[0].start() == 0 and " " in text):
        return _SHOUTED.sub(lambda word: word[0].lower() if word.start() else word[0].capitalize(), text)
    return text


def _part_cue_from_letter(match: re.Match[str]) -> str:
    """Without its first letter, the rest of a code may be another code."""
    cue, tail, following = match.groups()
    if following.lower() in COMMON_WORDS or not _readings(following.lower(), following.isupper()):
        return match[0]
    # The cue's last vowel may also be the letter's first, and an unstressed «о» sounds as «а».
    for sound in (tail, cue[-1] + tail):
        name = re.sub("^е", "э", sound)
        for spelling in (name, re.sub("а$", "о", name)):
            if spelling in LETTERS_OF and spelling not in COMMON_WORDS:
                return f"{cue} {spelling}"
    return match[0]


def split_words(text: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(text):
        lower = match[0].lower().replace("ё", "е").replace(" ", "-")
        gap = text[words[-1].end : match.start()] if words else "\0"
        # No word is without a vowel, so «до цдг» is «до ЦДГ».
        unsayable = bool(words) and words[-1].text in PLACE_CUES and _CONSONANTS.fullmatch(lower) is not None
        capitals = (match[0].isupper() and "-" not in lower) or unsayable
        words.append(
            Word(
                text=lower,
                start=match.start(),
                end=match.end(),
                readings=_readings(lower, capitals or _is_lone_consonant(text, match)),
                capitals=capitals and len(lower) > 1,
                written=capitals and lower.isascii() and len(lower) <= MAX_CODE_LETTERS,
                joined=_JOINING.fullmatch(gap) is not None,
                after_pause=re.search("[,.?!] ", gap) is not None,
            )
        )
    return words


def _is_lone_consonant(text: str, word: re.Match[str]) -> bool:
    return len(word[0]) == 1 and _LONE_CONSONANT.match(text, word.start()) is not None


def _readings(word: str, capitals: bool) -> tuple[str, ...]:
    if word.isascii() and word.isalpha() and ((capitals and len(word) <= MAX_CODE_LETTERS) or len(word) == 1):
        return (word.upper(),)
    if word == "х":  # by sound, or by shape for «икс»
        return ("H", "X")
    if word in LETTERS_OF:
        return tuple(sorted(LETTERS_OF[word]))
    if capitals and word not in ABBREVIATIONS and len(romanise(word)) == len(word) <= MAX_CODE_LETTERS:
        return (romanise(word).upper(),)
    return ()


def spellings(words: list[Word]) -> list[str]:
    """«и» is E in «эл и ди» and I in «и ка тэ»: where all the words belong to one way of spelling, it decides."""
    in_one_way = [[None if word.capitals else way.get(word.text) for word in words] for way in LETTER_BY_NAME.values()]
    if fitting := {"".join(map(str, letters)) for letters in in_one_way if all(letters)}:
        return sorted(fitting)
    return ["".join(letters) for letters in product(*(word.readings for word in words))]


def free_spans(words: list[Word], settled: list[Found]) -> Iterator[tuple[int, int]]:
    """The bounds of each short run of words that holds no figures and nothing settled."""
    free = [
        not (word.text.isdecimal() or any(map(Found(word.start, word.end, "").overlaps, settled))) for word in words
    ]
    for first in range(len(words)):
        for last in range(first, min(first + _MAX_SPAN_WORDS, len(words))):
            if not free[last] or (last > first and not words[last].joined):
                break
            yield first, last + 1


def is_whole(words: list[Word], first: int, last: int) -> bool:
    """A part of what was spelled is another code."""
    sides = (reversed(words[:first]), words[last:])
    return not any(word.spelled for side in sides for word in takewhile(lambda word: word.readings, side))


def find_numbers(words: list[Word]) -> list[Number]:
    """Quantities, such as the 70 of «сто двадцать три, семьдесят минут», are left out."""
    texts = [word.text for word in words]
    found: list[Number] = []
    index = 0
    while index < len(words):
        digits, end = numbers.read_group(texts, index)
        if digits and not (end < len(words) and numbers.is_unit(texts[end])):
            if found and found[-1].last == index and _continues(found[-1].digits, digits, words[index]):
                # "400-5" is four hundred and five.
                in_hundreds = re.fullmatch(r"\d{1,2}00", texts[index - 1]) and not words[index].after_pause
                kept = found[-1].digits[: -len(digits)] if in_hundreds and len(digits) <= 2 else found[-1].digits
                found[-1] = Number(kept + digits, found[-1].first, end)
            else:
                found.append(Number(digits, index, end))
        index = max(end, index + 1)
    return found


def numbers_after_words(words: list[Word]) -> dict[int, Number]:
    """Those that may have a flight's prefix before them, by their first word."""
    return {number.first: number for number in find_numbers(words) if words[number.first].joined}


def _continues(digits: str, more: str, word: Word) -> bool:
    is_a_list = word.after_pause and len(more) > 1 and len(digits + more) > MAX_FLIGHT_DIGITS
    return word.joined and not is_a_list


def rewrite(text: str, found: list[Found]) -> str:
    for item in sorted(found, key=lambda item: item.start, reverse=True):
        before, after = text[: item.start], text[item.end :]
        text = f"{before}{' ' * before[-1:].isalnum()}{item.lead}{item.code}{' ' * after[:1].isalnum()}{after}"
    return text
