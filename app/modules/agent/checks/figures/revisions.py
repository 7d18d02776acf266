"""Compares an answer with the one that the model gave after it was sent back."""

from collections.abc import Sequence

from app.contracts.replies import Figure, Step
from app.modules.agent.checks.figures.evidence import Evidence
from app.modules.agent.checks.figures.reading import read_figures


def only_leaves_out(first: str, linked: Sequence[Figure], second: str, steps: Sequence[Step]) -> bool:
    """Whether the second text drops a number of the first, and neither it nor a result has another in its place."""
    before = {figure.readings[0]: figure.start for figure in read_figures(first) if figure.readings}
    after = {figure.readings[0] for figure in read_figures(second) if figure.readings}
    lost, new = before.keys() - after, after - before.keys()
    if not lost or {reading.unit for reading in lost} & {reading.unit for reading in new}:
        return False
    unsourced = {figure.start for figure in linked if figure.source is None}
    doubted = {reading.unit.dimension for reading in lost if reading.unit and before[reading] in unsourced}
    measured = (found.unit.dimension for step in steps for found in Evidence.of_step(step).numbers() if found.unit)
    return doubted.isdisjoint(measured)
