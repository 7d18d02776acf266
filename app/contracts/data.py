"""What the front door asks of the domain, and the HTTP bodies under `/core/domain`."""

import datetime as dt
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from app.contracts.agent import MapState
from app.contracts.base import Ack, Json, JsonObject, Message, Text, Traced
from app.contracts.errors import ErrorCode, Problem
from app.contracts.geo import AIRCRAFT, Place, Position, Route
from app.contracts.results import Result, Words
from app.contracts.snapshots import ChatRef
from app.contracts.subjects import Call
from app.contracts.trips import Trip

STALE_POSITION = ErrorCode("stale_position", 409)
CHANGED_SINCE = ErrorCode("changed_since", 412)
FLIGHTS_AFFECTED = ErrorCode("flights_affected", 409)

MAX_IMPORT_BYTES = 64 * 1024 * 1024
WRITE_TIMEOUT_S = 600
"""Writes to shared data take turns, so any of them may have to wait for a large import."""
YEAR_MINUTES = 366 * 24 * 60

# Pydantic reads `true` as 1, and its strict mode would also refuse 70.0.
_NOT_BOOLEAN = BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)

Latitude = Annotated[float, Field(ge=-90, le=90), _NOT_BOOLEAN]
Longitude = Annotated[float, Field(ge=-36_000, le=36_000, description="Wrapped into ±180"), _NOT_BOOLEAN]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120, pattern=r"^[^\x00-\x1f]*$")
]
Minutes = Annotated[int, Field(ge=0, le=YEAR_MINUTES), _NOT_BOOLEAN]
AirportStatus = Literal["open", "closed"]
Clearable = Literal["name_ru", "city", "country", "elevation_m", "runway_m"]
FlightStatus = Literal["scheduled", "delayed", "cancelled", "departed"]
FlightTimes = Literal["keep_moment", "keep_clock", "ask"]
ColumnField = Literal[
    "flight", "airline", "to", "destination", "route", "departure", "date", "time", "year", "month", "day", "estimated",
    "departure_in", "arrival", "arrival_date", "estimated_arrival", "zone", "status", "cancelled", "travel", "buffer",
    "weekdays", "valid_from", "valid_to", "period",
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
]  # fmt: skip
"""What a column of a flight table is read as. `to` is the airport that the flight leaves from."""
Moment = Annotated[Text, Field(max_length=64)]
ExportFormat = Literal["geojson", "gpx", "kml", "csv", "fpl", "lnmpln", "ics"]


class Edit(Message):
    """A body that changes shared data, where a misspelt field must not pass unnoticed."""

    model_config = ConfigDict(extra="forbid")


class Authored(Traced):
    """A write to shared data."""

    author: str = ""
    """For the history."""
    if_match: int | None = None
    """The `data_revision` that the author last read. The write is refused if its record has changed since."""


class Written(Message):
    ok: bool = True
    data_revision: int


class PositionBody(Message):
    lat: Latitude
    lon: Longitude
    revision: int = Field(ge=0, le=2**31 - 2)
    """The one last seen."""


class Move(ChatRef):
    position: PositionBody


MOVE_AIRCRAFT = Call("chat.domain.move", Move, Position)


class RunwayInfo(Message):
    name: str
    length_m: int | None
    width_m: int | None
    surface: str
    paved: bool
    lighted: bool
    closed: bool


class AirportDetails(Place):
    iata: str | None = None
    icao: str | None = None
    kind: str
    scheduled: bool
    elevation_m: int | None = None
    timezone: str | None = None
    local_time: str | None = None
    """ISO 8601 with the airport's offset."""
    aliases: list[str] = []
    runways: list[RunwayInfo] = []
    note: str | None = None
    """What became of a former code."""
    note_ru: str | None = None
    origin: Literal["catalogue", "edited", "private"]
    distance_km: float | None = None
    """From the aircraft, when a chat was named."""
    bearing_deg: float | None = None
    data_revision: int


class Airports(Message):
    airports: list[Place]


class AirportSearch(Traced):
    text: Text
    limit: int


class AirportRef(Authored):
    code: Text
    flight_times: FlightTimes = "keep_moment"
    """For a write that changes the airport's time zone."""
    user_id: str = ""


SEARCH_AIRPORTS = Call("chat.domain.airports.search", AirportSearch, Airports)
GET_AIRPORT = Call("chat.domain.airports.get", AirportRef, AirportDetails)
"""Measures from the aircraft when `session_id` is set."""


class MapAirportsQuery(Traced):
    known_tag: Text = ""
    """If the layer still has this tag, its airports are left out of the reply."""


class MapAirports(Message):
    tag: str
    airports: list[tuple[str, str, float, float, int, bool]]
    """[code, name, lon, lat, size, closed]; size is 3 for a large airport, 2 for a medium one, 1 for the rest."""
    names_ru: dict[str, str] = {}
    """By code, where there is one."""


LIST_MAP_AIRPORTS = Call("chat.domain.airports.map", MapAirportsQuery, MapAirports)


class AirportPatch(Edit):
    """A field that is left out, or null, keeps its value."""

    status: AirportStatus | None = None
    aliases: Annotated[list[Name], Field(max_length=20)] | None = None
    lat: Latitude | None = None
    lon: Longitude | None = None
    name: Name | None = None
    name_ru: Name | None = None
    city: Name | None = None
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)] | None = None
    elevation_m: int | None = Field(default=None, ge=-500, le=9000)
    timezone: Name | None = None
    scheduled: bool | None = None
    runway_m: int | None = Field(default=None, gt=0, le=20_000)
    paved: bool | None = None
    clear: Annotated[list[Clearable], Field(max_length=10)] | None = None
    """Fields to empty. An empty text does the same."""

    @model_validator(mode="before")
    @classmethod
    def _empty_text_clears(cls, fields: Json) -> Json:
        if not isinstance(fields, dict) or not isinstance(clear := fields.get("clear") or [], list):
            return fields
        emptied = [name for name in ("name_ru", "city", "country") if fields.get(name) == ""]
        return fields | dict.fromkeys(emptied) | {"clear": clear + emptied} if emptied else fields


class NewAirfield(AirportPatch):
    code: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9][A-Za-z0-9-]{2,9}$", to_upper=True)]
    name: Name
    lat: Latitude
    lon: Longitude


class AirportChange(AirportRef):
    patch: AirportPatch


class AirfieldAddition(Authored):
    airfield: NewAirfield


class LocalEdit(Message):
    code: str
    name: str
    private: bool
    """An airfield that is not in the catalogue."""
    changes: JsonObject
    """The fields of AirportPatch that were set."""
    edited_at: datetime
    name_ru: str | None = None
    lines: list[Words] = []
    """How it differs from the catalogue."""


class LocalEdits(Message):
    edits: list[LocalEdit]
    """The latest first."""
    total: int
    data_revision: int = 0


class Page(Traced):
    offset: int = 0
    limit: int


EDIT_AIRPORT = Call("chat.domain.airports.edit", AirportChange, AirportDetails)
ADD_AIRFIELD = Call("chat.domain.airports.add", AirfieldAddition, AirportDetails)
RESET_AIRPORT = Call("chat.domain.airports.reset", AirportRef, Written)
LIST_EDITS = Call("chat.domain.airports.edits", Page, LocalEdits)


class DataSource(Message):
    name: str
    url: str
    licence: str
    date: str
    provides: str


class CatalogueInfo(Message):
    airports: int
    sources: list[DataSource]
    data_revision: int


DESCRIBE_CATALOGUE = Call("chat.domain.catalogue", Traced, CatalogueInfo)


class RouteQuery(Traced):
    codes: list[Text]
    origin: Text | None = None
    user_id: str = ""


PREVIEW_ROUTE = Call("chat.domain.preview", RouteQuery, Route)


class FlightBody(Edit):
    to: Name
    departure_in_minutes: Annotated[int, Field(ge=-YEAR_MINUTES, le=10 * YEAR_MINUTES), _NOT_BOOLEAN] | None = None
    departure_at: Moment | None = None
    """ISO 8601. With no offset it is local to `to`."""
    travel_minutes: Minutes
    buffer_minutes: Minutes
    flight_number: Name | None = None
    """Optional, since the path names the flight."""
    destination: Name | None = None
    """Where it flies: an airport, or a city that has several."""
    arrival_at: Moment | None = None
    """With no offset it is local to `destination`."""
    scheduled_at: Moment | None = None
    """The time in the timetable, if the departure is an estimate."""
    status: FlightStatus = "scheduled"

    @model_validator(mode="after")
    def _one_departure(self) -> Self:
        if (self.departure_in_minutes is None) == (self.departure_at is None):
            raise ValueError("give either departure_in_minutes or departure_at")
        return self


class Flight(Message):
    flight_number: str
    to: str
    departure_at: str | None
    """ISO 8601 with the offset of `to`. None for a demo flight, whose minutes stay fixed."""
    departure_in_minutes: int
    travel_minutes: int
    buffer_minutes: int
    demo: bool
    id: str = ""
    """Of this departure. It stays the same through edits."""
    destination: str | None = None
    arrival_at: str | None = None
    scheduled_at: str | None = None
    """The time in the timetable, if `departure_at` is an estimate."""
    status: FlightStatus = "scheduled"
    leave_by: str | None = None
    """The departure less travel and buffer, with the offset of `to`. None if the flight is cancelled."""
    own_travel_minutes: int | None = None
    """From the caller's preferences."""
    own_leave_by: str | None = None
    airport_closed: bool = False


class StoredFlight(Flight):
    data_revision: int


class Flights(Message):
    flights: list[Flight]
    """By flight number."""
    total: int
    """How many match, on every page together."""
    data_revision: int


class FlightSearch(Page):
    text: Text = ""
    departed: bool | None = None
    order: Literal["number", "departure"] = "number"
    user_id: str = ""


class FlightRef(Authored):
    flight_number: Text
    date: dt.date | None = None
    id: Text = ""
    """Either of these names one departure."""
    user_id: str = ""


class FlightChange(FlightRef):
    flight: FlightBody
    keep_other_dates: bool = False


LIST_FLIGHTS = Call("chat.domain.flights.list", FlightSearch, Flights)
GET_FLIGHT = Call("chat.domain.flights.get", FlightRef, StoredFlight)
PUT_FLIGHT = Call("chat.domain.flights.put", FlightChange, StoredFlight)
DELETE_FLIGHT = Call("chat.domain.flights.delete", FlightRef, Written)


class ImportOptions(Message):
    keep_other_dates: bool = False
    travel_minutes: Minutes | None = None
    buffer_minutes: Minutes | None = None
    zone: Text | None = None
    origin: Text | None = None
    date: dt.date | None = None
    date_order: Literal["day first", "month first"] | None = None
    columns: dict[Text, ColumnField | Literal["skip"]] = {}
    """By title."""


class ColumnReading(Message):
    title: Text
    field: ColumnField | None
    """None if it was skipped."""
    example: Text


class ImportRow(Message):
    row: int | None
    """In the file."""
    outcome: Literal["added", "changed", "unchanged", "removed"]
    flight: Flight | None
    old: Flight | None
    """What is changed or removed."""


class ImportResult(Written):
    dry_run: bool
    imported: int
    """Departures in the file: `added + changed + unchanged`."""
    added: int
    changed: int
    unchanged: int
    flights: list[Flight]
    """The first 100 rows, as they are stored."""
    removed: int = 0
    """Stored departures of the file's numbers that it does not have."""
    rows: list[ImportRow] = []
    """The first 100 of each outcome."""
    columns: list[ColumnReading] = []
    notices: list[Words] = []
    """What was assumed, or left out."""


class UploadChunk(Traced):
    """A file is larger than a message, so it is staged piece by piece and then imported by its id."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    upload_id: str
    index: int
    content: bytes


class FlightImport(Authored):
    upload_id: str
    chunks: int
    file_name: Text
    dry_run: bool
    options: ImportOptions = ImportOptions()
    import_id: str | None = None


STAGE_UPLOAD = Call("chat.domain.upload", UploadChunk, Ack)
IMPORT_FLIGHTS = Call("chat.domain.flights.import", FlightImport, ImportResult)


class Plan(Message):
    id: str
    name: str
    version: int
    airport_codes: list[str]
    notes: str | None
    flight_number: str | None
    distance_km: float
    saved_at: datetime
    origin: str = AIRCRAFT
    """Where it starts, which `airport_codes` leaves out."""
    aircraft: str | JsonObject | None = None
    """A name in the fleet, or figures."""
    depart_at: str | None = None
    alternates: list[str] = []
    """For its destination."""
    closed: list[str] = []
    """Those of its airports that are closed now."""


class PlanVersion(Plan):
    route: Route
    """As it was approved."""
    trip: Trip | None = None
    route_string: str = ""
    results: list[Result] = []
    """Its legs and its weather, for drawing."""
    weather_changes: list[Problem] = []
    """The verdicts of today's forecast that differ from those approved, which `trip` holds."""


class PlanHistory(Message):
    versions: list[PlanVersion]
    """The latest first."""
    before: int | None
    """Pass it as `before` for older versions."""
    link: str | None = None
    """The token of its read-only link, if it has one."""


class View(Message):
    position: Position
    data_revision: int
    plans: list[Plan]
    """The latest version of each, most recently saved first."""
    map: MapState


class PlanRef(Traced):
    user_id: str
    plan_id: str


class PlanVersions(PlanRef):
    before: int | None = None
    limit: int


LIST_PLAN_VERSIONS = Call("chat.domain.plans.versions", PlanVersions, PlanHistory)
DELETE_PLAN = Call("chat.domain.plans.delete", PlanRef, Ack)


class PlansQuery(Traced):
    user_id: str
    plans_revision: int
    before: int | None = None


class Plans(Message):
    plans: list[Plan]


class PlansPage(Plans):
    before: int | None


LIST_PLANS = Call("chat.domain.plans.list", PlansQuery, PlansPage)
