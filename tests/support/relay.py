"""What may stand between the app and PostgreSQL: a network that loses connections, and PgBouncer."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
from pathlib import Path

from sqlalchemy import make_url

from app.platform import children
from app.platform.tasks import Tasks
from tests.support.app import free_port, needs, scratch_folder
from tests.support.client import eventually


def _on_loopback(database_url, port):
    return make_url(database_url).set(host="127.0.0.1", port=port, query={}).render_as_string()


def _as_owner_of(folder):
    """PgBouncer refuses root, and must be able to enter the server's folder."""
    return {"user": folder.stat().st_uid} if os.geteuid() == 0 else {}


class Relay:
    """An async context manager. A silenced connection stays open at both ends and carries nothing."""

    def __init__(self, database_url):
        self._database_url, self._gates, self._tasks = database_url, [], Tasks()
        self.deaf = False
        """New connections are silent too."""

    def silence(self):
        for gate in self._gates:
            gate.clear()

    def resume(self):
        """What was held back arrives late."""
        self.deaf = False
        for gate in self._gates:
            gate.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(lambda *ends: self._tasks.spawn(self._carry(*ends)), "127.0.0.1", 0)
        self.url = _on_loopback(self._database_url, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self._tasks.close()

    async def _carry(self, from_app, to_app):
        gate = asyncio.Event()
        self._gates.append(gate)
        if not self.deaf:
            gate.set()

        async def pump(reader, writer):
            with contextlib.closing(writer), contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    await gate.wait()
                    writer.write(data)
                await gate.wait()

        with contextlib.closing(to_app), contextlib.suppress(OSError):
            path = make_url(self._database_url).query["host"] + "/.s.PGSQL.5432"
            from_server, to_server = await asyncio.open_unix_connection(path)
            await asyncio.gather(pump(from_app, to_server), pump(from_server, to_app))


@contextlib.asynccontextmanager
async def pgbouncer(database_url):
    """In transaction mode, with fewer server connections than the app has. Gives its URL."""
    program, url, port, folder = needs("pgbouncer"), make_url(database_url), free_port(), scratch_folder()
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={url.query['host']} user={url.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    owner = _as_owner_of(Path(url.query["host"]))

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        async with children.child([program, folder / "pgbouncer.ini"], stderr=subprocess.DEVNULL, cwd="/", **owner):
            await eventually(listens)
            yield _on_loopback(database_url, port)
    finally:
        shutil.rmtree(folder)
