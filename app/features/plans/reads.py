from collections.abc import Sequence

from app.contracts.base import JsonObject
from app.features.airports.arguments import MAX_ROWS, Limit, Offset, Words, too_many_rows
from app.features.plans import strings
from app.features.plans.data import PLANS, name_key, plan_from_row, plans_at
from app.features.plans.tables import plan_versions
from app.kit import Result, World, column, result, row

_MOST_SHOWN = 50


async def plans_list(
    world: World, name: Words | None = None, limit: Limit | None = None, offset: Offset = 0
) -> list[JsonObject]:
    """saved plans

    Most recently saved first. `name` is any part of a name.
    """
    world.depends_on(PLANS)
    query = plans_at(world.user_id, world.revision(PLANS))
    if name:
        query = query.where(plan_versions.c.name_key.contains(name_key(name), autoescape=True))
    rows = await world.sql.run(query.offset(offset).limit(limit or MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_rows("name")
    return [plan_from_row(each).model_dump(mode="json", exclude={"id"}) for each in rows]


async def shown(world: World, plans: Sequence[JsonObject]) -> Result | None:
    columns = [column(strings.NAME), column(strings.AIRPORTS), column(strings.DISTANCE, "distance")]
    rows = [row(plan["name"], " → ".join(plan["airport_codes"]), plan["distance_km"]) for plan in plans[:_MOST_SHOWN]]
    return result("plans", strings.PLANS, columns=columns, rows=rows) if rows else None
