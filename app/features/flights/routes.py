"""The shared flight table."""

from litestar import delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody, MultipartBody

from app.contracts.data import (
    DELETE_FLIGHT,
    GET_FLIGHT,
    IMPORT_FLIGHTS,
    LIST_FLIGHTS,
    PUT_FLIGHT,
    WRITE_TIMEOUT_S,
    FlightBody,
    FlightChange,
    FlightImport,
    FlightRef,
    Flights,
    FlightSearch,
    ImportResult,
    StoredFlight,
    Written,
)
from app.kit.web import ADMIN, MAX_UPLOAD_BODY_BYTES, USER, Caller, FileForm, Limit, Offset, SearchText, stage


@get("/core/domain/flights", opt=USER)
async def list_flights(caller: Caller, q: SearchText = "", offset: Offset = 0, limit: Limit = 200) -> Flights:
    """`q` is part of a flight number, or an airport."""
    return await caller.bus.call(LIST_FLIGHTS, FlightSearch(text=q, offset=offset, limit=limit))


@get("/core/domain/flights/{number:str}", opt=USER)
async def get_flight(caller: Caller, number: FromPath[str]) -> StoredFlight:
    return await caller.bus.call(GET_FLIGHT, FlightRef(flight_number=number))


@put("/core/domain/flights/{number:str}", opt=ADMIN)
async def put_flight(caller: Caller, number: FromPath[str], data: JSONBody[FlightBody]) -> StoredFlight:
    """Adds or replaces a flight. Minutes become a clock time, so they count down."""
    return await caller.bus.call(PUT_FLIGHT, FlightChange(flight_number=number, flight=data), timeout=WRITE_TIMEOUT_S)


@delete("/core/domain/flights/{number:str}", opt=ADMIN, status_code=200)
async def delete_flight(caller: Caller, number: FromPath[str]) -> Written:
    return await caller.bus.call(DELETE_FLIGHT, FlightRef(flight_number=number), timeout=WRITE_TIMEOUT_S)


@post("/core/domain/flights/import", opt=ADMIN, status_code=200, request_max_body_size=MAX_UPLOAD_BODY_BYTES)
async def import_flights(
    caller: Caller, data: MultipartBody[FileForm], dry_run: FromQuery[bool] = False
) -> ImportResult:
    """Adds or replaces the flights of a CSV, TSV or XLSX file: all rows or none. A dry run only reports."""
    staged = FlightImport(**dict(await stage(caller, data.file)), dry_run=dry_run)
    return await caller.bus.call(IMPORT_FLIGHTS, staged, timeout=WRITE_TIMEOUT_S)


ROUTES = [list_flights, get_flight, put_flight, delete_flight, import_flights]
