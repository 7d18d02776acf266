"""An airport, and a local change to one."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from app.aviation.geometry import wrap_lon
from app.contracts.base import Json, JsonObject, Message, storable
from app.contracts.geo import Place

zone_named = lru_cache(maxsize=1024)(ZoneInfo)
"""ZoneInfo itself keeps only the last eight zones, and reads any other from disk again."""

Kind = Literal["large", "medium", "small", "heliport", "seaplane", "private"]
Status = Literal["open", "closed"]


@dataclass(frozen=True, slots=True)
class Runway:
    name: str
    length_m: int | None
    width_m: int | None
    surface: str
    paved: bool
    lighted: bool
    closed: bool


@dataclass(frozen=True, slots=True)
class Airport:
    id: str
    """OurAirports' `ident`, which outlives a change of code. A private airfield's id is its code."""
    code: str
    name: str
    lat: float
    lon: float
    kind: Kind
    iata: str | None = None
    icao: str | None = None
    city: str | None = None
    country: str | None = None
    elevation_m: int | None = None
    timezone: str | None = None
    scheduled: bool = False
    status: Status = "open"
    keywords: tuple[str, ...] = ()
    runways: tuple[Runway, ...] = ()
    name_ru: str | None = None
    city_ru: str | None = None
    aliases: tuple[str, ...] = ()

    def longest_runway_m(self, paved: bool = False) -> int | None:
        """Closed runways do not count."""
        usable = (runway for runway in self.runways if not runway.closed and (runway.paved or not paved))
        return max((runway.length_m for runway in usable if runway.length_m), default=None)

    def place(self, **extra: Json) -> Place:
        return Place(**self._summary(), **extra)

    def details(self, now: datetime) -> JsonObject:
        local_time = now.astimezone(zone_named(self.timezone)).isoformat(timespec="seconds") if self.timezone else None
        return {
            **self._summary(),
            "iata": self.iata,
            "elevation_m": self.elevation_m,
            "timezone": self.timezone,
            "local_time": local_time,
            "aliases": list(self.aliases),
            "runways": [asdict(runway) for runway in self.runways],
        }

    def _summary(self) -> JsonObject:
        return {
            "code": self.code,
            "name": self.name,
            "lat": self.lat,
            "lon": self.lon,
            "name_ru": self.name_ru,
            "city": self.city,
            "city_ru": self.city_ru,
            "country": self.country,
            "status": self.status,
            "icao": self.icao,
            "kind": self.kind,
            "scheduled": self.scheduled,
            "longest_runway_m": self.longest_runway_m(),
        }


def _known_time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("not a time zone; use an IANA name such as Europe/Moscow") from None
    return name


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=120),
    BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value),
]


class AirportEdit(Message):
    """A field left as None keeps the catalogue's value."""

    status: Status | None = None
    aliases: Annotated[list[Name], Field(max_length=20)] | None = None
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, AfterValidator(wrap_lon)] | None = None
    name: Name | None = None
    name_ru: Name | None = None
    city: Name | None = None
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)] | None = None
    elevation_m: Annotated[int, Field(ge=-500, le=9000)] | None = None
    timezone: Annotated[Name, AfterValidator(_known_time_zone)] | None = None
    scheduled: bool | None = None
    runway_m: Annotated[int, Field(ge=1, le=20_000)] | None = None
    """Replaces the listed runways with one of this length."""
    paved: bool | None = None

    def merged(self, newer: "AirportEdit") -> Self:
        return self.model_copy(update=newer.model_dump(exclude_none=True, include=set(AirportEdit.model_fields)))

    def applied_to(self, airport: Airport) -> Airport:
        changes = self.model_dump(exclude_none=True, include=AirportEdit.model_fields.keys() - {"runway_m", "paved"})
        if self.aliases is not None:
            changes["aliases"] = tuple(self.aliases)
        # A Russian page would otherwise go on showing the old name.
        if self.name not in (None, airport.name):
            changes.setdefault("name_ru", None)
        if self.city not in (None, airport.city):
            changes["city_ru"] = None
        runways = airport.runways
        if self.runway_m is not None:
            paved = airport.longest_runway_m(paved=True) is not None
            runways = (Runway("", self.runway_m, None, "", paved=paved, lighted=False, closed=False),)
        if self.paved is not None:
            runways = tuple(replace(runway, paved=self.paved) for runway in runways)
        return replace(airport, runways=runways, **changes)
