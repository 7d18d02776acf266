"""Reading the flights of a data revision."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, Row, Select, bindparam, func, select, union_all

from app.aviation.catalogue import Catalogue
from app.aviation.flights import normalise_flight_number
from app.contracts.base import Message
from app.contracts.data import Flight
from app.contracts.errors import Refusal
from app.contracts.snapshots import UNKNOWN_FLIGHT
from app.modules.domain.sql import Sql
from app.modules.domain.tables import flights, visible

MINUTE = timedelta(minutes=1)
_NEIGHBOURS = 100


class FlightRecord(Message):
    """A flight as it is stored."""

    flight_number: str
    destination: str
    departure_at: datetime | None
    fixed_minutes: int | None = None
    travel_minutes: int
    buffer_minutes: int

    @classmethod
    def from_row(cls, row: Row[Any]) -> Self:
        return cls.model_validate(row, from_attributes=True)

    def shown(self, catalogue: Catalogue, now: datetime) -> Flight:
        if self.departure_at is None:
            local_time, minutes = None, self.fixed_minutes or 0
        else:
            airport = catalogue.find(self.destination)
            zone = ZoneInfo(airport.timezone) if airport and airport.timezone else UTC
            local_time = self.departure_at.astimezone(zone).isoformat()
            # Rounded up, as between two clock faces: 09:30 is 90 minutes away for the whole of 08:00.
            minutes = math.ceil((self.departure_at - now) / MINUTE)
        return Flight(
            flight_number=self.flight_number,
            to=self.destination,
            departure_at=local_time,
            departure_in_minutes=minutes,
            travel_minutes=self.travel_minutes,
            buffer_minutes=self.buffer_minutes,
            demo=self.departure_at is None,
        )


_FIND = select(flights).where(flights.c.flight_number == bindparam("number"), visible(flights, bindparam("revision")))


def in_minutes(now: datetime, minutes: int) -> datetime:
    return now.replace(microsecond=0) + minutes * MINUTE


def earliest_flights(
    revision: int, now: datetime, count: int, *, to: str | None, within_minutes: float | None
) -> Select[*tuple[Any, ...]]:
    """Demo flights, whose minutes count from `now`, are sorted apart, so that an index can order all the others."""
    demo_departure = now + func.make_interval(0, 0, 0, 0, 0, flights.c.fixed_minutes)
    branches = []
    for leaves, of_kind in (
        (flights.c.departure_at, flights.c.departure_at.is_not(None)),
        (demo_departure, flights.c.departure_at.is_(None)),
    ):
        branch = select(flights, leaves.label("leaves")).where(visible(flights, revision), of_kind)
        if to is not None:
            branch = branch.where(flights.c.destination == to)
        if within_minutes is not None:
            branch = branch.where(leaves.between(now, now + within_minutes * MINUTE))
        branches.append(branch.order_by(leaves, flights.c.flight_number).limit(count))
    both = union_all(*branches).subquery()
    return select(both).order_by(both.c.leaves, both.c.flight_number)


async def find_flight(sql: Sql, revision: int, number: str) -> FlightRecord | None:
    rows = await sql.run(_FIND, {"number": number, "revision": revision})
    return FlightRecord.from_row(rows[0]) if rows else None


async def get_flight(sql: Sql, revision: int, spelling: str) -> FlightRecord:
    number = normalise_flight_number(spelling)
    if flight := await find_flight(sql, revision, number):
        return flight
    matches = await _close_matches(sql, revision, number)
    remedy = f"Close matches: {', '.join(matches)}." if matches else "Check the number against the list of flights."
    raise Refusal(UNKNOWN_FLIGHT, f"There is no flight {number}. {remedy}", extra={"suggestions": matches})


async def count_flights(sql: Sql, revision: int, *conditions: ColumnElement[bool]) -> int:
    [(total,)] = await sql.run(select(func.count()).where(visible(flights, revision), *conditions))
    return int(total)


async def flight_numbers(sql: Sql, revision: int, *conditions: ColumnElement[bool], limit: int) -> Sequence[str]:
    numbers = select(flights.c.flight_number).where(visible(flights, revision), *conditions)
    return [row.flight_number for row in await sql.run(numbers.order_by(flights.c.flight_number).limit(limit))]


async def _close_matches(sql: Sql, revision: int, number: str) -> list[str]:
    """Looks only at the number's neighbours in the index, so a miss costs the same in a table of any size."""
    column = flights.c.flight_number
    numbers = select(column).where(visible(flights, revision)).limit(_NEIGHBOURS)
    before, after = (
        numbers.where(column < number).order_by(column.desc()),
        numbers.where(column > number).order_by(column),
    )
    neighbours = [row.flight_number for row in await sql.run(union_all(before, after))]
    return [match for match, _, _ in process.extract(number, neighbours, scorer=fuzz.ratio, score_cutoff=55, limit=3)]
