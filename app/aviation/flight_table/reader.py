"""Turns sheets into flights, or into a list of what to correct."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from functools import lru_cache
from typing import NamedTuple, TypeVar

from app.aviation.airports import Airport, zone_named
from app.aviation.catalogue import Catalogue
from app.aviation.flight_table.cells import (
    INVALID_TABLE,
    BadCell,
    Cell,
    Sheet,
    quoted,
    text_of,
    too_many_rows,
)
from app.aviation.flight_table.departures import BadDeparture, Departure, Departures
from app.aviation.flight_table.durations import is_countdown, parse_minutes
from app.aviation.flight_table.faults import Faults
from app.aviation.flight_table.header import CLOCK_FIELDS, Columns, Field
from app.aviation.flight_table.layout import Table, find_table
from app.aviation.flight_table.text_file import read_text
from app.aviation.flight_table.workbook import read_workbook
from app.aviation.flights import MAX_MINUTES, in_zone, normalise_flight_number
from app.contracts.base import JsonObject
from app.contracts.errors import TOO_LARGE, Refusal

MAX_BYTES = 64 << 20
MAX_ROWS = 500_000

T = TypeVar("T")

_NAME_AND_CODE = re.compile(r".+\((\w{3,4})\)|(\w{3,4}) ?\(.+\)|([A-Z]{3,4}) [-–—] .+|.+[,/] ?([A-Z]{3,4})")


class FlightRow(NamedTuple):
    row: int
    flight_number: str
    to: str
    departure_in_minutes: int | None
    departure_at: datetime | None
    """At the offset of `to`. Exactly one of the two departures is set."""
    travel_minutes: int
    buffer_minutes: int

    def as_json(self) -> JsonObject:
        values = {**self._asdict(), "departure_at": self.departure_at and self.departure_at.isoformat()}
        return {name: value for name, value in values.items() if name != "row" and value is not None}


def read_flights(
    data: bytes, file_name: str, catalogue: Catalogue, *, max_bytes: int = MAX_BYTES, max_rows: int = MAX_ROWS
) -> list[FlightRow]:
    """Every flight in the file, or a refusal that lists faults by row and column. The content decides the format."""
    if len(data) > max_bytes:
        raise Refusal(TOO_LARGE, f"The file is over {max_bytes / (1 << 20):g} MiB. Split it and import each part.")
    reader = _Reader(catalogue, max_rows)
    missing: list[list[str]] = []
    for sheet in _sheets(data, file_name, max_rows):
        table = find_table(sheet)
        if isinstance(table, Table):
            reader.read(table)
        else:
            missing.append(table)
    return reader.result(missing)


def _sheets(data: bytes, file_name: str, max_rows: int) -> Iterable[Sheet]:
    if not data.strip():
        raise Refusal(INVALID_TABLE, f"{quoted(file_name)} is empty. Save the table again.")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, max_rows)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = f"{quoted(file_name)} is an old XLS workbook or has a password. Save it as plain XLSX or CSV."
        raise Refusal(INVALID_TABLE, message)
    return [read_text(data, max_rows)]


class _Reader:
    def __init__(self, catalogue: Catalogue, max_rows: int) -> None:
        self._catalogue = catalogue
        self._max_rows = max_rows
        self._rows_seen = 0
        self._has_table = False
        self._flights: dict[str, FlightRow] = {}
        self._faults = Faults()
        self._airport = lru_cache(maxsize=100_000)(self._find_airport)

    def read(self, table: Table) -> None:
        self._has_table = True
        self._faults.enter(table)
        departures = Departures(table)
        unsettled: list[tuple[FlightRow, Airport, Departure | None]] = []
        for number, cells in table.records(self._faults.add_to_row):
            self._rows_seen += 1
            if self._rows_seen > self._max_rows:
                raise too_many_rows(self._max_rows)
            if parsed := self._row(number, cells, table.columns, departures):
                # From the first date with two readings on, rows wait for the rest of the column, in order.
                if unsettled or (parsed[2] and parsed[2].month_first_clock):
                    unsettled.append(parsed)
                else:
                    self._keep(*parsed, departures)
        for parsed in unsettled:
            self._keep(*parsed, departures)

    def result(self, missing: list[list[str]]) -> list[FlightRow]:
        self._faults.raise_if_any()
        # A sheet that is one column short is a flight table with a fault, not a page of notes.
        closest = min(missing, key=len, default=[])
        if closest and (not self._has_table or len(closest) == 1):
            raise Refusal(INVALID_TABLE, f"The table has no column named {'; nor '.join(closest)}. Add or rename it.")
        if not self._flights:
            raise Refusal(INVALID_TABLE, "The table has no flights. Put one on each row, under the column names.")
        return list(self._flights.values())

    def _row(
        self, number: int, cells: dict[Field, Cell], columns: Columns, departures: Departures
    ) -> tuple[FlightRow, Airport, Departure | None] | None:
        def value(field: Field, parse: Callable[[Cell], T]) -> T | None:
            try:
                if field not in cells:
                    raise BadCell("The cell is empty or holds a formula error. Fill it in.")
                return parse(cells[field])
            except (BadCell, Refusal) as error:
                self._faults.add(number, error.field if isinstance(error, BadDeparture) else field, str(error))
                return None

        def minutes(field: Field, lowest: int = 0) -> int | None:
            return value(field, lambda cell: _minutes(cell, columns[field].label.unit_minutes, lowest))

        faults_before = len(self._faults)
        flight_number = value("flight", _flight_number)
        airport = value("to", self._airport)
        clocks = [field for field in CLOCK_FIELDS if field in cells]
        departure = countdown = None
        if "departure_in" in cells and clocks not in ([], ["date"]):
            self._faults.add(number, "departure_in", "The row also has a departure time. Keep one of the two.")
        elif "departure_in" in cells:
            countdown = minutes("departure_in", -MAX_MINUTES)
        elif clocks == ["departure"] and is_countdown(cells["departure"]):
            countdown = minutes("departure")
        else:
            field = next(field for field in (*clocks, *CLOCK_FIELDS, "departure_in") if field in columns)
            departure = value(field, lambda _: departures.read(cells))
        travel, buffer = minutes("travel"), minutes("buffer")
        if len(self._faults) > faults_before or not flight_number or not airport or travel is None or buffer is None:
            return None
        return FlightRow(number, flight_number, airport.code, countdown, None, travel, buffer), airport, departure

    def _keep(self, flight: FlightRow, airport: Airport, departure: Departure | None, departures: Departures) -> None:
        if departure:
            local = zone_named(airport.timezone) if airport.timezone else None
            try:
                moment = in_zone(departures.settle(departure), departure.zone or local)
            except (BadCell, Refusal) as error:
                self._faults.add(flight.row, departure.field, str(error))
                return
            flight = flight._replace(departure_at=_at_fixed_offset(moment.astimezone(local or moment.tzinfo)))
        first = self._flights.setdefault(flight.flight_number, flight)
        if first[1:] != flight[1:]:
            message = f"{flight.flight_number} is also in row {first.row}, with other values. Keep one of the two."
            self._faults.add(flight.row, "flight", message)

    def _find_airport(self, cell: Cell) -> Airport:
        text = text_of(cell)
        written = _NAME_AND_CODE.fullmatch(text)
        code = next(filter(None, written.groups())) if written else ""
        # In "Terminal B (SVO)" the code decides, but "Pulkovo (SVO)" is a mistake.
        coded = self._catalogue.find(code) if code.isupper() else None
        if coded and all(coded in mention.airports for mention in self._catalogue.mentions(text)):
            return coded
        return self._catalogue.get(text)


def _at_fixed_offset(moment: datetime) -> datetime:
    # Two times in one ZoneInfo compare by their clocks, which would make both 02:30s of an autumn night equal.
    return moment.replace(tzinfo=_fixed_zone(moment.utcoffset()), fold=0)


_fixed_zone = lru_cache(maxsize=128)(timezone)


def _flight_number(cell: Cell) -> str:
    if type(cell) not in (str, int, float):
        raise BadCell(f"{quoted(cell)} is not a flight number. Format the column as text and type it again.")
    return normalise_flight_number(text_of(cell))


@lru_cache(maxsize=4096, typed=True)
def _minutes(cell: Cell, unit_minutes: float | None, lowest: int) -> int:
    minutes = parse_minutes(cell, unit_minutes)
    if not lowest <= minutes <= MAX_MINUTES:
        raise BadCell(f"{quoted(cell)} is out of range. Use {lowest:,} to {MAX_MINUTES:,} minutes.")
    return minutes
