"""Rough sounds, in which a Russian word, an English word and a spelled code can be compared by edit distance."""

import re

from app.modules.voice.codes import numbers
from app.modules.voice.codes.alphabet import LETTERS_OF, NAMES, Way, romanise
from app.modules.voice.codes.words import MAX_CODE_LETTERS, Word

_ENGLISH_SPELLING = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        *(
            ("['’-]", ""),
            ("^eye$|^i$|^why$", "aj"),
            ("^a$|^ay$", "ej"),
            ("^you$", "ju"),
            ("you", "ju"),
            ("^uni", "juni"),
        ),
        *(("ph", "f"), ("wh", "v"), ("gh", ""), ("tch", "ch"), ("^echo", "eko"), ("que?|ck", "k"), ("^x", "eks")),
        *(("x", "ks"), ("c(?=[eiy])", "s"), ("c(?!h)", "k"), ("^j|g(?=ee)", "dzh"), ("i(?=[^aeiou]e?s?$)(?=.e)", "aj")),
        *(("ee|ea|ie$|e?y$(?<!ay)", "i"), ("a[iy]", "ej"), ("(?<=[aeiouj][^aeiou])e(?=s?$)", ""), ("oh$", "o")),
        *(("w", "v"), ("th", "t")),
    )
]
# A consonant is its family and itself, so a neighbour costs one edit and a stranger two; a vowel costs one.
_FAMILIES = ("bp", "dt", "gk", "vf", "szc", "xq", "mn", "lr", "h")
_KEYS = str.maketrans({sound: f"{index}{sound}" for index, family in enumerate(_FAMILIES) for sound in family})


def sound_of(word: str) -> str:
    if not word.isascii():
        return romanise(re.sub("(?<=[ео])го$", "во", word.replace("-", "")))
    for pattern, sound in _ENGLISH_SPELLING:
        word = pattern.sub(sound, word)
    return word


def key_of(sound: str) -> str:
    """The form whose edit distance means something."""
    sound = re.sub("d?zh", "x", sound).replace("ch", "q").replace("sh", "q").replace("y", "i")
    return re.sub(r"([^aeiou])\1", r"\1", sound).replace("j", "i").translate(_KEYS)


_SOUNDS = {
    way: {letter: sound_of(names[0]) for letter, names in table.items()}
    | {str(digit): sound_of(name) for digit, name in enumerate(numbers.DIGIT_NAMES[way[0]])}
    for way, table in NAMES.items()
}


def say(code: str, way: Way) -> str:
    """The key of a spelled code."""
    return key_of("".join(_SOUNDS[way][sign] for sign in code))


def say_prefix(prefix: str, way: Way) -> str:
    """TEST is a word. The digit of S7 is left out: it is matched exactly, with the number."""
    return key_of(sound_of(prefix.lower())) if len(prefix) > 3 else say(prefix.rstrip("0123456789"), way)


def hear(words: list[Word], way: Way) -> str:
    short_names = _SOUNDS[way if way[1] != "icao" else (way[0], "english")]

    def one(word: Word) -> str:
        if word.icao:
            return _SOUNDS[way[0], "icao"][word.readings[0]]
        if word.written or (word.spelled and word.text not in LETTERS_OF):
            return "".join(short_names[letter] for letter in word.readings[0])
        if word.capitals and len(word.text) <= MAX_CODE_LETTERS:  # «СВЯ»
            return "".join(short_names.get(romanise(sign).upper()) or romanise(sign) for sign in word.text)
        return sound_of(word.text)

    return "".join(map(one, words))
