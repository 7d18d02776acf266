"""Tells a claim to have changed something ("I've moved your aircraft") from talk of working ("I added the buffer")."""

import re

from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.grammar import Assertion

_NOUN_REACH = 5
_NUMBERED_RECORD = re.compile(r"(?:[a-z]{2}|[a-z]\d)\d{2,4}")


def is_a_change(said: Assertion, clause: set[str]) -> bool:
    speaker = by_the_speaker(said)
    if not speaker and not _is_passive(said):
        return False
    near = _things(_object(said) if speaker else _subject(said), clause)
    taken_off_the_map = said.word in words.REMOVED and bool(words.MAP & clause)
    if said.word in words.OUTWARD:
        return not words.MAP & clause
    if words.WORKING & clause and not (words.STORE & clause or words.PLAN & near or taken_off_the_map):
        return False
    if said.word in words.UNDONE or (speaker and taken_off_the_map):
        return True
    if speaker and any(said.word in verbs and endings & clause for verbs, endings in words.IDIOMS):
        return True
    if speaker and said.word in words.ASKED_OF_OTHERS:
        return "by" not in clause  # "ordered by distance"
    if any(said.word in verbs and near & things for verbs, things in words.CHANGES):
        return True
    return said.word in words.PUT_IN_A_STORE and bool(words.STORE & clause)


def is_news(said: Assertion) -> bool:
    """Told as the speaker's own deed, or as one that has just happened."""
    return by_the_speaker(said) or not words.JUST_DONE.isdisjoint(said.before(3))


def is_news_of_a_change(said: Assertion, clause: set[str]) -> bool:
    """Colleagues change shared records all day. Nobody but the person changes their own things."""
    tells_a_state = not words.BEING.isdisjoint(said.before(3))
    subject = _things(_subject(said), clause)
    shared = subject & words.SHARED or (said.word in words.ALSO_A_STATE and not subject & words.ANY_THING)
    return is_news(said) or not (tells_a_state or shared)


def _things(nouns: list[str], clause: set[str]) -> set[str]:
    """A code stands for its place, and a number such as SU100 for its record."""
    things = set(nouns) | (clause & {"point"})
    return things | {"record"} if any(map(_NUMBERED_RECORD.fullmatch, nouns)) else things


def by_the_speaker(said: Assertion) -> bool:
    """As in "I've deleted it", "Deleted it", «План удалил»; not "the airline cancelled it"."""
    before = [word for word in said.before() if word not in words.ADVERB]
    if said.word.isascii():
        if before:
            return before[-1] in words.I
        return said.word not in words.ALSO_AN_ORDER and said.after(1) != ["by"] and said.clause.joiner != "("
    active = said.word not in words.PARTICIPLES and (not said.word.endswith("и") or "мы" in before)
    return active and (not before or "я" in before or "мы" in before or not words.AN_OBJECT.isdisjoint(before))


def may_be_a_report(said: Assertion) -> bool:
    """As "the flight has been cancelled" may be of the data, and "your home is set to SYD" of the preferences."""
    if by_the_speaker(said) or not words.ERRAND.isdisjoint(_subject(said)):
        return False
    before = set(said.before(3))
    tells_a_state = bool(before & {"is", "are", "was", "were", "был", "была", "были"}) and not before & words.JUST_DONE
    of_something_else = not _things(_subject(said), set()) & words.ANY_THING and said.word not in words.PUT_IN_A_STORE
    dated = not words.EARLIER.isdisjoint(said.after())
    return tells_a_state or dated or of_something_else or said.word in words.ALSO_A_STATE


def _is_passive(said: Assertion) -> bool:
    """With "been", or as a headline: "Reminder set." Not "your aircraft has moved"."""
    if not said.word.isascii():
        return said.word in words.PARTICIPLES
    before = [word for word in said.before(3) if word not in words.ADVERB]
    if not before or before[-1] in words.BEFORE_A_PARTICIPLE:
        return bool(before)
    headline = said.at <= 3 and words.AUXILIARY.isdisjoint(said.clause.words[: said.at + _NOUN_REACH])
    return headline and bool(_things(said.clause.words[:1], set()) & words.ANY_THING)


def _object(said: Assertion) -> list[str]:
    """Up to a preposition: "added 45 minutes to the flight" adds no flight. Russian may put it first."""
    following = said.after(_NOUN_REACH)
    end = next((at for at, word in enumerate(following) if word in words.PREPOSITION and word != "as"), len(following))
    found = following[:end] if said.word.isascii() else [*said.before(3), *following[:end]]
    return list(filter(_NUMBERED_RECORD.fullmatch, found)) if words.ABOUT_A_THING.intersection(found) else found


def _subject(said: Assertion) -> list[str]:
    return said.before() if said.word.isascii() else [*said.before(), *said.after(1)]
