"""`chat-agent import layer`."""

import argparse
import asyncio
from pathlib import Path

from pydantic import ValidationError

from app.bootstrap import open_host
from app.features.layers.editor import import_file
from app.features.layers.messages import MAX_FILE_BYTES, LayerImported, LayerPatch
from app.platform.errors import StartupError
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="by default, the file's name")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="GeoJSON, GPX, KML, a table, a zipped Shapefile or GPKG"
    )
    parser.add_argument("--description", help="what the model is told about the layer")
    parser.add_argument("--colour", help="such as '#d9480f'")
    parser.add_argument("--avoid", action=argparse.BooleanOptionalAction, help="whether trips keep out of it")
    parser.add_argument("--dry-run", action="store_true", help="print a preview as JSON and change nothing")


def run(settings: Settings, args: argparse.Namespace) -> None:
    try:
        patch = LayerPatch(description=args.description, colour=args.colour, avoid=args.avoid)
        with args.file.open("rb") as file:
            # One byte past the limit is enough to have the file refused.
            data = file.read(MAX_FILE_BYTES + 1)
    except ValidationError:
        raise StartupError("A description has at most 500 characters, and a colour is like #d9480f.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {args.file}: {error.strerror}.") from None

    async def imported() -> LayerImported:
        async with open_host(settings) as host:
            return await import_file(host, args.name or args.file.stem, data, patch, dry_run=args.dry_run)

    layer = asyncio.run(imported())
    if args.dry_run:
        print(layer.model_dump_json(indent=1, exclude={"sketch"}))
    else:
        print(f"Layer {layer.name}: {layer.count:,} features. The first is nearest to {layer.near}.")
