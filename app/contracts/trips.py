"""Aircraft, and the timed trips that they fly."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints

from app.contracts.base import Message
from app.contracts.errors import Problem
from app.contracts.weather import Category

# Pydantic reads `true` as 1.
_NOT_BOOLEAN = BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)
_PLAIN = r"^[^\x00-\x1f]*$"

AircraftName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=_PLAIN)]
FuelUnit = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=12, pattern=_PLAIN)]
Light = Literal["day", "twilight", "night"]
StopRole = Literal["departure", "arrival", "alternate"]


class Performance(Message):
    model_config = ConfigDict(extra="forbid")

    cruise_kmh: Annotated[float, Field(ge=1, le=10_000), _NOT_BOOLEAN]
    range_km: Annotated[float, Field(ge=1, le=50_000, description="Usable, after reserves"), _NOT_BOOLEAN]
    burn_per_hour: Annotated[float, Field(ge=0, le=100_000), _NOT_BOOLEAN] | None = None
    fuel_unit: FuelUnit | None = None
    min_runway_m: Annotated[float, Field(ge=0, le=10_000), _NOT_BOOLEAN] | None = None
    paved: bool = False
    """Whether it needs a paved runway."""
    max_crosswind_kt: Annotated[float, Field(ge=0, le=200), _NOT_BOOLEAN] | None = None
    extra_minutes: Annotated[float, Field(ge=0, le=600), _NOT_BOOLEAN] = 0
    """Added to each leg, for the climb and the approach."""
    stop_minutes: Annotated[float, Field(ge=0, le=10_080), _NOT_BOOLEAN] = 45


class Aircraft(Performance):
    name: AircraftName | None = None
    """None for figures that were given for one trip."""
    example: bool = False
    """Came with the application: round figures that describe no real airframe."""


class TripLeg(Message):
    start: str
    end: str
    distance_km: float
    bearing_deg: float
    magnetic_deg: float | None
    """None near a magnetic pole, and for a date that the magnetic model does not cover."""
    minutes: float
    fuel: float | None
    depart_at: str | None = None
    """ISO 8601 to the minute, in the offset of `start`."""
    arrive_at: str | None = None
    """In the offset of `end`."""
    light: Light | None = None
    """On landing."""
    sunset_at: str | None = None
    """At `end`, on the day of landing."""


class TripProblem(Problem):
    airport: str | None = None
    leg: int | None = None
    """Counts from 0. A problem of an airport belongs to the leg that lands there; one of the origin, to the first."""


class StopWeather(Message):
    code: str
    role: StopRole
    at: str
    """ISO 8601 to the minute, in the airport's offset."""
    category: Category | None
    """None when it is unknown."""
    worst_category: Category | None
    problems: list[str]
    """The codes of its weather's faults."""


class Gap(Message):
    """The longest leg of the way that needs the least range."""

    start: str
    end: str
    distance_km: float


class Trip(Message):
    aircraft: Aircraft
    stops: list[str]
    """With both ends."""
    legs: list[TripLeg]
    distance_km: float
    minutes: float
    """In the air."""
    elapsed_minutes: float
    """With the stops."""
    fuel: float | None
    depart_at: str | None
    arrive_at: str | None
    problems: list[TripProblem]
    weather: list[StopWeather] = Field(default=[], exclude_if=lambda value: not value)
    """At each departure and arrival. Left out without times, and on a server that has no weather."""
