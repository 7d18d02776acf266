"""Listing and deleting saved plans."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TypeVar

from sqlalchemy import ColumnElement, func

from app.contracts.base import Ack
from app.contracts.data import Plan, PlanHistory, PlanRef, PlansPage, PlansQuery, PlanVersion, PlanVersions
from app.features.plans import strings
from app.features.plans.data import PLANS, SUMMARY, plan_from_row, plans_at
from app.features.plans.tables import plan_versions
from app.kit import NOT_FOUND, Host, Refusal

PlanT = TypeVar("PlanT", bound=Plan)

PAGE_ROWS = 500
PAGE_BYTES = 768 * 1024


async def page(host: Host, query: PlansQuery) -> PlansPage:
    plans = plans_at(query.user_id, query.plans_revision).limit(PAGE_ROWS + 1)
    if query.before is not None:
        plans = plans.where(plan_versions.c.added < query.before)
    rows = await host.sql.run(plans)
    page = _fill_page(map(plan_from_row, rows[:PAGE_ROWS]))
    return PlansPage(plans=page, before=rows[len(page) - 1].added if len(page) < len(rows) else None)


async def history(host: Host, query: PlanVersions) -> PlanHistory:
    versions = SUMMARY.add_columns(plan_versions.c.route).where(*_undeleted(query))
    if query.before is not None:
        versions = versions.where(plan_versions.c.version < query.before)
    rows = await host.sql.run(versions.order_by(plan_versions.c.version.desc()).limit(query.limit))
    if not rows:
        raise Refusal(NOT_FOUND, strings.NO_SUCH_PLAN())
    page = _fill_page(PlanVersion.model_validate(row, from_attributes=True) for row in rows)
    oldest = page[-1].version
    return PlanHistory(versions=page, before=oldest if oldest > 1 else None)


async def delete(host: Host, plan: PlanRef) -> Ack:
    async with host.write(PLANS, plan.user_id) as write:
        deleted = await write.world.sql.run(
            plan_versions.update()
            .where(*_undeleted(plan))
            .values(removed=func.coalesce(plan_versions.c.removed, write.revision), deleted_at=func.now())
            .returning(plan_versions.c.version)
        )
        if not deleted:
            raise Refusal(NOT_FOUND, strings.NO_SUCH_PLAN())
    return Ack()


async def prune(host: Host) -> None:
    await host.sql.run(plan_versions.delete().where(plan_versions.c.deleted_at < datetime.now(UTC) - host.keep))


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
