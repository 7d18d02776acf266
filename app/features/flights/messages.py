from typing import Literal

from app.contracts.base import Message, Text, Traced
from app.contracts.data import Authored, FlightRef, Written
from app.contracts.errors import ErrorCode
from app.contracts.subjects import Call
from app.contracts.words import Language

IMPORT_CANCELLED = ErrorCode("import_cancelled", 409)

Stage = Literal["waiting", "reading", "comparing", "writing", "done", "failed", "cancelled"]


class FlightsDeletion(Authored):
    ids: list[Text] = []
    text: Text = ""
    departed: bool | None = None
    everything: bool = False


class Deleted(Written):
    deleted: int


class ImportRef(Traced):
    import_id: str


class ImportProgress(Message):
    stage: Stage
    done: int = 0
    total: int | None = None
    """Unknown while a workbook is being read."""
    data_revision: int | None = None
    """Of an import that has been written, and that can now only be undone."""


class CalendarQuery(FlightRef):
    departure_at: Text | None = None
    """Names one departure, for a caller that has no `id`."""
    language: Language = "en"


class CalendarFile(Message):
    name: str
    content: str


DELETE_FLIGHTS = Call("chat.domain.flights.delete_many", FlightsDeletion, Deleted)
GET_IMPORT = Call("chat.domain.flights.import_progress", ImportRef, ImportProgress)
CANCEL_IMPORT = Call("chat.domain.flights.cancel_import", ImportRef, ImportProgress)
GET_CALENDAR = Call("chat.domain.flights.calendar", CalendarQuery, CalendarFile)
