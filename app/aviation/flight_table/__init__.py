"""Reads a table of flights as people save it. What is in doubt gets a message and never a guess."""

from app.aviation.flight_table.cells import INVALID_TABLE
from app.aviation.flight_table.reader import MAX_BYTES, MAX_ROWS, FlightRow, read_flights

__all__ = ["INVALID_TABLE", "MAX_BYTES", "MAX_ROWS", "FlightRow", "read_flights"]
