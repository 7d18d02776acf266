"""`chat-agent keys`"""

import argparse
import asyncio
import sys

from app.platform.database.connect import open_database
from app.platform.errors import StartupError
from app.platform.identity.keys import Keys
from app.platform.logs import configure_logs
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add = actions.add_parser("add", help="print a new key; it cannot be shown again")
    add.add_argument("name", help="whose key it is; keys with one name share their chats and plans")
    role = add.add_mutually_exclusive_group()
    role.add_argument("--admin", dest="role", action="store_const", const="admin", help="may edit data and operate")
    role.add_argument("--node", dest="role", action="store_const", const="node", help="for `chat-agent node` alone")
    actions.add_parser("list", help="list keys")
    revoke = actions.add_parser("revoke", help="end keys, with their cookies and sockets")
    revoke.add_argument("name", help="a name, for all its keys, or one key's id")


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    configure_logs(settings)
    asyncio.run(_act(settings, args))
    return 0


async def _act(settings: Settings, args: argparse.Namespace) -> None:
    async with open_database(settings) as database:
        keys = Keys(database)
        if args.action == "add":
            print(await keys.add(args.name, args.role or "user"))
        elif args.action == "list":
            for key in await keys.listed():
                print(f"{key.id}  {key.created_at:%Y-%m-%d}  {key.role:5}  {key.name}")
        elif revoked := await keys.revoke(args.name):
            print(f"Keys revoked: {revoked}", file=sys.stderr)
        else:
            raise StartupError(f"No key has the name or id {args.name!r}. `chat-agent keys list` shows them.")
