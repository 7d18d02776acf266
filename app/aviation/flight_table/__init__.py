"""Reads a table of flights as people save it. What is in doubt gets a message and never a guess."""

from app.aviation.flight_table.cells import INVALID_TABLE
from app.aviation.flight_table.reader import MAX_BYTES, MAX_ROWS, read_flights, read_timetable
from app.aviation.flight_table.reading import ColumnRead, FlightRow, Reading, Timetable

__all__ = [
    "INVALID_TABLE",
    "MAX_BYTES",
    "MAX_ROWS",
    "ColumnRead",
    "FlightRow",
    "Reading",
    "Timetable",
    "read_flights",
    "read_timetable",
]
