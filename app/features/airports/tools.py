from collections.abc import Sequence

from app.contracts.snapshots import Places, PlacesQuery
from app.features.airports import strings
from app.features.airports.arguments import Codes
from app.features.airports.data import catalogue
from app.features.layers.places import find_point
from app.kit import BAD_REQUEST, ClientEvent, Drawn, Host, Refusal, World

MAX_POINTS = 500


async def map_show_points(world: World, codes: Codes) -> Drawn:
    """Mark airports on the map."""
    places = await _places(world, codes)
    drawn = ClientEvent(command="SET_AIRPORTS", payload=places.model_dump())
    return Drawn({"drawn": [airport.code for airport in places.airports]}, [drawn])


async def serve_places(host: Host, query: PlacesQuery) -> Places:
    return await _places(await host.at(query.snapshot), query.codes)


async def _places(world: World, codes: Sequence[str]) -> Places:
    if len(codes) > MAX_POINTS:
        raise Refusal(BAD_REQUEST, strings.TOO_MANY_POINTS(most=MAX_POINTS))
    airports = await catalogue(world)
    places = [await find_point(world, code) or airports.get(code).place() for code in dict.fromkeys(codes)]
    return Places(airports=list({place.code: place for place in places}.values()))
