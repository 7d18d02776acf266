"""The shared flight table."""

from dataclasses import dataclass

from litestar import delete, get, post, put
from litestar.datastructures import UploadFile
from litestar.params import FromPath, FromQuery, JSONBody, MultipartBody

from app.contracts.base import new_id
from app.contracts.data import (
    DELETE_FLIGHT,
    GET_FLIGHT,
    IMPORT_FLIGHTS,
    LIST_FLIGHTS,
    MAX_IMPORT_BYTES,
    PUT_FLIGHT,
    STAGE_UPLOAD,
    WRITE_TIMEOUT_S,
    FlightBody,
    FlightChange,
    FlightImport,
    FlightRef,
    Flights,
    FlightSearch,
    ImportResult,
    StoredFlight,
    UploadChunk,
    Written,
)
from app.modules.core.data.parameters import Limit, Offset, SearchText
from app.platform.web.access import ADMIN, USER, Caller

# Base64 makes a chunk a third larger, and a message holds 1 MiB.
CHUNK_BYTES = 512 * 1024
MULTIPART_ALLOWANCE_BYTES = 64 * 1024


@dataclass
class FlightFile:
    file: UploadFile


@get("/flights", opt=USER)
async def list_flights(caller: Caller, q: SearchText = "", offset: Offset = 0, limit: Limit = 200) -> Flights:
    """`q` is part of a flight number, or an airport."""
    return await caller.bus.call(LIST_FLIGHTS, FlightSearch(text=q, offset=offset, limit=limit))


@get("/flights/{number:str}", opt=USER)
async def get_flight(caller: Caller, number: FromPath[str]) -> StoredFlight:
    return await caller.bus.call(GET_FLIGHT, FlightRef(flight_number=number))


@put("/flights/{number:str}", opt=ADMIN)
async def put_flight(caller: Caller, number: FromPath[str], data: JSONBody[FlightBody]) -> StoredFlight:
    """Adds or replaces a flight. Minutes become a clock time, so they count down."""
    return await caller.bus.call(PUT_FLIGHT, FlightChange(flight_number=number, flight=data), timeout=WRITE_TIMEOUT_S)


@delete("/flights/{number:str}", opt=ADMIN, status_code=200)
async def delete_flight(caller: Caller, number: FromPath[str]) -> Written:
    return await caller.bus.call(DELETE_FLIGHT, FlightRef(flight_number=number), timeout=WRITE_TIMEOUT_S)


@post("/flights/import", opt=ADMIN, status_code=200, request_max_body_size=MAX_IMPORT_BYTES + MULTIPART_ALLOWANCE_BYTES)
async def import_flights(
    caller: Caller, data: MultipartBody[FlightFile], dry_run: FromQuery[bool] = False
) -> ImportResult:
    """Adds or replaces the flights of a CSV, TSV or XLSX file: all rows or none. A dry run only reports."""
    upload_id = new_id()
    chunks = 0
    while content := await data.file.read(CHUNK_BYTES):
        await caller.bus.call(STAGE_UPLOAD, UploadChunk(upload_id=upload_id, index=chunks, content=content))
        chunks += 1
    staged = FlightImport(upload_id=upload_id, chunks=chunks, file_name=data.file.filename, dry_run=dry_run)
    return await caller.bus.call(IMPORT_FLIGHTS, staged, timeout=WRITE_TIMEOUT_S)


ROUTES = [list_flights, get_flight, put_flight, delete_flight, import_flights]
