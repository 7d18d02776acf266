"""A small model slips into the English of an error, and repeats a result's kilometres to someone who reads miles."""

import re
from collections.abc import Sequence

from app.contracts.replies import Figure
from app.contracts.units import distance

# Names and codes keep their alphabet in either language, so capitalised Latin words are not counted.
_RUSSIAN_WORD = re.compile(r"\b[А-ЯЁ]?[а-яё]+\b")
_ENGLISH_WORD = re.compile(r"\b[a-z]{2,}\b")
_ASKS_FOR_ENGLISH = re.compile(r"english|англ", re.IGNORECASE)
_KM = re.compile(r"\s?(?<![^\W\d])(km|kilomet\w*|км|километр\w*)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(\.\d+)?")
_MILES = re.compile(r"\b(NM|nautical|мил[ьия]\w*)\b", re.IGNORECASE)


def into_russian(question: str, answer: str) -> str | None:
    slipped = _is_russian(question) and _ENGLISH_WORD.search(answer) and not _is_russian(answer)
    return f"Отвечай по-русски.\n{question}" if slipped and not _ASKS_FOR_ENGLISH.search(question) else None


def into_miles(question: str, answer: str, figures: Sequence[Figure]) -> str | None:
    """Converts the results' own values, so that a made-up distance is left for the check on figures."""
    sources = (each.source for each in figures if each.source and _KM.match(answer, each.end))
    kilometres = (each.value for each in sources if (each.path or "").endswith("_km") and _NUMBER.fullmatch(each.value))
    distances = dict.fromkeys(distance(float(value), "nm") for value in kilometres)
    if not distances or _KM.search(question) or _MILES.search(answer):
        return None
    order = "Повтори ответ в морских милях" if _is_russian(question) else "Say the same in nautical miles"
    return f"{order}: {', '.join(distances)}."


def _is_russian(text: str) -> bool:
    return len(_RUSSIAN_WORD.findall(text)) >= max(len(_ENGLISH_WORD.findall(text)), 1)
