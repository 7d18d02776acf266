"""The listening socket and uvicorn."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator, Sequence

import uvicorn
from litestar.types import ControllerRouterHandler

from app.platform.errors import StartupError
from app.platform.runtime import Runtime
from app.platform.tasks import Tasks
from app.platform.web.application import create_application
from app.platform.web.clients import PULSE_S, Clients, HttpProtocol
from app.platform.web.gate import REVOCATION_CHECK_S, Gate

_BACKLOG = 2048
_MAX_SOCKET_MESSAGE_BYTES = 256 * 1024


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's, which drains the modules before HTTP stops."""
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        raise StartupError(
            f"Cannot listen on {host} port {port}: {error}. Stop what is using it, or choose another --port."
        ) from error


@contextlib.asynccontextmanager
async def serving_http(
    runtime: Runtime, routes: Sequence[ControllerRouterHandler], listener: socket.socket
) -> AsyncIterator[None]:
    gate = Gate(runtime)
    clients = Clients(create_application(runtime, gate, routes))
    config = uvicorn.Config(
        clients,
        http=HttpProtocol,
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        # The gate decides whom to believe, from the true peer address.
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        ws="websockets-sansio",
        ws_max_size=_MAX_SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        async with Tasks() as tasks:
            tasks.every(REVOCATION_CHECK_S, gate.close_revoked_sockets)
            tasks.every(PULSE_S, clients.note_pulse)
            yield
    finally:
        server.should_exit = True
        await serving
