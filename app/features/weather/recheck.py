"""A saved trip under today's forecast."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from app.contracts.errors import Problem
from app.contracts.trips import Trip
from app.features.airports.data import catalogue
from app.features.weather import stop_words
from app.features.weather.stops import with_weather
from app.kit import Result, World


class Rechecked(NamedTuple):
    trip: Trip
    results: list[Result]
    changes: list[Problem]


async def rechecked(world: World, approved: Trip, alternates: Sequence[str]) -> Rechecked:
    """A trip that has landed keeps the weather that was approved."""
    if not approved.arrive_at or datetime.fromisoformat(approved.arrive_at) < world.now:
        return Rechecked(approved, stop_words.at_stops(approved.weather), [])
    airports = await catalogue(world)
    today = await with_weather(world, approved, [found for code in alternates if (found := airports.find(code))])
    changes = [
        Problem(code="weather_changed", message=each) for each in stop_words.changes(approved.weather, today.weather)
    ]
    return Rechecked(
        today, [stop_words.since_approval(approved.weather, today.weather)] if today.weather else [], changes
    )
