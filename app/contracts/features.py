"""How the agent and the front door learn what the features offer, and call it. Nothing here names a feature."""

from typing import Literal

from app.contracts.base import Json, JsonObject, Message, Text, Traced
from app.contracts.errors import ErrorCode, Problem
from app.contracts.replies import ClientEvent, Step
from app.contracts.results import DirectCall, Result, Words
from app.contracts.snapshots import Proposal, Snapshot
from app.contracts.subjects import Call
from app.contracts.units import Units
from app.contracts.words import Language

EXTENSION_FAILED = ErrorCode("extension_failed", 500)

FUNCTION_TIMEOUT_S = 12
CALL_TIMEOUT_S = FUNCTION_TIMEOUT_S + 2
"""So that a slow function is reported as that, and not as a silent domain."""


class FunctionInfo(Message):
    name: str
    kind: Literal["read", "tool", "proposal"]
    summary: str
    """The docstring's first paragraph."""
    details: str
    """The rest of it, which only a strong model is told."""
    parameters: JsonObject
    """JSON Schema."""
    small: list[str] | None
    """The parameters that a small model is told of. None keeps the function from it."""
    live: bool = False
    """It asks another system, not the snapshot, so what it answered is kept with the step."""


class ExampleCall(Message):
    tool: str
    arguments: JsonObject
    result: Json
    """Cut to the fields that the answer uses, to save tokens."""


class Example(Message):
    """A dialogue for a small model, which answers in the language and the shape of what it has just read."""

    language: Language
    question: str
    calls: list[ExampleCall] = []
    answer: str | None = None
    """None after a proposal, which ends the turn."""
    place: int = 100
    """Examples of all features are sorted by it. The model leans towards what it read last."""
    dispensable: bool = False
    """Left out for a model with little room."""


class CommandInfo(Message):
    name: str
    usage: str
    summary: Words
    examples: list[Words]


class FeatureInfo(Message):
    name: str
    functions: list[FunctionInfo]
    purpose: str
    guidance: str
    examples: list[Example]
    on_demand: bool
    """A small model is told of it only when a message seems to need it."""


class Manifest(Message):
    tag: str
    """Changes whenever the rest does."""
    features: list[FeatureInfo]
    """In a fixed order, so that prompts keep their prefix."""
    commands: list[CommandInfo]


GET_MANIFEST = Call("chat.domain.manifest", Traced, Manifest)


class Commands(Message):
    commands: list[CommandInfo]


class Functions(Message):
    functions: list[FunctionInfo]


class BriefingQuery(Traced):
    snapshot: Snapshot
    text: Text
    small_model: bool
    earlier_text: Text = ""
    """The message before, for a follow-up that names no topic of its own."""


class Briefing(Message):
    """What the features tell the model about one message."""

    manifest_tag: str
    features: list[str]
    """Those that the prompt describes."""
    instructions: list[str]
    """For the system message. They change only when shared data does."""
    hints: list[str]
    """About words in the message."""
    circumstances: list[str]
    """About the person and the moment."""
    topic_instructions: list[str] = []
    """For a small model, the `instructions` of the one feature that it is told of on demand."""
    units: Units = "km"


GET_BRIEFING = Call("chat.domain.briefing", BriefingQuery, Briefing)


class ToolUse(Traced):
    snapshot: Snapshot
    tool: str
    arguments: JsonObject


class ToolOutput(Message):
    value: Json
    events: list[ClientEvent] = []
    results: list[Result] = []
    proposal: Proposal | None = None
    """Stored, but nobody can decide on it until SYNC_PROPOSALS names it."""


USE_TOOL = Call("chat.domain.tool", ToolUse, ToolOutput)


class CommandUse(Traced):
    snapshot: Snapshot
    text: Text
    call: DirectCall | None = None
    """Run in place of the text."""


class CommandStep(Message):
    step: Step
    output: ToolOutput


class CommandOutput(Message):
    text: Words
    steps: list[CommandStep]
    problems: list[Problem] = []
    """Why it failed, after these steps."""


RUN_COMMAND = Call("chat.domain.command", CommandUse, CommandOutput)


class Moment(Traced):
    """A point in a turn at which a model may have strayed."""

    when: Literal["before_call", "after_failure", "before_answer", "undefined_name"]
    question: Text = ""
    chat: Text = ""
    """The end of what was said and returned in this chat."""
    arguments: JsonObject = {}
    problem: Problem | None = None
    text: Text = ""
    """The code that is about to run, the name that it left undefined, or the answer."""


class Reminder(Message):
    text: str = ""
    """Empty if there is nothing to say."""
    text_only: bool = False
    """The next step should be words, not a call."""


GET_REMINDER = Call("chat.domain.reminder", Moment, Reminder)


class ReadBody(Message):
    function: Text
    arguments: JsonObject = {}


class Upload(Message):
    """A file that the front door has staged. It can be taken once."""

    upload_id: str
    chunks: int
    file_name: Text
