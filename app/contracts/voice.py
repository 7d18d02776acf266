"""Audio in, and what the voice module asks of the domain."""

from app.contracts.base import Message, Traced
from app.contracts.subjects import Call


class CodesQuery(Traced):
    """Upper-case readings of what was said."""

    airports: list[str] = []
    flights: list[str] = []


class KnownCodes(Message):
    airports: dict[str, bool] = {}
    """Each IATA or ICAO code that exists, and whether its airport has scheduled service."""
    flights: list[str] = []
    flight_examples: list[str] = []
    """A few existing numbers with different prefixes, which show the recogniser how they are spelled."""


FIND_CODES = Call("chat.domain.codes", CodesQuery, KnownCodes)
"""Answers from the current data revision."""
