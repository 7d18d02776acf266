"""What a feature's bus handlers and jobs are given. Unlike a read or a tool, they may write."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from datetime import timedelta
from typing import Protocol, TypeVar

from app.contracts.features import ToolOutput, ToolUse, Upload
from app.contracts.snapshots import Snapshot
from app.kit.datasets import Dataset, RecordT
from app.kit.sql import Sql
from app.kit.world import World
from app.settings import Settings

T = TypeVar("T")


class Write(Protocol[RecordT]):  # type: ignore[misc]  # invariant, as a dataset is
    """One transaction that makes a dataset's next revision. Writers take turns."""

    @property
    def world(self) -> World:
        """The present, without this write. Its `sql` is the transaction."""

    @property
    def revision(self) -> int:
        """The one being written."""

    async def put(self, *records: RecordT) -> int:
        """Adds or replaces. Only records that differ are stored; gives their number."""

    async def delete(self, *keys: str) -> int:
        """Gives the number deleted."""

    async def changed_since(self, revision: int, keys: Iterable[str]) -> bool:
        """Whether somebody has written or deleted any of them after `revision`."""


class Host(Protocol):
    @property
    def sql(self) -> Sql: ...

    @property
    def keep(self) -> timedelta:
        """How long a snapshot stays readable. Rows replaced before that can be deleted."""

    @property
    def settings(self) -> Settings: ...

    async def world(self, user_id: str = "", session_id: str = "") -> World:
        """The present."""

    async def at(self, snapshot: Snapshot) -> World: ...

    def write(self, dataset: Dataset[RecordT], user_id: str = "") -> AbstractAsyncContextManager[Write[RecordT]]:
        """Open pages are told when it commits. Never wait for a network or a person inside it."""

    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        """For tables that no snapshot reads."""

    def service(self, make: Callable[[], T]) -> T:
        """The same instance as `World.service` gives."""

    async def take_upload(self, upload: Upload) -> bytes: ...

    async def use_tool(self, use: ToolUse) -> ToolOutput:
        """As the model would."""
