"""Tells a claim to have changed something ("I've moved your aircraft") from talk of working ("I added the buffer")."""

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.grammar import Assertion

_NOUN_REACH = 5


def is_a_change(said: Assertion, clause: set[str]) -> bool:
    if words.WORKING & clause and not words.STORE & clause:
        return False
    speaker = by_the_speaker(said)
    if not speaker and not _is_passive(said):
        return False
    near = set(_object(said) if speaker else _subject(said))
    if speaker and "point" in clause:  # A code stands for its place.
        near.add("point")
    if said.word in words.OUTWARD:
        return not words.MAP & clause and (speaker or bool(near & words.ANY_THING))
    for verbs, things in words.CHANGES:
        if said.word in verbs and near & things:
            return True
    return said.word in words.PUT_IN_A_STORE and bool(words.STORE & clause)


def by_the_speaker(said: Assertion) -> bool:
    """ "I've deleted it", "Deleted it", «План удалил»; not "the airline cancelled it"."""
    before = [word for word in said.before() if word not in words.ADVERB]
    if said.word.isascii():
        if before:
            return before[-1] in words.I
        return said.word not in words.ALSO_AN_ORDER and any(word not in words.PREPOSITION for word in said.after(1))
    active = said.word not in words.PARTICIPLES and (not said.word.endswith("и") or "мы" in before)
    return active and (not before or "я" in before or "мы" in before or before[0] in words.ANY_THING)


def may_be_a_report(said: Assertion) -> bool:
    """ "The flight has been cancelled" may come from the data, and "your home is set to SYD" from the preferences."""
    if by_the_speaker(said) or not words.ERRAND.isdisjoint(_subject(said)):
        return False
    before = set(said.before(3))
    tells_a_state = bool(before & {"is", "are", "was", "were", "был", "была", "были"}) and not before & words.JUST_DONE
    return tells_a_state or said.word in words.ALSO_A_STATE


def _is_passive(said: Assertion) -> bool:
    """With "been", or as a headline: "Reminder set." Not "your aircraft has moved"."""
    if not said.word.isascii():
        return said.word in words.PARTICIPLES
    before = [word for word in said.before(3) if word not in words.ADVERB]
    if not before or before[-1] in words.BEFORE_A_PARTICIPLE:
        return bool(before)
    headline = said.at <= 3 and words.AUXILIARY.isdisjoint(said.clause.words[: said.at + _NOUN_REACH])
    return headline and said.clause.words[0] in words.ANY_THING


def _object(said: Assertion) -> list[str]:
    """Up to a preposition: "added 45 minutes to the flight" adds no flight. Russian may put it first."""
    following = said.after(_NOUN_REACH)
    end = next((at for at, word in enumerate(following) if word in words.PREPOSITION and word != "as"), len(following))
    found = following[:end] if said.word.isascii() else [*said.before(3), *following[:end]]
    return [] if words.ABOUT_A_THING.intersection(found) else found


def _subject(said: Assertion) -> list[str]:
    return said.before() if said.word.isascii() else [*said.before(), *said.after(1)]
