"""Numbers in words, as flight numbers are said: whole, in pairs or digit by digit."""

import re
from collections.abc import Sequence


def _list(words: str) -> list[str]:
    return words.split()


_VALUES = [*range(20), *range(20, 100, 10)]
_ENGLISH = _list(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_RUSSIAN = _list(
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать "
    "пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать тридцать сорок пятьдесят шестьдесят "
    "семьдесят восемьдесят девяносто"
)
_RUSSIAN_HUNDREDS = _list("сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот")
# «Рейс сто двадцать третий» must not be cut short at 120.
_ORDINAL_STEMS = [
    *_list("нулев перв втор трет четверт пят шест седьм восьм девят"),
    *(name.removesuffix("ь") for name in _RUSSIAN[10:22]),
    *_list("сороков пятидесят шестидесят семидесят восьмидесят девяност"),
]
_ORDINAL_ENDINGS = _list("ый ой ий ого ьего ому ьему ом ьем")

VALUES: dict[str, int] = {
    **dict(zip(_ENGLISH, _VALUES, strict=True)),
    **dict(zip(_RUSSIAN, _VALUES, strict=True)),
    **dict(zip(_RUSSIAN_HUNDREDS, range(100, 1000, 100), strict=True)),
    **{stem + end: value for stem, value in zip(_ORDINAL_STEMS, _VALUES, strict=True) for end in _ORDINAL_ENDINGS},
    "нуль": 0,
    "одна": 1,
    "две": 2,
    "niner": 9,
}
_SCALES = {"hundred": 100, "thousand": 1000, "тысяча": 1000, "тысячи": 1000, "тысяч": 1000}
_REPEATS = {"double": 2, "triple": 3}
_UNIT = re.compile(r"мин(ут\w*)?|час(а|ов)?|км|километр\w*|метр\w*|min(ute)?s?|hours?|km|kilomet\w+|met(er|re)s?|[ap]m")

DIGIT_NAMES = {"en": _ENGLISH[:10], "ru": _RUSSIAN[:10]}


def is_number(word: str) -> bool:
    return word.isdecimal() or word in VALUES or word in _SCALES or word in _REPEATS


def is_unit(word: str) -> bool:
    return _UNIT.fullmatch(word) is not None


def read_group(words: Sequence[str], start: int) -> tuple[str, int]:
    """The digits of the one number that begins at `start`, and where it ends; no digits if there is none."""
    first, second = words[start], words[start + 1] if start + 1 < len(words) else ""
    if first.isdecimal():
        return first, start + 1
    if first in ("oh", "o") and is_number(second):
        return "0", start + 1
    if first in _REPEATS and VALUES.get(second, 10) < 10:
        return str(VALUES[second]) * _REPEATS[first], start + 2

    total, room, end = 0, 10_000, start  # The next word continues the number only if it is less than `room`.
    for index in range(start, len(words)):
        word = words[index]
        if word in _SCALES and total % 1000 < 100 and (total % 1000 or not total):
            total, room = total // 1000 * 1000 + (total % 1000 or 1) * _SCALES[word], _SCALES[word]
        elif word in VALUES and VALUES[word] < room and (VALUES[word] or index == start):
            total += VALUES[word]
            room = 100 if VALUES[word] >= 100 else 10 if VALUES[word] >= 20 else 0
        elif word == "and" and room >= 100 and index > start:
            continue
        else:
            break
        end = index + 1
    return (str(total) if end > start else ""), end
