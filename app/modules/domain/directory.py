"""Looking things up in the current data, for the page and for voice."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import pydantic_core
from sqlalchemy import func, select

from app.aviation.catalogue import Catalogue
from app.contracts.base import Traced
from app.contracts.data import (
    Airports,
    AirportSearch,
    CatalogueInfo,
    DataSource,
    MapAirports,
    MapAirportsQuery,
    RouteQuery,
)
from app.contracts.geo import Route
from app.contracts.voice import CodesQuery, KnownCodes, Vocabulary, flight_prefix
from app.modules.domain.catalogues import Catalogues, find_by_id
from app.modules.domain.flights import flight_numbers
from app.modules.domain.positions import take_snapshot
from app.modules.domain.routing import resolve_stops, route_through
from app.modules.domain.tables import airport_edits, flights, visible
from app.platform.database.engine import Database

MAX_FLIGHT_PREFIXES = 2000
_MAP_SIZES = {"large": 3, "medium": 2}


class Overview(NamedTuple):
    """What takes a pass over thousands of airports, and so is worked out once for a revision."""

    revision: int
    layer: MapAirports
    scheduled_codes: list[str]
    main_codes: Sequence[str] = ()


class Directory:
    def __init__(self, database: Database, catalogues: Catalogues) -> None:
        self._database = database
        self._catalogues = catalogues
        self._overview: Overview | None = None
        self._summarising = asyncio.Lock()

    async def search(self, query: AirportSearch) -> Airports:
        catalogue, _ = await self._catalogues.current(self._database)
        return Airports(airports=[airport.place() for airport in catalogue.search(query.text, query.limit)])

    async def preview_route(self, query: RouteQuery) -> Route:
        snapshot = await take_snapshot(self._database, query.session_id)
        catalogue = await self._catalogues.at(self._database, snapshot.data_revision)
        return route_through(snapshot.position, resolve_stops(catalogue, query.codes))

    async def describe(self, _: Traced) -> CatalogueInfo:
        catalogue, revision = await self._catalogues.current(self._database)
        sources = [DataSource(**dict(source)) for source in catalogue.sources]
        return CatalogueInfo(airports=len(catalogue), sources=sources, data_revision=revision)

    async def map_layer(self, query: MapAirportsQuery) -> MapAirports:
        layer = (await self._current_overview()).layer
        return MapAirports(tag=layer.tag, airports=[]) if layer.tag == query.known_tag else layer

    async def known_codes(self, query: CodesQuery) -> KnownCodes:
        catalogue, revision = await self._catalogues.current(self._database)
        found = ((code, catalogue.find(code)) for code in query.airports)
        asked = flights.c.flight_number.in_(query.flights)
        return KnownCodes(
            airports={code: at.scheduled for code, at in found if at and code in (at.code, at.iata, at.icao)},
            flights=await flight_numbers(self._database, revision, asked, limit=len(query.flights)),
        )

    async def vocabulary(self, _: Traced) -> Vocabulary:
        overview = await self._current_overview()
        # Two characters and the letters that follow: enough for `flight_prefix`, and few distinct values.
        beginnings = select(func.substring(flights.c.flight_number, "^..[A-Z]*")).distinct()
        rows = await self._database.run(
            beginnings.where(visible(flights, overview.revision)).limit(MAX_FLIGHT_PREFIXES)
        )
        prefixes = {flight_prefix(beginning or "") for (beginning,) in rows} - {""}
        return Vocabulary(
            airports=overview.scheduled_codes, main_airports=list(overview.main_codes), flight_prefixes=sorted(prefixes)
        )

    async def _current_overview(self) -> Overview:
        async with self._summarising:
            catalogue, revision = await self._catalogues.current(self._database)
            if self._overview is None or self._overview.revision != revision:
                edited = await self._database.run(
                    select(airport_edits.c.airport_id).where(visible(airport_edits, revision))
                )
                ids = sorted(row.airport_id for row in edited)
                self._overview = await asyncio.to_thread(_summarise, catalogue, revision, ids)
            return self._overview


def _summarise(catalogue: Catalogue, revision: int, edited_ids: list[str]) -> Overview:
    scheduled = catalogue.scheduled_airports()
    edited = [find_by_id(catalogue, airport_id) for airport_id in edited_ids]
    shown = {airport.code: airport for airport in (*scheduled, *edited) if airport}
    rows = [
        (code, at.name, round(at.lon, 4), round(at.lat, 4), _MAP_SIZES.get(at.kind, 1), at.status == "closed")
        for code, at in shown.items()
    ]
    # A digest, not the revision: editing a flight leaves every page's copy valid.
    tag = hashlib.sha256(pydantic_core.to_json(rows)).hexdigest()[:20]
    codes = [code for airport in scheduled for code in (airport.iata, airport.icao) if code]
    main = [code for at in scheduled if at.kind == "large" or at.name_ru for code in (at.iata, at.icao) if code]
    return Overview(revision, MapAirports(tag=tag, airports=rows), codes, main)
