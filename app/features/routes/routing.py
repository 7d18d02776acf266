"""The one way from a list of airports to a route, so that a preview, a drawing and a card agree."""

from collections.abc import Sequence

from app.aviation.geometry import build_route
from app.contracts.data import RouteQuery
from app.contracts.geo import Route
from app.contracts.snapshots import PlacesQuery
from app.features.airports.data import get_airport
from app.features.routes import strings
from app.kit import BAD_REQUEST, Host, Refusal, World

MAX_STOPS = 30


async def route_through(world: World, codes: Sequence[str], speed_kmh: float | None = None) -> Route:
    if not 1 <= len(codes) <= MAX_STOPS:
        raise Refusal(BAD_REQUEST, strings.STOP_COUNT(most=MAX_STOPS, given=len(codes)))
    stops = [(await get_airport(world, code)).place() for code in codes]
    return build_route(world.position.lat, world.position.lon, stops, speed_kmh)


def closed_stops(route: Route) -> dict[str, list[str]]:
    """For a result: nothing if all are open."""
    closed = [airport.code for airport in route.airports if airport.status == "closed"]
    return {"closed": closed} if closed else {}


async def serve_frozen(host: Host, query: PlacesQuery) -> Route:
    return await route_through(await host.at(query.snapshot), query.codes)


async def serve_preview(host: Host, query: RouteQuery) -> Route:
    return await route_through(await host.world(query.user_id, query.session_id), query.codes)
