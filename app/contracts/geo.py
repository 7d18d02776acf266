"""Places and routes, as the page, the sandbox and the exports see them."""

from typing import Literal

from pydantic import ConfigDict

from app.contracts.base import Message

AIRCRAFT = "aircraft"
"""Stands for the chat's aircraft wherever the start of a route is named."""


class Position(Message):
    lat: float
    lon: float
    revision: int


class Place(Message):
    """An airport in a list or on the map."""

    model_config = ConfigDict(extra="allow")

    code: str
    name: str
    lat: float
    lon: float
    name_ru: str | None = None
    city: str | None = None
    country: str | None = None
    status: Literal["open", "closed"] = "open"


class Leg(Message):
    start: str
    """An airport code, or "aircraft"."""
    end: str
    distance_km: float
    bearing_deg: float
    minutes: float | None = None


class Route(Message):
    geometry: list[tuple[float, float]]
    """[lon, lat] pairs. Longitudes stay within ±180, so a line across the antimeridian jumps there."""
    distance_km: float
    legs: list[Leg]
    airports: list[Place]
    """The stops after the start, in order; the last is the destination."""
    origin: Place | None = None
    """None when the route starts where the aircraft was, which is the first point of `geometry`."""
    minutes: float | None = None
    demo: bool = True
    """Always true: a great-circle sketch, not a route to fly."""

    @property
    def start(self) -> Place:
        lon, lat = self.geometry[0]
        return self.origin or Place(code=AIRCRAFT, name="", lat=lat, lon=lon, kind="point")
