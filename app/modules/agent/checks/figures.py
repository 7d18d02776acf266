"""Links each number and code in an answer to the tool result or message that it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.contracts.replies import Figure, FigureSource, Step
from app.modules.agent.checks.evidence import Evidence
from app.modules.agent.checks.quantities import Written, read_figures

EARLIER_TURNS = 5
"""How far back a source is looked for, so that a long chat costs no more than a short one."""


@dataclass(frozen=True)
class EarlierTurn:
    question: str
    steps: Sequence[Step]


def link_figures(answer: str, question: str, steps: Sequence[Step], earlier: Sequence[EarlierTurn]) -> list[Figure]:
    """`earlier` is oldest first. A figure with no source is kept, with `source` None."""
    written = list(read_figures(answer))
    sources: dict[Written, FigureSource] = {}
    unlinked = written
    for kind, step, evidence in _places_to_look(question, steps, earlier) if written else ():
        for figure in unlinked:
            if found := evidence.find(figure):
                sources[figure] = FigureSource(kind=kind, step=step, path=found.path, value=found.text)
        unlinked = [figure for figure in unlinked if figure not in sources]
        if not unlinked:
            break
    return [Figure(text=answer[f.start : f.end], start=f.start, end=f.end, source=sources.get(f)) for f in written]


def _places_to_look(
    question: str, steps: Sequence[Step], earlier: Sequence[EarlierTurn]
) -> Iterator[tuple[Literal["step", "user", "earlier"], int | None, Evidence]]:
    """The latest first. Each is indexed only when it is reached."""
    for number in reversed(range(len(steps))):
        yield "step", number, Evidence.of_step(steps[number])
    yield "user", None, Evidence.of_text(question)
    for turn in reversed(earlier[-EARLIER_TURNS:]):
        for step in reversed(turn.steps):
            yield "earlier", None, Evidence.of_step(step)
        yield "earlier", None, Evidence.of_text(turn.question)
