"""Collects what is wrong with a table, by row and column."""

from typing import NamedTuple

from app.aviation.flight_table.cells import INVALID_TABLE, quoted
from app.aviation.flight_table.header import Columns, Field
from app.aviation.flight_table.layout import Table
from app.contracts.errors import Problem, Refusal

MAX_FAULTS = 100


class Fault(NamedTuple):
    sheet: str
    row: int
    column: str
    message: str

    def __str__(self) -> str:
        column = f", column {quoted(self.column)}" if self.column else ""
        sheet = f" (sheet {quoted(self.sheet)})" if self.sheet else ""
        return f"Row {self.row}{column}{sheet}: {self.message}"


class Faults:
    """Reading stops at the hundredth, so a file that is wrong throughout is refused at once."""

    def __init__(self) -> None:
        self._found: list[Fault] = []
        self._sheet = ""
        self._columns: Columns = {}

    def __len__(self) -> int:
        return len(self._found)

    def enter(self, table: Table) -> None:
        self._sheet, self._columns = table.sheet.name, table.columns

    def add(self, row: int, field: Field | None, message: str) -> None:
        self._found.append(Fault(self._sheet, row, self._columns[field].title if field else "", message))
        if len(self._found) >= MAX_FAULTS:
            self.raise_if_any()

    def add_to_row(self, row: int, message: str) -> None:
        self.add(row, None, message)

    def raise_if_any(self) -> None:
        if self._found:
            first, *rest = found = sorted(self._found, key=lambda fault: (fault.sheet, fault.row))
            raise Refusal(
                INVALID_TABLE,
                str(first),
                more=[Problem(code=INVALID_TABLE.name, message=str(fault)) for fault in rest],
                extra={"cells": [fault._asdict() for fault in found]},
            )
