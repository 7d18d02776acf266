"""The caller's saved plans. Only an approval writes one, so there is no route for that here."""

from typing import Annotated, Any
from urllib.parse import quote
from uuid import UUID

from litestar import Response, delete, get
from litestar.params import FromPath, QueryParameter

from app.aviation.exports import export_plan
from app.contracts.base import Ack
from app.contracts.data import (
    DELETE_PLAN,
    LIST_PLAN_VERSIONS,
    LIST_PLANS,
    ExportFormat,
    Plan,
    PlanHistory,
    PlanRef,
    Plans,
    PlansQuery,
    PlanVersions,
)
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.snapshots import TAKE_SNAPSHOT, ChatRef, Snapshot
from app.platform.bus import Bus
from app.platform.web.access import USER, Caller

VERSIONS_PER_PAGE = 20

Version = Annotated[int | None, QueryParameter(ge=1, le=2**31 - 2)]


async def all_plans(bus: Bus, snapshot: Snapshot) -> list[Plan]:
    plans: list[Plan] = []
    before = None
    while True:
        query = PlansQuery(user_id=snapshot.user_id, plans_revision=snapshot.plans_revision, before=before)
        page = await bus.call(LIST_PLANS, query)
        plans += page.plans
        if (before := page.before) is None:
            return plans


@get("/plans", opt=USER)
async def list_plans(caller: Caller) -> Plans:
    """The latest version of each of the caller's plans, most recently saved first."""
    snapshot = await caller.bus.call(TAKE_SNAPSHOT, ChatRef(user_id=caller.user.id))
    return Plans(plans=await all_plans(caller.bus, snapshot))


@get("/plans/{plan_id:uuid}", opt=USER)
async def list_plan_versions(caller: Caller, plan_id: FromPath[UUID], before: Version = None) -> PlanHistory:
    """A plan's versions, each with the route that was approved."""
    query = PlanVersions(user_id=caller.user.id, plan_id=str(plan_id), before=before, limit=VERSIONS_PER_PAGE)
    return await caller.bus.call(LIST_PLAN_VERSIONS, query)


@delete("/plans/{plan_id:uuid}", opt=USER, status_code=200)
async def delete_plan(caller: Caller, plan_id: FromPath[UUID]) -> Ack:
    """Deletes a plan with all its versions."""
    return await caller.bus.call(DELETE_PLAN, PlanRef(user_id=caller.user.id, plan_id=str(plan_id)))


@get("/plans/{plan_id:uuid}/export", opt=USER, media_type="*/*")
async def download_plan(
    caller: Caller,
    plan_id: FromPath[UUID],
    file_format: Annotated[ExportFormat, QueryParameter(name="format")] = "geojson",
    version: Version = None,
) -> Response[Any]:
    """The plan as a file: its latest version unless `version` is given."""
    before = version + 1 if version else None
    query = PlanVersions(user_id=caller.user.id, plan_id=str(plan_id), before=before, limit=1)
    plan = (await caller.bus.call(LIST_PLAN_VERSIONS, query)).versions[0]
    if version and plan.version != version:
        raise Refusal(NOT_FOUND, f"This plan has no version {version}. Its latest is {plan.version}.")
    file = export_plan(file_format, name=plan.name, notes=plan.notes, route=plan.route)
    disposition = f"attachment; filename=\"plan.{file_format}\"; filename*=UTF-8''{quote(file.file_name, safe='')}"
    return Response(file.content, media_type=file.media_type, headers={"Content-Disposition": disposition})


ROUTES = [list_plans, list_plan_versions, delete_plan, download_plan]
