"""Templates and cards, as they are stored and as the API gives them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AliasChoices, ConfigDict, Field, StringConstraints

from app.contracts.base import Ack, JsonObject, Message, Text, Traced
from app.contracts.results import Words
from app.contracts.subjects import Call

FieldType = Literal["text", "number", "time", "choice", "airport", "flight", "feature"]
Label = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
CardName = Annotated[Text, Field(max_length=120)]


class TemplateField(Message):
    model_config = ConfigDict(extra="forbid")

    name: Label
    type: FieldType
    required: bool = False
    label: Label | None = None
    """What a person sees, if not the name."""
    label_ru: Label | None = None
    description: Annotated[Text, Field(max_length=200)] | None = None
    choices: Annotated[list[Label], Field(max_length=30)] = Field(
        [], validation_alias=AliasChoices("choices", "options")
    )
    min: float | None = None
    max: float | None = None
    unit: Label | None = None
    layer: Label | None = None
    """The one that a feature must be in."""


class TemplateBody(Message):
    title: Label
    title_ru: Label | None = None
    fields: Annotated[list[TemplateField], Field(min_length=1, max_length=30)]
    version: Annotated[int, Field(ge=0)] | None = None
    """The one last seen, or 0 for a new template. If it is given and is not the current one, the answer is 409."""


class Template(Message):
    name: str
    title: str
    title_ru: str | None = None
    fields: list[TemplateField]
    version: int = 1


class Templates(Message):
    templates: list[Template]


class CardValue(Message):
    """Complete in itself, so that it stays readable whatever happens to its template or to what it names."""

    name: str
    label: Words
    type: FieldType
    value: str | int | float
    text: Words | None = None
    """The name of an airport or a feature."""
    unit: str | None = None
    lat: float | None = None
    lon: float | None = None


class SavedCard(Message):
    id: str
    name: str
    template: str
    title: Words
    version: int
    saved_at: datetime
    fields: JsonObject
    values: list[CardValue]
    """The same fields, as they are shown."""
    current: bool = True


class SavedCards(Message):
    cards: list[SavedCard]


class CardDraft(Message):
    template: CardName
    name: CardName
    fields: JsonObject


class CardBody(CardDraft):
    version: Annotated[int, Field(ge=0)] | None = None
    """The one last seen, or 0 for a new card. If it is given and is not the current one, the answer is 409."""


class TemplateRef(Traced):
    name: Text


class TemplateChange(TemplateRef):
    template: TemplateBody


class CardRef(Traced):
    user_id: str
    card_id: Text = ""


class CardQuery(CardRef):
    """With an id, every version of that card. Without, the current version of each."""

    after: str = ""


class CardPage(SavedCards):
    last: str
    """Empty on the last page."""


class CardChange(Traced):
    user_id: str
    card: CardBody


LIST_TEMPLATES = Call("chat.domain.templates.list", Traced, Templates)
GET_TEMPLATE = Call("chat.domain.templates.get", TemplateRef, Template)
PUT_TEMPLATE = Call("chat.domain.templates.put", TemplateChange, Template)
DELETE_TEMPLATE = Call("chat.domain.templates.delete", TemplateRef, Ack)
LIST_CARDS = Call("chat.domain.cards.list", CardQuery, CardPage)
SAVE_CARD = Call("chat.domain.cards.save", CardChange, SavedCard)
DELETE_CARD = Call("chat.domain.cards.delete", CardRef, Ack)
