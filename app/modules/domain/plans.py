"""A user's saved plans. Each save or deletion makes the next `plans_revision` of that user."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Row, Select, func, select
from sqlalchemy.dialects.postgresql import insert

from app.contracts.base import Ack, Message, new_id
from app.contracts.data import Plan, PlanHistory, PlanRef, PlansPage, PlansQuery, PlanVersion, PlanVersions
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.events import Changed
from app.contracts.snapshots import Card
from app.modules.domain.sql import Sql, Transaction, transaction
from app.modules.domain.tables import plan_owners, plan_versions, visible
from app.platform.runtime import Runtime

PlanT = TypeVar("PlanT", bound=Plan)

PAGE_ROWS = 500
PAGE_BYTES = 768 * 1024

_NO_SUCH_PLAN = "You have no such plan. It may have been deleted."
_SUMMARY = select(
    plan_versions.c.plan_id.label("id"),
    *plan_versions.c["name", "version", "airport_codes", "notes", "flight_number", "distance_km", "saved_at", "added"],
)


class PlanHead(Message):
    """Which version is a plan's latest. A plan that is deleted and saved anew has another id."""

    plan_id: str
    version: int


def name_key(name: str) -> str:
    return name.casefold()


def plans_at(user_id: str, revision: int) -> Select[*tuple[Any, ...]]:
    """The latest version of each plan, most recently saved first."""
    owned = _SUMMARY.where(plan_versions.c.user_id == user_id, visible(plan_versions, revision))
    return owned.order_by(plan_versions.c.added.desc())


def plan_from_row(row: Row[Any]) -> Plan:
    return Plan.model_validate(row, from_attributes=True)


async def find_head(sql: Sql, user_id: str, revision: int, name: str) -> PlanHead | None:
    rows = await sql.run(plans_at(user_id, revision).where(plan_versions.c.name_key == name_key(name)))
    return PlanHead(plan_id=rows[0].id, version=rows[0].version) if rows else None


async def lock_plans(sql: Transaction, user_id: str) -> None:
    await _advance(sql, user_id, by=0)


async def save_version(sql: Transaction, user_id: str, card: Card, head: PlanHead | None) -> None:
    """The caller holds `lock_plans`, under which it read `head`."""
    revision = await _advance(sql, user_id, by=1)
    if head:
        latest = (plan_versions.c.plan_id == head.plan_id) & (plan_versions.c.version == head.version)
        await sql.run(plan_versions.update().where(latest).values(removed=revision))
    await sql.run(
        plan_versions.insert().values(
            user_id=user_id,
            plan_id=head.plan_id if head else new_id(),
            version=card.plan_version,
            name=card.name,
            name_key=name_key(card.name),
            airport_codes=card.airport_codes,
            notes=card.notes,
            flight_number=card.flight_number,
            distance_km=card.route.distance_km,
            route=card.route,
            proposal_id=card.proposal_id,
            added=revision,
        )
    )


async def _advance(sql: Transaction, user_id: str, *, by: int) -> int:
    owner = insert(plan_owners).values(user_id=user_id, revision=by)
    advanced = owner.on_conflict_do_update(index_elements=["user_id"], set_={"revision": plan_owners.c.revision + by})
    return int((await sql.run(advanced.returning(plan_owners.c.revision)))[0].revision)


@dataclass(frozen=True)
class PlanShelf:
    runtime: Runtime

    async def page(self, query: PlansQuery) -> PlansPage:
        plans = plans_at(query.user_id, query.plans_revision).limit(PAGE_ROWS + 1)
        if query.before is not None:
            plans = plans.where(plan_versions.c.added < query.before)
        rows = await self.runtime.database.run(plans)
        page = _fill_page(map(plan_from_row, rows[:PAGE_ROWS]))
        return PlansPage(plans=page, before=rows[len(page) - 1].added if len(page) < len(rows) else None)

    async def history(self, query: PlanVersions) -> PlanHistory:
        versions = _SUMMARY.add_columns(plan_versions.c.route).where(*_undeleted(query))
        if query.before is not None:
            versions = versions.where(plan_versions.c.version < query.before)
        rows = await self.runtime.database.run(versions.order_by(plan_versions.c.version.desc()).limit(query.limit))
        if not rows:
            raise Refusal(NOT_FOUND, _NO_SUCH_PLAN)
        page = _fill_page(PlanVersion.model_validate(row, from_attributes=True) for row in rows)
        oldest = page[-1].version
        return PlanHistory(versions=page, before=oldest if oldest > 1 else None)

    async def delete(self, plan: PlanRef) -> Ack:
        async with transaction(self.runtime.database) as sql:
            revision = await _advance(sql, plan.user_id, by=1)
            deleted = await sql.run(
                plan_versions.update()
                .where(*_undeleted(plan))
                .values(removed=func.coalesce(plan_versions.c.removed, revision), deleted_at=func.now())
                .returning(plan_versions.c.version)
            )
            if not deleted:
                raise Refusal(NOT_FOUND, _NO_SUCH_PLAN)
        await self.runtime.notify(plan.user_id, "plans", Changed())
        return Ack()


def _undeleted(plan: PlanRef) -> list[ColumnElement[bool]]:
    columns = plan_versions.c
    return [columns.plan_id == plan.plan_id, columns.user_id == plan.user_id, columns.deleted_at.is_(None)]


def _fill_page(plans: Iterable[PlanT]) -> list[PlanT]:
    """As many as one message holds: notes and routes vary too much in size for a fixed count."""
    page: list[PlanT] = []
    size = 0
    for plan in plans:
        size += len(plan.model_dump_json().encode())
        if page and size > PAGE_BYTES:
            break
        page.append(plan)
    return page
