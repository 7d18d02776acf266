"""Everything the agent reads through a snapshot."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from pydantic import ConfigDict, ValidationError, validate_call

from app.contracts.base import Json
from app.contracts.errors import BAD_REQUEST, CONFLICT, Refusal
from app.contracts.geo import Route
from app.contracts.snapshots import (
    READ_FUNCTIONS,
    Card,
    Mention,
    Mentions,
    MentionsQuery,
    Places,
    PlacesQuery,
    PlanCheck,
    Read,
    ReadResult,
    Snapshot,
)
from app.modules.domain import sandbox_functions
from app.modules.domain.cards import first_card
from app.modules.domain.catalogues import Catalogues
from app.modules.domain.routing import resolve_stops, route_through
from app.modules.domain.sandbox_functions import KnownFlights, World
from app.platform.database.engine import Database

MAX_POINTS = 500
_CHARS_ON_THE_LOOP = 1000
_LENIENT = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class _SandboxFunction:
    """Checks a model's call against the function's annotations, and says how to mend one that fails."""

    def __init__(self, function: Callable[..., Awaitable[Json]]) -> None:
        self._checked = validate_call(config=_LENIENT)(function)
        _, *parameters = inspect.signature(function).parameters.values()
        self._signature = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
        self._usage = f"{function.__name__}{self._signature}"

    async def __call__(self, world: World, call: Read) -> Json:
        try:
            arguments = self._signature.bind_partial(*call.args, **call.kwargs).arguments
        except TypeError as error:
            raise self._misuse(str(error)[:200]) from None
        try:
            # Models pass None for "the default".
            return await self._checked(world, **{name: value for name, value in arguments.items() if value is not None})
        except ValidationError as error:
            raise self._misuse(
                "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors()[:3])
            ) from None

    def _misuse(self, reason: str) -> Refusal:
        return Refusal(BAD_REQUEST, f"{reason}. Call it as {self._usage}.")


_FUNCTIONS = {name: _SandboxFunction(getattr(sandbox_functions, name)) for name in READ_FUNCTIONS}


@dataclass(frozen=True)
class SnapshotReader:
    database: Database
    catalogues: Catalogues
    retention: timedelta
    known_flights: KnownFlights = field(default_factory=lambda: KnownFlights(1000))

    async def read(self, call: Read) -> ReadResult:
        if call.function not in _FUNCTIONS:
            raise Refusal(BAD_REQUEST, f"There is no function {call.function[:80]}. Use {', '.join(_FUNCTIONS)}.")
        return ReadResult(value=await _FUNCTIONS[call.function](await self._open(call.snapshot), call))

    async def places(self, query: PlacesQuery) -> Places:
        if len(query.codes) > MAX_POINTS:
            raise Refusal(BAD_REQUEST, f"The map shows {MAX_POINTS} airports at once. Choose fewer.")
        world = await self._open(query.snapshot)
        airports = {airport.code: airport for airport in map(world.catalogue.get, dict.fromkeys(query.codes))}
        return Places(airports=[airport.place() for airport in airports.values()])

    async def route(self, query: PlacesQuery) -> Route:
        world = await self._open(query.snapshot)
        return route_through(query.snapshot.position, resolve_stops(world.catalogue, query.codes))

    async def mentions(self, query: MentionsQuery) -> Mentions:
        find = (await self._open(query.snapshot)).catalogue.mentions
        found = find(query.text) if len(query.text) <= _CHARS_ON_THE_LOOP else await asyncio.to_thread(find, query.text)
        named = {each.text: [airport.code for airport in each.airports] for each in found}
        return Mentions(
            airports=[Mention(words=words, codes=codes) for words, codes in named.items() if [words] != codes]
        )

    async def card(self, check: PlanCheck) -> Card:
        world = await self._open(check.snapshot)
        return await first_card(self.database, world.catalogue, check.snapshot, check.plan)

    async def _open(self, snapshot: Snapshot) -> World:
        if datetime.now(UTC) - snapshot.taken_at > self.retention:
            raise Refusal(CONFLICT, "The data that this request was sent with is no longer kept. Send it again.")
        catalogue = await self.catalogues.at(self.database, snapshot.data_revision)
        return World(self.database, catalogue, snapshot, self.known_flights)
