"""The headings that stand over and beside each cell of a Markdown table."""

import re
from bisect import bisect_right
from typing import NamedTuple

_TABLE = re.compile(r"^(.*\|.*)\n[ |:]*-[ |:-]*\n((?:.*\|.*\n?)+)", re.M)
_CELL = re.compile(r"[^|\n]+")
_LONGEST_HEADING = 80


class Cell(NamedTuple):
    start: int
    end: int
    column: str
    row: str


class Tables:
    def __init__(self, text: str) -> None:
        self._cells: list[Cell] = []
        for table in _TABLE.finditer(text) if "|" in text else ():
            columns, start = [_heading(cell) for cell in _cells(text, *table.span(1))], table.start(2)
            for line in table[2].splitlines(keepends=True):
                cells = _cells(text, start, start + len(line))
                for column, cell in zip(columns, cells, strict=False):
                    self._cells.append(Cell(*cell.span(), column, "" if cell is cells[0] else _heading(cells[0])))
                start += len(line)

    def headings(self, position: int) -> tuple[str, ...]:
        """The column's and the row's; none outside a table."""
        at = bisect_right(self._cells, position, key=lambda cell: cell.start) - 1
        return self._cells[at][2:] if at >= 0 and position < self._cells[at].end else ()


def _cells(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Space before the first bar is no cell."""
    return [cell for cell in _CELL.finditer(text, start, end) if cell.start() > start or cell[0].strip()]


def _heading(cell: re.Match[str]) -> str:
    return cell[0].strip(" *_")[-_LONGEST_HEADING:]
