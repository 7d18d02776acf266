"""Short ways to build a `Result` from `Said` and plain values."""

from collections.abc import Iterable

from app.contracts.base import JsonObject
from app.contracts.results import Action, Cell, Column, DirectCall, Fact, Level, Measure, Note, Result, Row, Words
from app.contracts.words import Said


def result(
    kind: str,
    title: str,
    *,
    facts: Iterable[Fact] = (),
    columns: Iterable[Column] = (),
    rows: Iterable[Row] = (),
    notes: Iterable[Note] = (),
    actions: Iterable[Action] = (),
) -> Result:
    return Result(
        kind=kind,
        title=words(title),
        facts=list(facts),
        columns=list(columns),
        rows=list(rows),
        notes=list(notes),
        actions=list(actions),
    )


def fact(label: str, value: Cell, measure: Measure = "text") -> Fact:
    return Fact(label=words(label), value=_cell(value), measure=measure)


def column(label: str, measure: Measure = "text") -> Column:
    return Column(label=words(label), measure=measure)


def row(*cells: Cell, level: Level = "info") -> Row:
    return Row(cells=[_cell(cell) for cell in cells], level=level)


def note(text: str, level: Level = "info") -> Note:
    return Note(text=words(text), level=level)


def action(
    label: str, *, text: str | None = None, call: tuple[str, JsonObject] | None = None, path: str | None = None
) -> Action:
    direct = DirectCall(tool=call[0], arguments=call[1]) if call else None
    return Action(label=words(label), text=words(text) if text else None, call=direct, path=path)


def words(text: str) -> Words:
    return Words.model_validate(text)


def _cell(value: Cell) -> Cell:
    return words(value) if isinstance(value, Said) else value
