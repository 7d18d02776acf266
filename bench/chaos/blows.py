"""What is done to the processes that the run has started, and to their connections."""

import asyncio
import contextlib
import signal
from pathlib import Path

import psutil
import psycopg

from tests.support.app import App, NatsServer
from tests.support.client import eventually
from tests.support.model_server import ModelServer
from tests.support.postgres import query
from tests.support.relay import Relay

STALL_S = 8
"""Longer than a lease and than a transaction may be idle."""


def url_of(cluster: Path) -> str:
    return f"postgresql://chat_agent@/postgres?host={cluster}&port=5432"


async def restart(server: App | NatsServer, orphans: list[psutil.Process]) -> None:
    orphans += psutil.Process(server.process.pid).children(recursive=True)
    await server.kill()
    await server.start()


async def restart_model(model: ModelServer) -> None:
    await model.stop()
    await asyncio.sleep(0.5)
    await model.start(model.port)


async def kill_postgres(cluster: Path) -> None:
    """Its owner starts it again."""
    _signal(await _postgres(cluster), signal.SIGKILL)


async def freeze(server: App | NatsServer) -> None:
    await _freeze([psutil.Process(server.process.pid)])


async def freeze_postgres(cluster: Path) -> None:
    await _freeze(await _postgres(cluster))


async def silence(relay: Relay) -> None:
    """Every open connection, while new ones work. What they held arrives afterwards."""
    relay.silence()
    await asyncio.sleep(STALL_S)
    relay.resume()


async def until_it_answers(cluster: Path) -> None:
    def answers() -> object:
        with contextlib.suppress(psycopg.OperationalError):
            return query(url_of(cluster), "SELECT 1")
        return None

    await eventually(lambda: asyncio.to_thread(answers))


async def _postgres(cluster: Path) -> list[psutil.Process]:
    """The server and all its backends."""
    await until_it_answers(cluster)
    server = psutil.Process(int((cluster / "postmaster.pid").read_text().split()[0]))
    return [server, *server.children()]


async def _freeze(processes: list[psutil.Process]) -> None:
    try:
        _signal(processes, signal.SIGSTOP)
        await asyncio.sleep(STALL_S)
    finally:
        _signal(processes, signal.SIGCONT)


def _signal(processes: list[psutil.Process], sent: signal.Signals) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(sent)
