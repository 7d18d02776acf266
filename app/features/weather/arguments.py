import re
from typing import Annotated

from pydantic import BeforeValidator

from app.contracts.weather import Category

_CATEGORY = re.compile(r"\b(M?VFR|L?IFR)\b,?", re.IGNORECASE)

AnyCase = Annotated[Category, BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)]
Categories = Annotated[
    list[AnyCase], BeforeValidator(lambda value: value.split(",") if isinstance(value, str) else value)
]


def take_categories(text: str) -> tuple[str, list[str]]:
    """A command's text without the categories that it names, and those."""
    return _CATEGORY.sub("", text).strip(), [each.upper() for each in _CATEGORY.findall(text)]
