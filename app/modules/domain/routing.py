"""The one way from a list of airports to a route, so that a preview, a drawing and a card agree."""

from collections.abc import Sequence

from app.aviation.airports import Airport
from app.aviation.catalogue import Catalogue
from app.aviation.geometry import build_route
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.geo import Position, Route

MAX_STOPS = 30


def resolve_stops(catalogue: Catalogue, codes: Sequence[str]) -> list[Airport]:
    if not 1 <= len(codes) <= MAX_STOPS:
        raise Refusal(BAD_REQUEST, f"A route has 1 to {MAX_STOPS} airports, and {len(codes)} were given.")
    return [catalogue.get(code) for code in codes]


def route_through(start: Position, stops: Sequence[Airport], speed_kmh: float | None = None) -> Route:
    return build_route(start.lat, start.lon, [stop.place() for stop in stops], speed_kmh)
