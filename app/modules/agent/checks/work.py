"""Holds a turn's calls against the question: did they use what the person named, and nothing that nobody gave?

A figure can be linked to a result and still answer another question than the one that was asked.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from app.contracts.base import Json, JsonObject
from app.contracts.errors import Problem
from app.contracts.replies import Step
from app.contracts.snapshots import Mention
from app.contracts.words import Phrase, joined
from app.modules.agent.checks import aviation
from app.modules.agent.checks import vocabulary as words
from app.modules.agent.checks.codes import codes_in
from app.modules.agent.checks.figures.evidence import Evidence
from app.modules.agent.checks.figures.units import KM_PER_HOUR, unit_of_key
from app.modules.agent.checks.figures.written import Reading, Written
from app.modules.agent.checks.sentences import words_of

Kind = Literal["ignored", "reversed", "place", "record", "speed"]

_TOLD_TO_THE_PERSON: dict[Kind, Phrase] = {
    "ignored": Phrase(
        "work.ignored", "You named {what}, but no calculation used it.", "Вы назвали «{what}», но в расчёте этого нет."
    ),
    "reversed": Phrase(
        "work.reversed",
        "It ends at {what}, where you asked to start.",
        "В расчёте путь идёт в обратную сторону: вы просили начать с «{what}».",
    ),
    "place": Phrase(
        "work.place", "It uses {what}, which you did not name.", "В расчёте есть {what}, хотя вы этого не называли."
    ),
    "record": Phrase(
        "work.record", "It uses {what}, which you did not give.", "В расчёте есть {what}, хотя вы этого не указывали."
    ),
    "speed": Phrase(
        "work.speed",
        "It assumes a speed of {what} km/h, which you did not give.",
        "В расчёте взята скорость {what} км/ч, которую вы не указывали.",
    ),
}
OTHER_QUESTION = Phrase(
    "work.other_question",
    "This may not answer your question. {doubts}",
    "Возможно, это ответ не на ваш вопрос. {doubts}",
)
_SPEED_SLACK = 0.02
_MOST_TOLD = 4
_DIGITS = re.compile(r"[1-9]\d*$")


class Call(NamedTuple):
    """A tool, or a function that sandboxed code called, which succeeded."""

    arguments: JsonObject
    step: int
    """It may be one past the last step, for a call that is about to be made."""


class Doubt(NamedTuple):
    kind: Kind
    what: str


@dataclass(frozen=True)
class Work:
    question: str
    steps: Sequence[Step]
    calls: Sequence[Call]
    said: str = ""
    """In earlier turns."""
    told: str = ""
    """By the application, to the model."""
    earlier_steps: Sequence[Step] = ()
    named: Sequence[Mention] = ()
    """The places in the question."""
    same_as: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The codes of places that the calls give by another name."""

    @cached_property
    def _known_before(self) -> str:
        return "\n".join([self.question, self.said, self.told, *map(str, self.earlier_steps)]).casefold()

    def doubts(self, since_step: int = 0) -> list[Doubt]:
        """Values are doubted only in calls from `since_step` on, since a call that was made again is put right."""
        if not self.calls or not (self.named or codes_in(f"{self.question}\n{self.said}")):
            return []  # Whoever names nothing leaves the choice to the model.
        found = [Doubt("ignored", place.words) for place in self.named if self._is_ignored(place)]
        found += (Doubt("reversed", place.words) for place in self.named if self._is_reversed(place, since_step))
        found += (doubt for call in self.calls if call.step >= since_step for doubt in self._made_up(call))
        return list(dict.fromkeys(found))

    def places_passed(self) -> list[str]:
        passed = (item for call in self.calls for item in _leaves(call.arguments))
        return list(dict.fromkeys(v for name, v in passed if name in aviation.PLACE_ARGUMENTS and isinstance(v, str)))

    def journeys(self, since_step: int = 0) -> list[tuple[str, str]]:
        """The start and the end of each call that gives both."""
        given = (call.arguments for call in self.calls if call.step >= since_step)
        ends = (
            (each.get(aviation.START_ARGUMENT), each.get(name)) for each in given for name in aviation.END_ARGUMENTS
        )
        return [(start, end) for start, end in ends if isinstance(start, str) and isinstance(end, str)]

    def _beside(self, place: Mention) -> tuple[list[str], list[str]]:
        """A few words of the question before it, and one after."""
        before, _, after = self.question.partition(place.words)
        return words_of(before)[-3:], words_of(after)[:1]

    def _is_named_as_a_start(self, place: Mention) -> bool:
        lead_in, following = self._beside(place)
        return bool(words.FROM.intersection(lead_in[-1:]) or words.TO.intersection(following))

    def _is_reversed(self, place: Mention, since_step: int) -> bool:
        """As when "Nice to Oslo" is worked out from Oslo to Nice, and never the right way."""
        if not self._is_named_as_a_start(place) or words.BACK.intersection(words_of(self.question)):
            return False
        goals = [other for other in self.named if words.TOWARDS.intersection(self._beside(other)[0][-1:])]
        goal_names = {name for goal in goals for name in (goal.words, *goal.codes)}
        names, journeys = {place.words, *place.codes}, self.journeys(since_step)
        if names & goal_names or any(start in names for start, _ in journeys):
            return False
        return any(start in goal_names and end in names for start, end in journeys)

    def _is_ignored(self, place: Mention) -> bool:
        lead_in, following = self._beside(place)
        if place.here or words.NOT_A_STOP.intersection([*lead_in, *following]):
            return False
        # An earlier look-up may serve for a comparison, but no route starts where it is not told to.
        steps = self.steps if self._is_named_as_a_start(place) else [*self.earlier_steps, *self.steps]
        also_passed = [code for name in self.places_passed() for code in self.same_as.get(name, ())]
        used = str([[(s.arguments, s.result) for s in steps], [call.arguments for call in self.calls], also_passed])
        return not any(_has(used.casefold(), name) for name in (place.words, *place.codes))

    def _made_up(self, call: Call) -> Iterator[Doubt]:
        # What code passes without spelling it out, it has read or worked out.
        typed = str(self.steps[call.step].arguments if call.step < len(self.steps) else call.arguments).casefold()
        earlier = self.steps[: call.step]
        for name, value in _leaves(call.arguments):
            text = f"{value:g}" if isinstance(value, float) else str(value)
            kind = _kind_of(name, value)
            if kind is None or not _has(typed, text):
                continue
            if kind == "speed":
                kmh = (unit_of_key(name) or KM_PER_HOUR).to(KM_PER_HOUR, value)
                if not self._is_a_known_speed(kmh, text, earlier):
                    yield Doubt(kind, f"{kmh:.0f}")
            elif not self._is_given(kind, text, earlier):
                yield Doubt(kind, text)

    def _is_given(self, kind: Kind, text: str, steps: Sequence[Step]) -> bool:
        known = "\n".join([self._known_before, *(str(step.result).casefold() for step in steps)])
        if kind == "record":  # People write SU100 as "su 100", "SU-0100" or «СУ 100».
            number = _DIGITS.search(text[2:])
            spoken = number and re.search(rf"[^\W\d]\d?[ -]?0*{number[0]}(?!\d)", f"{self.question}\n{self.said}")
            return bool(spoken) or _has(known, text)
        free_to_choose = not self.named or not words.INVITES_A_CHOICE.isdisjoint(words_of(self.question))
        names = (text, *self.same_as.get(text, ()))
        named = {code for place in self.named for code in place.codes}
        return free_to_choose or any(name in named or _has(known, name) for name in names)

    def _is_a_known_speed(self, kmh: float, typed: str, steps: Sequence[Step]) -> bool:
        reading = Reading(kmh, kmh * (1 - _SPEED_SLACK), kmh * (1 + _SPEED_SLACK), KM_PER_HOUR)
        speed = Written(0, 0, readings=(reading,))
        # A result that only repeats a made-up speed does not make it true.
        results = (step for step in (*self.earlier_steps, *steps) if not _has(str(step.arguments), typed))
        sources = (Evidence.of_text(f"{self.question}\n{self.said}\n{self.told}"), *map(Evidence.of_step, results))
        return any(source.find(speed) for source in sources)


def correction(doubts: Sequence[Doubt]) -> str:
    """What the model is told, once."""
    remedies = (aviation.DOUBTS[doubt.kind].format(what=doubt.what) for doubt in doubts[:_MOST_TOLD])
    return " ".join([*remedies, "Make the call again with what the user gave, or ask. Answer in the same language."])


def warning(doubts: Sequence[Doubt]) -> Problem:
    told = joined([_TOLD_TO_THE_PERSON[doubt.kind](what=doubt.what[:60]) for doubt in doubts[:_MOST_TOLD]])
    return Problem(code="question_mismatch", message=OTHER_QUESTION(doubts=told))


def _kind_of(name: str, value: Json) -> Kind | None:
    if isinstance(value, str):
        if name in aviation.PLACE_ARGUMENTS and value not in aviation.NOT_PLACES and value[:1].isalpha():
            return "place"
        return "record" if name in aviation.RECORD_ARGUMENTS and value else None
    is_a_number = isinstance(value, int | float) and not isinstance(value, bool) and value > 0
    return "speed" if is_a_number and name in aviation.SPEED_ARGUMENTS else None


def _leaves(value: Json, name: str = "") -> Iterator[tuple[str, Json]]:
    """Each plain value, with the name of the argument or key nearest to it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, name)
    else:
        yield name, value


def _has(text: str, word: str) -> bool:
    """`text` is in lower case."""
    return re.search(rf"(?<![^\W_]){re.escape(word.casefold())}(?![^\W_])", text) is not None
