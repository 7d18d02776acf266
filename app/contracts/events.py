"""What a page hears on `/ws`. Events are signals: nothing is replayed, and a gap is filled over HTTP."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field, SerializeAsAny

from app.contracts.base import JsonObject, Message, Text, Traced, new_id
from app.contracts.errors import Problem
from app.contracts.geo import Position
from app.contracts.replies import AgentInboundResponse, Command, Step
from app.contracts.results import Result
from app.contracts.subjects import Call, Topic


class Fragment(Message):
    """`sequence` counts from 1 through a whole attempt. A higher attempt or generation replaces the draft."""

    session_id: str
    request_id: str
    attempt_id: str
    generation_id: str
    attempt_index: int
    generation_index: int
    sequence: int
    state: Literal["generating"] = "generating"
    deadline_ms: int
    delta: str


class CommandTrace(Message):
    session_id: str
    request_id: str
    attempt_id: str
    generation_id: str
    attempt_index: int = 0


class ClientCommand(Message):
    command: Command | str
    trace: CommandTrace
    artifacts: JsonObject
    """`{all: ["ui"], last: "ui", payload: {ui: {data: the command's payload}}}`"""


class ToolStep(Message):
    session_id: str
    request_id: str
    attempt_index: int
    index: int
    state: Literal["started", "finished"]
    step: Step
    results: list[Result] = []


class PositionMoved(Message):
    session_id: str
    position: Position


class DataChanged(Message):
    data_revision: int


class DatasetChanged(Message):
    dataset: str
    revision: int


class Changed(Message):
    """Tells the page to fetch a list again."""


class CodeChoice(Message):
    code: str
    name: str | None = None
    """An airport's; a flight has none."""
    name_ru: str | None = None
    text: Text
    """What replaces the words from `start` to `end` if this code was meant."""


class HeardCode(Message):
    """A place in a transcript where a code was said, or may have been. Offsets count Unicode code points."""

    start: int
    end: int
    code: str | None
    """None where the words were left as heard."""
    name: str | None = None
    name_ru: str | None = None
    choices: list[CodeChoice] = []
    """Up to three others that sound like it, the likeliest first."""


class Transcript(Message):
    version: Literal[1] = 1
    result_type: Literal["partial", "final", "rejected", "error"]
    session_id: str
    stream_id: str
    phrase_id: str
    revision: int
    text: Text
    codes: list[HeardCode] = Field(default=[], exclude_if=lambda value: not value)
    """Of a `final`."""
    request_id: str | None = Field(default=None, exclude_if=lambda value: not value)
    """Of the request that a `final` becomes."""
    unsent: Literal["asked", "playback"] | None = Field(default=None, exclude_if=lambda value: not value)
    """Why a `final` becomes none: the stream has `send: false`, or an answer was being read aloud."""
    problem: Problem | None = Field(default=None, exclude_if=lambda value: not value)
    """Of an `error`, whose `text` is this in English."""


Kind = Literal[
    "response_fragment",  # Fragment
    "client",  # ClientCommand
    "request_status",  # AgentInboundResponse, whenever its status or card changes
    "tool_step",  # ToolStep
    "position",  # PositionMoved
    "data",  # DataChanged
    "dataset",  # DatasetChanged, for any dataset but airports, flights and plans
    "plans",  # Changed
    "chats",  # Changed
    "transcript",  # Transcript
]


class Event(Message):
    time: datetime = Field(default_factory=lambda: datetime.now(UTC))
    service: str = "src_agent"
    type: Literal["command"] = "command"
    kind: Kind
    name: str = ""
    uid: str = Field(default_factory=new_id)
    data: SerializeAsAny[Message]


USER_EVENTS = Topic("nats.events.*", Event)
"""By user id."""

SHARED_EVENTS = Topic("chat.events.shared", Event)
"""For everybody. The front door repeats each on every open socket's own subject."""


class Utterance(Traced):
    """A final transcript. `request_id` is derived from the phrase, so a repeat starts nothing new."""

    user_id: str
    text: Text


SUBMIT_UTTERANCE = Call("chat.core.utterance", Utterance, AgentInboundResponse)
"""Takes the same path as a typed message, and answers once it is stored."""
