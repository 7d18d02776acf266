"""The one table that holds the records of every dataset that has no table of its own."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache
from sqlalchemy import ARRAY, Row, Text, any_, bindparam, literal, select, text

from app.contracts.errors import CONFLICT, Refusal
from app.kit.datasets import Dataset, RecordT
from app.kit.sql import retire, visible
from app.kit.world import World
from app.modules.domain.pruning import NO_LONGER_KEPT, is_older
from app.modules.domain.tables import records

T = TypeVar("T")

_ROWS_ON_THE_LOOP = 200
_BATCH_ROWS = 500

_OF_DATASET = (records.c.dataset == bindparam("name")) & (records.c.owner == bindparam("user"))
_ALL = select(records.c.key, records.c.value).where(_OF_DATASET, visible(records, bindparam("revision")))
_ONE = _ALL.where(records.c.key == bindparam("key"))
_INCOMING = "unnest(CAST(:keys AS text[]), CAST(:values AS text[])) AS incoming(key, value)"
_SAME_KEY = "dataset = :name AND owner = :user AND records.key = incoming.key"
_CHANGED = f"{_SAME_KEY} AND removed IS NULL AND records.value <> incoming.value"
# One write may put a key again.
_DROP_OWN = text(f"DELETE FROM records USING {_INCOMING} WHERE {_SAME_KEY} AND added = :revision")
_RETIRE_CHANGED = text(f"UPDATE records SET removed = :revision, removed_at = now() FROM {_INCOMING} WHERE {_CHANGED}")
_ADD_MISSING = text(f"""
    INSERT INTO records (dataset, owner, key, value, added) SELECT :name, :user, key, value, :revision FROM {_INCOMING}
    ON CONFLICT (dataset, owner, key) WHERE removed IS NULL DO NOTHING RETURNING key""")


def owner_of(dataset: Dataset[Any], user_id: str) -> str:
    return user_id if dataset.per_user else ""


class Records:
    """A committed revision never changes, so nothing cached here can go stale."""

    def __init__(self) -> None:
        self._single: LRUCache[tuple[object, ...], Any] = LRUCache(2000)
        # By dataset and owner: only the revision read last, since a dataset can be large.
        self._whole: LRUCache[tuple[str, str], tuple[int, Mapping[str, Any]]] = LRUCache(64)
        self._services: dict[object, object] = {}

    async def get(self, world: World, dataset: Dataset[RecordT], key: str) -> RecordT | None:
        place = _place(world, dataset)
        if (whole := self._held(dataset, place)) is not None:
            return whole.get(key)
        if (cached := (*place.values(), key)) not in self._single:
            found = _parsed(dataset, await world.sql.run(_ONE, place | {"key": key}))
            self._single[cached] = found.get(key)
        return cast("RecordT | None", self._single[cached])

    async def all(self, world: World, dataset: Dataset[RecordT]) -> Mapping[str, RecordT]:
        if dataset.load:
            raise TypeError(f"{dataset.name} has a table of its own. Query that.")
        place = _place(world, dataset)
        if (whole := self._held(dataset, place)) is None:
            rows = await world.sql.run(_ALL.order_by(records.c.key), place)
            few = len(rows) <= _ROWS_ON_THE_LOOP
            whole = _parsed(dataset, rows) if few else await asyncio.to_thread(_parsed, dataset, rows)
            self._whole[dataset.name, place["user"]] = place["revision"], whole
        return whole

    def service(self, make: Callable[[], T]) -> T:
        if make not in self._services:
            self._services[make] = make()
        return cast("T", self._services[make])

    def _held(self, dataset: Dataset[RecordT], place: dict[str, Any]) -> Mapping[str, RecordT] | None:
        if place["revision"] == 0:
            return {dataset.key(record): record for record in sorted(dataset.initial, key=dataset.key)}
        revision, whole = self._whole.get((dataset.name, place["user"]), (0, {}))
        return whole if revision == place["revision"] else None


@dataclass(frozen=True)
class RecordWrite(Generic[RecordT]):
    dataset: Dataset[RecordT]
    world: World

    @property
    def revision(self) -> int:
        return self.world.revision(self.dataset) + 1

    async def begin(self) -> None:
        if self.revision == 1:
            await self._put(self.dataset.initial, revision=0)

    async def put(self, *records: RecordT) -> int:
        return await self._put(records, self.revision)

    async def delete(self, *keys: str) -> int:
        gone = retire(records, self.revision).where(_OF_DATASET, records.c.key == _any_of(keys))
        return len(await self.world.sql.run(gone.returning(records.c.key), self._place()))

    async def changed_since(self, revision: int, keys: Iterable[str]) -> bool:
        later = (records.c.added > revision) | (records.c.removed > revision)
        changed = select(records.c.key).where(_OF_DATASET, records.c.key == _any_of(keys), later)
        return bool(await self.world.sql.run(changed.limit(1), self._place()))

    async def _put(self, given: Sequence[RecordT], revision: int) -> int:
        by_key, stored = list({self.dataset.key(record): record for record in given}.items()), 0
        for start in range(0, len(by_key), _BATCH_ROWS):
            batch = by_key[start : start + _BATCH_ROWS]
            values = self._place() | {
                "revision": revision,
                "keys": [key for key, _ in batch],
                "values": [record.model_dump_json() for _, record in batch],
            }
            await self.world.sql.run(_DROP_OWN, values)
            await self.world.sql.run(_RETIRE_CHANGED, values)
            stored += len(await self.world.sql.run(_ADD_MISSING, values))
        return stored

    def _place(self) -> dict[str, Any]:
        return {"name": self.dataset.name, "user": owner_of(self.dataset, self.world.user_id)}


def _any_of(keys: Iterable[str]) -> Any:
    return any_(literal(list(keys), ARRAY(Text)))


def _place(world: World, dataset: Dataset[Any]) -> dict[str, Any]:
    if dataset.keep and is_older(world.snapshot, dataset.keep):
        raise Refusal(CONFLICT, NO_LONGER_KEPT())
    return {"name": dataset.name, "user": owner_of(dataset, world.user_id), "revision": world.revision(dataset)}


def _parsed(dataset: Dataset[RecordT], rows: Sequence[Row[Any]]) -> dict[str, RecordT]:
    return {row.key: dataset.record.model_validate_json(row.value) for row in rows}
