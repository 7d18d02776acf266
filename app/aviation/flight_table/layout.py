"""Finds the table on a sheet, and tells its flights from the titles, totals and notes around them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from itertools import chain, islice

from app.aviation.flight_table.cells import HEADER_SEARCH_ROWS, Cell, Row, Sheet, text_of
from app.aviation.flight_table.header import (
    CLOCK_FIELDS,
    Columns,
    Field,
    announced_zone,
    joined_header,
    missing_columns,
    named_fields,
    read_header,
    with_units,
)

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|count|итого?|всего|общий итог|сумма|среднее)\b", re.I)
_RULE = re.compile(r"[-=_:+* ]*")
# A line with the wrong separator, or only the start of a flight, must not pass for a note.
_LIKE_A_FLIGHT = re.compile(r"^\W*(?=\w?[^\W\d])\w{2,4}[ -]?\d{1,5}[a-zа-я]?($|[,;|]| \w{3,4} \d)|([,;|].*){4}", re.I)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    columns: Columns
    width: int
    rows: Iterator[tuple[int, Row]]
    zone: tzinfo | None
    """Of clock times, if a title or a column name gives one."""

    def records(self, report: Callable[[int, str], None]) -> Iterator[tuple[int, dict[Field, Cell]]]:
        """Each flight's row number and its cells that are not empty."""
        places = [(field, column.index) for field, column in self.columns.items()]
        usual_width = None
        for number, row in self.rows:
            cells = {field: row[at] for field, at in places if at < len(row) and _filled(row[at])}
            if not cells or (len(cells) < 5 and _is_remark(cells, places)) or _is_rule(cells):
                if any(row) and announced_zone(row) not in (None, self.zone):
                    report(number, "This note names a time zone. Put it in the column's name, as in “Departure, UTC”.")
                continue
            if text_of(cells.get("flight", "")) == self.columns["flight"].title and not missing_columns(row):
                if not all(column.title.endswith(text_of(cells.get(at, ""))) for at, column in self.columns.items()):
                    report(number, "A second table with other columns starts here. Import it as its own file.")
                    return
                continue
            usual_width = usual_width or len(row)
            # An unquoted 45,0 becomes two cells and moves the rest of its row, where it may still read as numbers.
            spills = len(row) > self.width and (len(row) != usual_width or any(map(_filled, row[self.width :])))
            if spills and self.sheet.splits_on_commas:
                report(number, "It has more cells than there are columns. Put quotes round any value with a comma.")
            else:
                yield number, cells


def find_table(sheet: Sheet) -> Table | list[str]:
    """The table, or else the names of the columns that the likeliest header lacks."""
    numbered = enumerate(sheet.rows, 1)
    filled = ((number, row) for number, row in numbered if any(map(_filled, row)))
    missing = missing_columns([])
    above: Row = []
    title_zone = None
    for number, row in islice(filled, HEADER_SEARCH_ROWS):
        header = joined_header(above, row) if above else row
        if lacking := missing_columns(header):
            missing = min(missing, lacking, key=len)
        else:
            first = list(islice(filled, 1))
            if first and named_fields(first[0][1]) >= {"date", "time"}:
                header, first = joined_header(header, first[0][1]), []
            columns = read_header(header, number)
            if first and (described := with_units(columns, first[0][1])):
                columns, first = described, []
            zones = (columns[field].label.zone for field in CLOCK_FIELDS if field in columns)
            return Table(sheet, columns, len(row), chain(first, numbered), next(filter(None, zones), title_zone))
        title_zone = announced_zone(row) or title_zone
        above = row
    return missing


def _filled(cell: Cell) -> bool:
    return cell != "" and not (isinstance(cell, str) and cell.isspace())


def _is_rule(cells: dict[Field, Cell]) -> bool:
    return all(isinstance(cell, str) and _RULE.fullmatch(text_of(cell)) for cell in cells.values())


def _is_remark(cells: dict[Field, Cell], places: list[tuple[Field, int]]) -> bool:
    """A total, a subheading or a footnote."""
    texts = [text_of(cell) for cell in cells.values()]
    if cells.keys() <= {"travel", "buffer"} or any(_TOTAL.match(text) for text in texts):
        return not _LIKE_A_FLIGHT.search(text_of(cells.get("flight", "")))
    leftmost = min(places, key=lambda place: place[1])[0]
    return cells.keys() == {leftmost} and not _LIKE_A_FLIGHT.search(texts[0]) and not texts[0].isdigit()
