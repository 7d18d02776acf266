from sqlalchemy import ColumnElement

_PUNCTUATION = ",;:.!?«»“”\"'()"


def contains_ignoring_case(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """ILIKE folds only ASCII in a database with the C locale, so each letter's cases are spelled out."""
    pattern = "".join("[" + "".join(f"\\U{ord(form):08x}" for form in _forms(letter)) + "]" for letter in text)
    return column.regexp_match(pattern)


def search_words(text: str) -> list[str]:
    """Each once, without the punctuation around it."""
    return list(dict.fromkeys(word.strip(_PUNCTUATION) or word for word in text.split()))


def _forms(letter: str) -> list[str]:
    # Russians write «е» for «ё» as they please.
    return sorted("еЕёЁ" if letter in "еЕёЁ" else {letter, letter.lower()[0], letter.upper()[0]})
