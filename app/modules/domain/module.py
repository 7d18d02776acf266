"""The domain: each chat's aircraft, the shared airports and flights, snapshots of them, proposals and plans."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from app.contracts import data, snapshots, voice
from app.modules.domain.airport_editor import AirportEditor
from app.modules.domain.catalogues import Catalogues
from app.modules.domain.directory import Directory
from app.modules.domain.flight_editor import FlightEditor
from app.modules.domain.flight_import import FlightImporter
from app.modules.domain.plans import PlanShelf
from app.modules.domain.positions import move_aircraft, take_snapshot
from app.modules.domain.proposals import ProposalDesk
from app.modules.domain.pruning import prune, retention
from app.modules.domain.revisions import Revisions, current_revision
from app.modules.domain.snapshot_reader import SnapshotReader
from app.platform.runtime import Module, Runtime, Wiring
from app.platform.tasks import Tasks

WATCH_EVERY_S = 2
PRUNE_EVERY_S = 3600


@asynccontextmanager
async def run(runtime: Runtime) -> AsyncIterator[None]:
    database, keep = runtime.database, retention(runtime.settings)
    catalogues = Catalogues()
    revisions = Revisions(runtime, announced=await current_revision(database))

    async def prune_replaced_rows() -> None:
        await prune(database, keep)

    async with Tasks() as tasks, Wiring(runtime.bus) as wiring:
        await _serve_snapshots(wiring, runtime, SnapshotReader(database, catalogues, keep))
        await _serve_plans(wiring, ProposalDesk(runtime, catalogues), PlanShelf(runtime))
        await _serve_airports(wiring, Directory(database, catalogues), AirportEditor(database, catalogues, revisions))
        await _serve_flights(
            wiring, FlightEditor(database, catalogues, revisions), FlightImporter(database, catalogues, revisions)
        )
        tasks.spawn(catalogues.current(database))
        tasks.every(WATCH_EVERY_S, revisions.announce_outside_writes)
        tasks.every(PRUNE_EVERY_S, prune_replaced_rows)
        yield


async def _serve_snapshots(wiring: Wiring, runtime: Runtime, reader: SnapshotReader) -> None:
    await wiring.serve(data.MOVE_AIRCRAFT, partial(move_aircraft, runtime))
    await wiring.serve(
        snapshots.TAKE_SNAPSHOT, lambda chat: take_snapshot(runtime.database, chat.session_id, chat.user_id)
    )
    await wiring.serve(snapshots.READ, reader.read)
    await wiring.serve(snapshots.GET_PLACES, reader.places)
    await wiring.serve(snapshots.BUILD_ROUTE, reader.route)
    await wiring.serve(snapshots.FIND_MENTIONS, reader.mentions)
    await wiring.serve(snapshots.PREPARE_CARD, reader.card)


async def _serve_plans(wiring: Wiring, proposals: ProposalDesk, plans: PlanShelf) -> None:
    await wiring.serve(snapshots.SYNC_PROPOSALS, proposals.sync)
    await wiring.serve(snapshots.DECIDE, proposals.decide)
    await wiring.serve(snapshots.FORGET_CHAT_DATA, proposals.forget_chat)
    await wiring.serve(data.LIST_PLANS, plans.page)
    await wiring.serve(data.LIST_PLAN_VERSIONS, plans.history)
    await wiring.serve(data.DELETE_PLAN, plans.delete)


async def _serve_airports(wiring: Wiring, directory: Directory, editor: AirportEditor) -> None:
    await wiring.serve(data.SEARCH_AIRPORTS, directory.search)
    await wiring.serve(data.LIST_MAP_AIRPORTS, directory.map_layer)
    await wiring.serve(data.DESCRIBE_CATALOGUE, directory.describe)
    await wiring.serve(data.PREVIEW_ROUTE, directory.preview_route)
    await wiring.serve(voice.FIND_CODES, directory.known_codes)
    await wiring.serve(voice.GET_VOCABULARY, directory.vocabulary)
    await wiring.serve(data.GET_AIRPORT, editor.get)
    await wiring.serve(data.EDIT_AIRPORT, editor.edit)
    await wiring.serve(data.ADD_AIRFIELD, editor.add)
    await wiring.serve(data.RESET_AIRPORT, editor.reset)
    await wiring.serve(data.LIST_EDITS, editor.edits)


async def _serve_flights(wiring: Wiring, editor: FlightEditor, importer: FlightImporter) -> None:
    await wiring.serve(data.LIST_FLIGHTS, editor.search)
    await wiring.serve(data.GET_FLIGHT, editor.get)
    await wiring.serve(data.PUT_FLIGHT, editor.put)
    await wiring.serve(data.DELETE_FLIGHT, editor.delete)
    await wiring.serve(data.STAGE_UPLOAD, importer.stage)
    await wiring.serve(data.IMPORT_FLIGHTS, importer.import_upload)


MODULE = Module(run=run)
