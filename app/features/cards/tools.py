"""Proposing a card, and saving one."""

from app.contracts.base import JsonObject
from app.contracts.results import Fact, Measure
from app.contracts.snapshots import ProposalCard
from app.features.cards import strings
from app.features.cards.data import CARDS, card_id, get_template, title_of
from app.features.cards.filling import fill
from app.features.cards.messages import CardDraft, CardValue, SavedCard
from app.kit import (
    BAD_REQUEST,
    CONFLICT,
    CommandRun,
    Prepared,
    Refusal,
    Result,
    World,
    Write,
    column,
    fact,
    note,
    result,
    row,
)
from app.kit.results import words

MAX_VERSIONS_IN_ALL = 5000
_MAX_LISTED = 100
_MEASURES: dict[str, Measure] = {"number": "number", "time": "time"}


async def card_save(world: World, draft: CardDraft) -> Prepared[CardDraft]:
    """Propose a card filled in from a template. The user approves it.

    Ask for a required value that the user has not given; never invent one. The same name makes the card's next version.
    """
    card = await next_version(world, draft)
    places = [
        {"code": each.value, "name": each.text.en, "name_ru": each.text.ru, "lat": each.lat, "lon": each.lon}
        | ({"kind": "point"} if each.type == "feature" else {})
        for each in card.values
        if each.text
    ]
    notes = [note(strings.REPLACES(version=card.version))] if card.version > 1 else []
    return Prepared(
        CardDraft(template=card.template, name=card.name, fields=card.fields),
        strings.TITLE(title=card.title.said(), name=card.name),
        [result("card", card.title.said(), facts=map(_fact, card.values), notes=notes)],
        fields={"card_version": card.version, "screen": "cards", "item": card.id}
        | ({"airports": places} if places else {}),
        told={"name": card.name, "version": card.version},
    )


async def save_approved(write: Write[SavedCard], draft: CardDraft, _: ProposalCard) -> None:
    await store(write, await next_version(write.world, draft))


async def next_version(world: World, draft: CardDraft) -> SavedCard:
    template = await get_template(world, draft.template)
    if not (name := " ".join(draft.name.split())):
        raise Refusal(BAD_REQUEST, strings.NO_NAME())
    values = await fill(world, template, draft.fields)
    identity = card_id(world.user_id, template.name, name)
    before = await world.get(CARDS, identity)
    return SavedCard(
        id=identity,
        name=name,
        template=template.name,
        title=words(title_of(template)),
        version=before.version + 1 if before else 1,
        saved_at=world.now,
        fields={value.name: value.value for value in values},
        values=values,
    )


async def store(write: Write[SavedCard], card: SavedCard) -> None:
    kept = await write.world.all(CARDS)
    if len(kept) >= MAX_VERSIONS_IN_ALL:
        raise Refusal(CONFLICT, strings.TOO_MANY_CARDS(limit=MAX_VERSIONS_IN_ALL))
    earlier = [kept[card.id].model_copy(update={"current": False})] if card.id in kept else []
    await write.put(card, *earlier)


async def cards_list(world: World, template: str | None = None, offset: int = 0) -> list[JsonObject]:
    """[{name, template, version, fields}], the user's saved cards, newest first, 100 at a time"""
    wanted = (await get_template(world, template)).name if template else None
    cards = [card for card in (await world.all(CARDS)).values() if card.current and wanted in (None, card.template)]
    cards.sort(key=lambda card: card.saved_at, reverse=True)
    told = {"name", "template", "version", "saved_at", "fields"}
    return [card.model_dump(mode="json", include=told) for card in cards[offset : offset + _MAX_LISTED]]


async def listed(_: World, cards: list[JsonObject]) -> Result:
    columns = [column(strings.NAME), column(strings.TEMPLATE), column(strings.VERSION, "number")]
    return result(
        "cards", strings.CARDS, columns=columns, rows=[row(c["name"], c["template"], c["version"]) for c in cards]
    )


async def cards_command(run: CommandRun, _: str) -> str:
    await run.call("cards_list")
    return strings.CARD_COUNT(count=sum(card.current for card in (await run.world.all(CARDS)).values()))


def _fact(value: CardValue) -> Fact:
    label = strings.WITH_UNIT(label=value.label.said(), unit=value.unit) if value.unit else value.label.said()
    return fact(label, value.text or value.value, _MEASURES.get(value.type, "text"))
