import unicodedata

from app.contracts.base import new_id
from app.contracts.features import ToolUse
from app.contracts.snapshots import Card, PlanCheck, PlanDraft, ProposalCard
from app.features.flights.data import get_flight
from app.features.plans import strings
from app.features.plans.data import PLANS, PlanHead, name_key
from app.features.plans.tables import plan_versions
from app.features.routes import results as route_results
from app.features.routes.reads import preview_of
from app.features.routes.routing import route_through
from app.kit import BAD_REQUEST, Host, Prepared, Refusal, World, Write, fact

MAX_NAME_CHARS = 120
MAX_NOTES_CHARS = 4000


async def plan_save(world: World, draft: PlanDraft) -> Prepared[PlanDraft]:
    """Propose a plan for the user to approve. Ends your turn.

    Saving under a name that is taken makes that plan's next version.
    """
    name = " ".join(unicodedata.normalize("NFC", draft.name).split())
    notes = (draft.notes or "").strip() or None
    if not 1 <= len(name) <= MAX_NAME_CHARS:
        raise Refusal(BAD_REQUEST, strings.NAME_LENGTH(most=MAX_NAME_CHARS))
    if notes and len(notes) > MAX_NOTES_CHARS:
        raise Refusal(BAD_REQUEST, strings.NOTES_LENGTH(most=MAX_NOTES_CHARS))
    route = await route_through(world, draft.airport_codes)
    spelling = (draft.flight_number or "").strip()
    number = (await get_flight(world, spelling)).flight_number if spelling else None
    head = await world.get(PLANS, name_key(name))
    version = head.version + 1 if head else 1
    plan = PlanDraft(name=name, airport_codes=[stop.code for stop in route.airports], notes=notes, flight_number=number)
    shown = await route_results.route(world, preview_of(route))
    given = ((strings.FLIGHT, number), (strings.NOTES, notes), (strings.VERSION, version))
    facts = [*shown.facts, *(fact(label, value) for label, value in given if value)]
    return Prepared(
        plan,
        title=name,
        results=[shown.model_copy(update={"facts": facts})],
        fields=plan.model_dump() | {"route": route, "plan_version": version, "screen": "plans", "item": name},
        told={"version": version},
    )


async def save(write: Write[PlanHead], plan: PlanDraft, approved: ProposalCard) -> None:
    card, sql = Card.model_validate(approved.model_dump()), write.world.sql
    if head := await write.world.get(PLANS, name_key(plan.name)):
        latest = (plan_versions.c.plan_id == head.plan_id) & (plan_versions.c.version == head.version)
        await sql.run(plan_versions.update().where(latest).values(removed=write.revision))
    await sql.run(
        plan_versions.insert().values(
            **plan.model_dump(),
            user_id=write.world.user_id,
            plan_id=head.plan_id if head else new_id(),
            version=card.plan_version,
            name_key=name_key(plan.name),
            distance_km=card.route.distance_km,
            route=card.route,
            proposal_id=card.proposal_id,
            added=write.revision,
        )
    )


async def serve_card(host: Host, check: PlanCheck) -> Card:
    use = ToolUse(
        request_id=check.request_id, snapshot=check.snapshot, tool=plan_save.__name__, arguments=dict(check.plan)
    )
    proposal = (await host.use_tool(use)).proposal
    assert proposal
    return Card.model_validate(proposal.card.model_dump())
