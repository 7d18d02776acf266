"""What a turn's map commands put on the map, as the claim check needs it."""

from collections.abc import Sequence

from app.contracts.replies import ClientEvent


def drawn_codes(events: Sequence[ClientEvent]) -> dict[str, list[str]]:
    """A route's start is among its codes."""
    routes = (event.payload.get("route", {}) for event in events if event.command == "BUILD_ROUTE")
    marks = (event.payload for event in events if event.command == "SET_AIRPORTS")
    ends = (leg[end] for route in routes for leg in route.get("legs", ()) for end in ("start", "end"))
    return {
        "routed": list(dict.fromkeys(ends)),
        "marked": [place["code"] for payload in marks for place in payload.get("airports", ())],
    }
