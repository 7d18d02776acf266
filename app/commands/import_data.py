"""`chat-agent import`. It works on the database directly, so a server may be running or not."""

import argparse
import asyncio
import json
import sys
from pathlib import Path

from tqdm import tqdm

from app.aviation.ourairports import build_catalogue
from app.bootstrap import open_host
from app.features.airports.data import catalogue, replace_catalogue
from app.features.flights import importing
from app.features.flights.settings import ImportSettings
from app.platform.errors import StartupError
from app.platform.logs import configure_logs
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    flights = kinds.add_parser("flights", help="add or replace the flights of a table: all rows or none")
    flights.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV or XLSX, with Russian or English headers")
    flights.add_argument("--dry-run", action="store_true", help="print the rows as JSON and change nothing")
    airports = kinds.add_parser("airports", help="replace the airport catalogue, keeping local edits")
    airports.add_argument("folder", type=Path, metavar="FOLDER", help="holds airports.csv, runways.csv or both")


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    configure_logs(settings)
    if args.kind == "flights":
        asyncio.run(_import_flights(settings, _read(args.file), args.file.name, dry_run=args.dry_run))
    elif args.folder.is_dir():
        asyncio.run(_import_airports(settings, args.folder))
    else:
        raise StartupError(f"{args.folder} is not a folder. Name the one that holds the OurAirports files.")
    return 0


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough to have the file refused.
            return file.read(ImportSettings().max_import_bytes + 1)
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


async def _import_flights(settings: Settings, content: bytes, file_name: str, *, dry_run: bool) -> None:
    async with open_host(settings) as host:
        rows = await importing.read(host, content, file_name)
        result = await (importing.preview(host, rows) if dry_run else importing.commit(host, rows))
    if dry_run:
        print("[\n" + ",\n".join(json.dumps(row.as_json()) for row in rows) + "\n]")
    counts = f"{result.added:,} new, {result.changed:,} changed, {result.unchanged:,} unchanged"
    outcome = "Nothing was written." if dry_run else f"The data is now at revision {result.data_revision}."
    print(f"Flights: {counts}. {outcome}", file=sys.stderr if dry_run else sys.stdout)


async def _import_airports(settings: Settings, folder: Path) -> None:
    async with open_host(settings) as host:
        current = await catalogue(await host.world())
        with tqdm(desc="Reading", unit="B", unit_scale=True) as bar:

            def show(done_bytes: int, total_bytes: int) -> None:
                bar.total = total_bytes
                bar.update(done_bytes - bar.n)

            airports = await asyncio.to_thread(build_catalogue, folder, fallback=current, progress=show)
        revision = await replace_catalogue(host, airports)
    print(f"Airports: {len(airports):,}. Local edits are kept. The data is now at revision {revision}.")
