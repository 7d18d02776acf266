"""Puts a departure together from the columns that may hold its parts."""

from collections.abc import Mapping
from datetime import datetime, time, tzinfo
from typing import NamedTuple

from app.aviation.flight_table.cells import BadCell, Cell, quoted, text_of
from app.aviation.flight_table.dates import DateOrder, Moment, parse_moment, parse_zone
from app.aviation.flight_table.header import CLOCK_FIELDS, Field
from app.aviation.flight_table.layout import Table


class BadDeparture(BadCell):
    def __init__(self, field: Field, message: str) -> None:
        super().__init__(message)
        self.field = field


class Departure(NamedTuple):
    field: Field
    """The column of the date."""
    cell: Cell
    clock: datetime
    month_first_clock: datetime | None
    zone: tzinfo | None


class Departures:
    """Reads one sheet's departures, learning from 25/03 or 03/25 which way round its dates are."""

    def __init__(self, table: Table) -> None:
        self._day_zero = table.sheet.day_zero
        self._zone = table.zone
        labels = [table.columns[field].label for field in CLOCK_FIELDS if field in table.columns]
        self._orders: set[DateOrder] = {label.date_order for label in labels if label.date_order}

    def read(self, cells: Mapping[Field, Cell]) -> Departure:
        """`cells` holds no empty ones, and at least one of the clock fields."""
        moments = {field: self._moment(field, cells[field]) for field in CLOCK_FIELDS if field in cells}
        first = next(iter(moments))
        dated = next((field for field, moment in moments.items() if moment.day), None)
        clocks = [moment.clock for moment in moments.values() if moment.clock is not None]
        if dated is None or (day := moments[dated].day) is None:
            raise BadDeparture(first, f"{quoted(cells[first])} has no date. Add it, here or in a “Date” column.")
        if not clocks:
            raise BadDeparture(first, f"{quoted(cells[first])} has no time. Add it, here or in a “Time” column.")
        # A date column often shows 00:00, which says nothing beside a real time.
        clock = max(clocks)
        if len(moments) > 1:
            for field, other in moments.items():
                if (other.day and day not in (other.day, other.month_first_day)) or (
                    other.clock and other.clock != clock
                ):
                    raise BadDeparture(field, f"{quoted(cells[field])} disagrees with another column of the departure.")
        if not 1 < day.year < 9999:
            raise BadDeparture(dated, f"{quoted(cells[dated])} has an impossible year. Check the date.")
        swapped = moments[dated].month_first_day
        return Departure(
            dated,
            cells[dated],
            datetime.combine(day, time()) + clock,
            datetime.combine(swapped, time()) + clock if swapped else None,
            next((moment.zone for moment in moments.values() if moment.zone), None) or self._row_zone(cells),
        )

    def settle(self, departure: Departure) -> datetime:
        """For a date with two readings, call it once every row has been read."""
        if departure.month_first_clock is None or self._orders == {"day first"}:
            return departure.clock
        if self._orders == {"month first"}:
            return departure.month_first_clock
        one, other = departure.clock, departure.month_first_clock
        raise BadCell(
            f"{quoted(departure.cell)} is ambiguous: it could be {one.day} {one:%B} or {other.day} {other:%B}. "
            f"Write the date as {one:%Y-%m-%d} or {other:%Y-%m-%d}."
        )

    def _moment(self, field: Field, cell: Cell) -> Moment:
        try:
            moment = parse_moment(cell, self._day_zero)
        except BadCell as error:
            raise BadDeparture(field, str(error)) from None
        if moment.proves:
            self._orders.add(moment.proves)
        return moment

    def _row_zone(self, cells: Mapping[Field, Cell]) -> tzinfo | None:
        text = text_of(cells.get("zone", ""))
        if not text:
            return self._zone
        if text.lower() in ("local", "lt", "местное", "местный"):
            return None
        if zone := parse_zone(f"+{text}" if text[0].isdigit() else text):
            return zone
        raise BadDeparture("zone", f"{quoted(text)} is not a time zone. Write it as UTC+3 or Europe/Moscow.")
