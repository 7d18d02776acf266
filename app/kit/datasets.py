"""Versioned data: a snapshot reads it as it stood, and an approval notices when it has changed."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel

from app.contracts.errors import Refusal
from app.contracts.preferences import Preferences
from app.contracts.words import Said

if TYPE_CHECKING:
    from app.kit.world import World

RecordT = TypeVar("RecordT", bound=BaseModel)

DATA_REVISION = "data"
PLANS_REVISION = "plans"


@dataclass(frozen=True, eq=False)
class Dataset(Generic[RecordT]):
    name: str
    record: type[RecordT]
    """Stored as JSON, so a field that is added later needs a default."""
    key: Callable[[RecordT], str]
    _: KW_ONLY
    per_user: bool = False
    """Each person has their own records, and can read no other's."""
    title: Said | None = None
    """What a person calls it."""
    changes: Callable[["World", RecordT | None, RecordT | None], Iterable[Said]] | None = None
    """Words for a stale card, given the record before and after. Without them the card names the record's key."""
    gone: Callable[[str], Refusal] | None = None
    """Fails a proposal whose record has been deleted. Without it, the proposal is prepared again."""
    compared: bool = True
    """False for data that changes all the time: only a `World.verdict` then makes a card stale."""
    initial: Sequence[RecordT] = ()
    """What it holds until it is first written."""
    keep: timedelta | None = None
    """How long replaced records stay readable, if that should be less than CHAT_AGENT_KEEP_DAYS."""

    load: Callable[["World", str], Awaitable[RecordT | None]] | None = None
    """Reads one record from a table of the feature's own, in place of the shared one."""
    shares_revision: str | None = None
    """For datasets that are written under one revision."""
    unrelated: Said | None = None
    """If given, any write under that revision makes a card stale, with these words when its records are unchanged."""

    @property
    def revision_name(self) -> str:
        return self.shares_revision or self.name


PREFERENCES = Dataset(
    "preferences", Preferences, key=lambda _: "", per_user=True, title=Said("Your preferences", "Ваши настройки")
)
