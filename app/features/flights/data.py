"""Reading the flights of a data revision."""

import math
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from cachetools import LRUCache
from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, Row, Select, bindparam, func, select, union_all

from app.aviation.catalogue import Catalogue
from app.aviation.flights import normalise_flight_number
from app.contracts.base import Message
from app.contracts.data import Flight
from app.contracts.errors import Refusal
from app.contracts.snapshots import UNKNOWN_FLIGHT
from app.features.airports.strings import UNRELATED
from app.features.flights import strings
from app.features.flights.tables import flights
from app.kit import Dataset, Host, Said, World
from app.kit.datasets import DATA_REVISION
from app.kit.sql import Sql, visible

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


async def get_flight(world: World, spelling: str) -> FlightRecord:
    number = normalise_flight_number(spelling)
    if flight := await world.get(FLIGHTS, number):
        return flight
    matches = await _close_matches(world.sql, world.revision(FLIGHTS), number)
    message = (strings.UNKNOWN_BUT_CLOSE if matches else strings.UNKNOWN)(number=number, matches=", ".join(matches))
    raise Refusal(UNKNOWN_FLIGHT, message, extra={"suggestions": matches})


async def prune(host: Host) -> None:
    await host.sql.run(flights.delete().where(flights.c.removed_at < datetime.now(UTC) - host.keep))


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


def _known_flights() -> LRUCache[tuple[int, str], FlightRecord | None]:
    """By data revision and number. A revision never changes, so an entry cannot go stale."""
    return LRUCache(1000)


async def _load(world: World, number: str) -> FlightRecord | None:
    known, revision = world.service(_known_flights), world.snapshot.data_revision
    if (revision, number) not in known:
        rows = await world.sql.run(_FIND, {"number": number, "revision": revision})
        known[revision, number] = FlightRecord.from_row(rows[0]) if rows else None
    return known[revision, number]


def _changes(world: World, old: FlightRecord | None, new: FlightRecord | None) -> Iterator[Said]:
    if old is None or new is None:
        return
    number = old.flight_number
    if old.destination != new.destination:
        yield strings.OTHER_AIRPORT(number=number, new=new.destination, old=old.destination)
    if old.departure_at and new.departure_at and (minutes := round((new.departure_at - old.departure_at) / MINUTE)):
        yield (strings.LATER if minutes > 0 else strings.EARLIER)(number=number, minutes=abs(minutes))
    elif old.departure_at != new.departure_at:
        yield strings.OTHER_TIME(number=number)
    if old.travel_minutes != new.travel_minutes:
        yield strings.OTHER_TRAVEL(number=number, new=new.travel_minutes, old=old.travel_minutes)
    if old.buffer_minutes != new.buffer_minutes:
        yield strings.OTHER_BUFFER(number=number, new=new.buffer_minutes, old=old.buffer_minutes)


FLIGHTS: Dataset[FlightRecord] = Dataset(
    "flight",
    FlightRecord,
    key=lambda flight: flight.flight_number,
    load=_load,
    changes=_changes,
    gone=lambda number: Refusal(UNKNOWN_FLIGHT, strings.GONE(number=number)),
    shares_revision=DATA_REVISION,
    unrelated=UNRELATED(),
)
