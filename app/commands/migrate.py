"""`chat-agent migrate`"""

import argparse
import asyncio

from app.platform.database.connect import open_database
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`serve` does this too; use it to migrate before a release starts."


def run(_: argparse.Namespace) -> int:
    asyncio.run(_migrate())
    return 0


async def _migrate() -> None:
    async with open_database(Settings()):
        print("The database is up to date.")
