"""A reply's drawn results as Markdown, for clients that are not our page. Whatever is in a cell stays text."""

import re
from dataclasses import dataclass
from datetime import datetime

from app.contracts.replies import AgentInboundResponse
from app.contracts.results import Cell, Level, Measure, Result, Words
from app.contracts.units import Units, distance, length, speed
from app.contracts.words import Language, Phrase

MOST_ROWS = 30
_MARKS: dict[Level, str] = {"info": "", "warning": "⚠ ", "problem": "⛔ "}
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$&#]")
_MORE_ROWS = Phrase("markdown.more_rows", "Rows not shown here: {count:,}.", "Не показано строк: {count:,}.")
_UNKNOWN = Phrase("markdown.unknown", "unknown", "неизвестно")
_NUMBER = Phrase("markdown.number", "{value:.10g}", "{value:.10g}")
_MINUTES = Phrase("markdown.minutes", "{minutes} min", "{minutes} мин")
_HOURS = Phrase("markdown.hours", "{hours} h {minutes:02} min", "{hours} ч {minutes:02} мин")


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def unsourced_figures(reply: AgentInboundResponse) -> list[str]:
    return list(dict.fromkeys(figure.text for figure in reply.figures if figure.source is None))


@dataclass(frozen=True)
class Markdown:
    language: Language = "en"
    units: Units = "km"

    def result(self, result: Result) -> str:
        facts = [f"- {self.words(fact.label)}: {self._cell(fact.value, fact.measure)}" for fact in result.facts]
        notes = [f"{_MARKS[note.level]}{self.words(note.text)}" for note in result.notes]
        if hidden := len(result.rows[MOST_ROWS:]):
            notes.insert(0, _MORE_ROWS(count=hidden).in_language(self.language))
        blocks = [f"**{self.words(result.title)}**", "\n".join(facts), self._table(result), *notes]
        return "\n\n".join(filter(None, blocks))

    def words(self, words: Words) -> str:
        return escaped(words.in_language(self.language))

    def _table(self, result: Result) -> str:
        if not (result.columns and result.rows):
            return ""
        lines = [[self.words(column.label) for column in result.columns], ["---"] * len(result.columns)]
        for row in result.rows[:MOST_ROWS]:
            cells = [self._cell(cell, column.measure) for cell, column in zip(row.cells, result.columns, strict=False)]
            lines.append([_MARKS[row.level] + cell for cell in cells[:1]] + cells[1:])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _cell(self, value: Cell, measure: Measure) -> str:
        match value:
            case None:
                return _UNKNOWN().in_language(self.language)
            case Words():
                return self.words(value)
            case str():
                return escaped(_clock(value) if measure == "time" else value)
        return self._number(value, measure)

    def _number(self, value: float, measure: Measure) -> str:
        converted = {"distance": distance, "length": length, "speed": speed}
        if measure in converted:
            return converted[measure](value, self.units).in_language(self.language)
        if measure == "bearing":
            return f"{round(value) % 360:03}°"
        if measure == "minutes":
            hours, minutes = divmod(abs(round(value)), 60)
            span = _HOURS(hours=hours, minutes=minutes) if hours else _MINUTES(minutes=minutes)
            return "-" * (round(value) < 0) + span.in_language(self.language)
        return _NUMBER(value=value).in_language(self.language)


def _clock(time: str) -> str:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        return time
    return f"{moment:%Y-%m-%d %H:%M} {moment.tzname() or ''}" if "T" in time else time
