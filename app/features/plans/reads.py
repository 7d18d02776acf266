from app.contracts.base import JsonObject
from app.features.airports.arguments import MAX_ROWS, Limit, Offset, Words, too_many_rows
from app.features.airports.data import catalogue
from app.features.plans.data import PLANS, name_key, plan_from_row, plans_at
from app.features.plans.tables import plan_versions
from app.kit import World

_IF_SET = ("aircraft", "depart_at", "alternates", "closed")


async def plans_list(
    world: World, name: Words | None = None, limit: Limit | None = None, offset: Offset = 0
) -> list[JsonObject]:
    """saved plans

    Most recently saved first. `name` is any part of a name. airport_codes follow origin; closed lists those closed now.
    """
    world.depends_on(PLANS)
    query = plans_at(world.user_id, world.revision(PLANS))
    if name:
        query = query.where(plan_versions.c.name_key.contains(name_key(name), autoescape=True))
    rows = await world.sql.run(query.offset(offset).limit(limit or MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_rows("name")
    airports = await catalogue(world)
    plans = [plan_from_row(each, airports) for each in rows]
    return [
        plan.model_dump(mode="json", exclude={"id", *(field for field in _IF_SET if not getattr(plan, field))})
        for plan in plans
    ]
