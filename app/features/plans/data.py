"""A user's saved plans. Each save or deletion makes the next `plans_revision` of that user."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, Select, select

from app.contracts.base import Message
from app.contracts.data import Plan
from app.features.plans import strings
from app.features.plans.tables import plan_versions
from app.kit import Dataset, Said, World
from app.kit.datasets import PLANS_REVISION
from app.kit.sql import visible

SUMMARY = select(
    plan_versions.c.plan_id.label("id"),
    *plan_versions.c["name", "version", "airport_codes", "notes", "flight_number", "distance_km", "saved_at", "added"],
)


class PlanHead(Message):
    """Which version is a plan's latest. A plan that is deleted and saved anew has another id."""

    plan_id: str
    version: int
    name: str


def name_key(name: str) -> str:
    return name.casefold()


def plans_at(user_id: str, revision: int) -> Select[*tuple[Any, ...]]:
    """The latest version of each plan, most recently saved first."""
    owned = SUMMARY.where(plan_versions.c.user_id == user_id, visible(plan_versions, revision))
    return owned.order_by(plan_versions.c.added.desc())


def plan_from_row(row: Row[Any]) -> Plan:
    return Plan.model_validate(row, from_attributes=True)


async def _load(world: World, key: str) -> PlanHead | None:
    latest = plans_at(world.user_id, world.snapshot.plans_revision).where(plan_versions.c.name_key == key)
    rows = await world.sql.run(latest)
    return PlanHead(plan_id=rows[0].id, version=rows[0].version, name=rows[0].name) if rows else None


def _changes(world: World, old: PlanHead | None, new: PlanHead | None) -> Iterator[Said]:
    if new:
        yield strings.SAVED_MEANWHILE(name=new.name, version=new.version, next=new.version + 1)
    elif old:
        yield strings.DELETED_MEANWHILE(name=old.name)


PLANS = Dataset(
    "plan",
    PlanHead,
    key=lambda head: name_key(head.name),
    per_user=True,
    title=strings.PLANS,
    load=_load,
    changes=_changes,
    shares_revision=PLANS_REVISION,
)
