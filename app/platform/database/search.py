from sqlalchemy import ColumnElement


def contains_ignoring_case(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """ILIKE folds only ASCII in a database with the C locale, so each letter's cases are spelled out."""
    classes = ({letter, letter.lower()[0], letter.upper()[0]} for letter in text)
    pattern = "".join("[" + "".join(f"\\U{ord(form):08x}" for form in sorted(forms)) + "]" for forms in classes)
    return column.regexp_match(pattern)
