"""Gathers what the features tell the model about a message. A feature that fails here only loses its say."""

import re
from collections.abc import Awaitable, Mapping, Sequence
from typing import TypeVar

from app.contracts.errors import Refusal, is_outage
from app.contracts.features import Briefing, BriefingQuery, Moment, Reminder
from app.kit import Extension
from app.modules.domain.calls import contained
from app.modules.domain.host import Domain

T = TypeVar("T")


async def brief(domain: Domain, query: BriefingQuery) -> Briefing:
    world = await domain.at(query.snapshot)
    told = [each for each in domain.registry.extensions if not each.active or await _ask(each, each.active(world))]
    topic = None
    if query.small_model:
        # One topic at most, so that there are few prefixes and the model server has each of them cached.
        names = {each: await _ask(each, each.known_as(world)) or () for each in told if each.known_as}
        topic = _topic(told, names, query.text) or _topic(told, names, query.earlier_text)
        told = [each for each in told if each.needed_for is None or each is topic]
    # A small model repeats what it is told, so it hears of dates and units only with a feature that needs them.
    with_circumstances = not query.small_model or any(each.needed_for for each in told)
    instructions: list[str] = []
    topic_instructions: list[str] = []
    hints: list[str] = []
    circumstances: list[str] = []
    for each in told:
        if each.instructions:
            lines = await _ask(each, each.instructions(world)) or ()
            (topic_instructions if each is topic else instructions).extend(lines)
        if each.hints:
            hints += await _ask(each, each.hints(world, query.text, query.small_model)) or ()
        if each.circumstances and with_circumstances:
            circumstances += await _ask(each, each.circumstances(world)) or ()
    return Briefing(
        manifest_tag=domain.registry.manifest.tag,
        features=[each.name for each in told],
        instructions=instructions,
        topic_instructions=topic_instructions,
        hints=hints,
        circumstances=circumstances,
        units=world.units,
    )


async def remind(domain: Domain, moment: Moment) -> Reminder:
    reminders = (each.reminders(moment) for each in domain.registry.extensions if each.reminders)
    return next(filter(None, reminders), Reminder())


def _topic(extensions: Sequence[Extension], names: Mapping[Extension, Sequence[str]], text: str) -> Extension | None:
    """A tie goes to the later feature, which builds on the earlier: "a request for fuel" is a card, not a trip."""
    matches = {each: len(each.needed_for.findall(text)) for each in reversed(extensions) if each.needed_for}
    for each in matches:
        matches[each] += any(_mentions(text, name) for name in names.get(each, ()))
    return max(matches, key=matches.__getitem__) if any(matches.values()) else None


def _mentions(text: str, name: str) -> bool:
    """Each word of the name, with any ending: “well” for “wells”, «скважину» for «скважины»."""
    stems = [word[: max(4, len(word) - 2)] for word in re.findall(r"[^\W_]{3,}", name)]
    return bool(stems) and all(re.search(rf"\b{stem}\w{{0,4}}\b", text, re.IGNORECASE) for stem in stems)


async def _ask(extension: Extension, answer: Awaitable[T]) -> T | None:
    try:
        async with contained(extension.name):
            return await answer
    except Refusal as refusal:
        if is_outage(refusal):
            raise
        return None
