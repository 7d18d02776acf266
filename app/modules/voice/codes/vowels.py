"""Whisper writes a Russian's letters as they sound, and vowels mislead: «СВА» may be SVO, and «ДМИ» may be DME."""

import re
from collections.abc import Collection
from itertools import product

from app.modules.voice.codes.alphabet import PLACE_CUES, romanise
from app.modules.voice.codes.words import Found, Word, is_whole

# An unstressed «о» sounds as «а», also in «оу»; «и» is the English name of E.
_VOWELS = {"ау": "O", "оу": "O", "а": "AO", "и": "IE"}
_SOUND = re.compile("ау|оу|.")


def reconsider(words: list[Word], found: list[Found], main: Collection[str]) -> list[Found]:
    """A word that may be a main airport becomes it only if it is no other code. If it is one, it stays as heard."""
    found = list(found)
    for index, word in enumerate(words):
        if word.text.isascii() or not (word.capitals and word.readings):
            continue
        signs = (_VOWELS.get(sound) or [romanise(sound).upper()] for sound in _SOUND.findall(word.text))
        likely = {code for code in map("".join, product(*signs)) if code in main}
        taken = next(filter(Found(word.start, word.end, "").overlaps, found), None)
        if taken is None:
            cued = index > 0 and words[index - 1].text in PLACE_CUES
            if cued and len(likely) == 1 and is_whole(words, index, index + 1):
                found.append(Found(word.start, word.end, likely.pop()))
        elif likely and taken.code == word.readings[0] and taken.code not in main:
            found.remove(taken)
    return found
