"""Everything under `/core/domain`. These routes reach the domain over the bus alone."""

from litestar import Router

from app.modules.core.data import airports, flights, plans, view

ROUTES = [
    Router(
        "/core/domain", tags=["data"], route_handlers=[*view.ROUTES, *airports.ROUTES, *flights.ROUTES, *plans.ROUTES]
    )
]
