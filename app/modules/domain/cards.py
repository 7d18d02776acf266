"""A card is what a person approves; its basis is what the card was worked out from."""

import unicodedata

from app.aviation.catalogue import Catalogue
from app.contracts.base import Message, new_id
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.snapshots import UNKNOWN_AIRPORT, UNKNOWN_FLIGHT, Card, PlanDraft, Snapshot
from app.modules.domain.flights import FlightRecord, find_flight, get_flight
from app.modules.domain.plans import PlanHead, find_head
from app.modules.domain.routing import resolve_stops, route_through
from app.modules.domain.sql import Sql

MAX_NAME_CHARS = 120
MAX_NOTES_CHARS = 4000


class Basis(Message):
    """Stored whole with the proposal, so a card can be checked however long it has waited."""

    snapshot: Snapshot
    flight: FlightRecord | None
    plan: PlanHead | None

    @property
    def next_plan_version(self) -> int:
        return self.plan.version + 1 if self.plan else 1


async def read_basis(sql: Sql, snapshot: Snapshot, name: str, flight_number: str | None) -> Basis:
    return Basis(
        snapshot=snapshot,
        flight=await find_flight(sql, snapshot.data_revision, flight_number) if flight_number else None,
        plan=await find_head(sql, snapshot.user_id, snapshot.plans_revision, name),
    )


async def first_card(sql: Sql, catalogue: Catalogue, snapshot: Snapshot, draft: PlanDraft) -> Card:
    name = " ".join(unicodedata.normalize("NFC", draft.name).split())
    notes = (draft.notes or "").strip() or None
    if not 1 <= len(name) <= MAX_NAME_CHARS:
        raise Refusal(BAD_REQUEST, f"A plan needs a name of 1 to {MAX_NAME_CHARS} characters.")
    if notes and len(notes) > MAX_NOTES_CHARS:
        raise Refusal(BAD_REQUEST, f"A plan's notes hold {MAX_NOTES_CHARS:,} characters. Shorten them.")
    stops = resolve_stops(catalogue, draft.airport_codes)
    flight_number = None
    if spelling := (draft.flight_number or "").strip():
        flight_number = (await get_flight(sql, snapshot.data_revision, spelling)).flight_number
    basis = await read_basis(sql, snapshot, name, flight_number)
    return Card(
        proposal_id=new_id(),
        version=1,
        name=name,
        airport_codes=[stop.code for stop in stops],
        notes=notes,
        flight_number=flight_number,
        route=route_through(snapshot.position, stops),
        plan_version=basis.next_plan_version,
    )


def recalculate(card: Card, catalogue: Catalogue, basis: Basis) -> Card:
    """The same plan on another basis. Refuses if one of its airports, or its flight, is gone."""
    # `find`, not `get`: a code that has vanished must not be taken for another airport's name.
    found = [catalogue.find(code) for code in card.airport_codes]
    if gone := [code for code, airport in zip(card.airport_codes, found, strict=True) if airport is None]:
        raise Refusal(
            UNKNOWN_AIRPORT, f"The plan was not saved: airport {gone[0]} no longer exists. Ask for a new plan."
        )
    if card.flight_number and basis.flight is None:
        message = f"The plan was not saved: flight {card.flight_number} no longer exists. Ask for a new plan."
        raise Refusal(UNKNOWN_FLIGHT, message)
    stops = [airport for airport in found if airport]
    return card.model_copy(
        update={
            "version": card.version + 1,
            "airport_codes": [stop.code for stop in stops],
            "route": route_through(basis.snapshot.position, stops),
            "plan_version": basis.next_plan_version,
        }
    )
