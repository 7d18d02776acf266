"""Real processes: `chat-agent serve` and nats-server."""

import asyncio
import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

from app.platform import children
from tests.support.client import User

CLI = Path(sys.executable).with_name("chat-agent")

_reservations = []


def free_port():
    """Stays reserved, or another worker could be given it while its server starts or restarts.

    Linux lets a server with SO_REUSEADDR listen beside the reservation, and refuses connections until one does.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    _reservations.append(reservation)
    return reservation.getsockname()[1]


def scratch_folder():
    """PostgreSQL's own user must be able to enter it, which pytest's `tmp_path` does not allow."""
    folder = Path(tempfile.mkdtemp(prefix="chat-agent-test-"))
    folder.chmod(0o755)
    return folder


def needs(program):
    """The program's path. Without it the test is skipped, which fails the run in CI."""
    import pytest

    return shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin") or pytest.skip(f"{program} is not installed")


class App:
    """An async context manager. Keyword arguments become CHAT_AGENT_* settings; None unsets one.

    Without `database_url` it runs its embedded PostgreSQL.
    """

    def __init__(self, llm_url="off", modules=None, cli=CLI, **settings):
        self.cli, self.modules, self.process = cli, modules, None
        self.dir, self.port = scratch_folder(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {"llm_url": llm_url, "asr_url": "off", "data_dir": self.dir / "data", **settings}
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("CHAT_AGENT_")}
        self.env |= {f"CHAT_AGENT_{name.upper()}": str(value) for name, value in settings.items() if value is not None}

    @property
    def log(self):
        return (self.dir / "log").read_text(errors="replace")

    def user(self, key=None, headers=None):
        return User(self.url, key, headers)

    async def run(self, *arguments):
        """Another `chat-agent` command with the same settings. Gives a CompletedProcess."""
        command = [self.cli, *map(str, arguments)]
        return await asyncio.to_thread(
            subprocess.run, command, env=self.env, cwd=self.dir, capture_output=True, text=True
        )

    async def start(self):
        command = [self.cli, "serve", "--port", str(self.port), *(["--modules", self.modules] if self.modules else [])]
        with (self.dir / "log").open("ab") as log:
            self.process = children.spawn(command, env=self.env, cwd=self.dir, stdout=log, stderr=log)
        async with asyncio.timeout(120), aiohttp.ClientSession() as http:
            while True:
                assert self.process.poll() is None, f"the server exited:\n{self.log[-4000:]}"
                with contextlib.suppress(aiohttp.ClientError):
                    async with http.get(self.url + "/health/ready") as response:
                        if response.status == 200:
                            return self
                await asyncio.sleep(0.05)

    async def stop(self, sent=signal.SIGTERM):
        await children.stop(self.process, sent, grace_s=40)

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *_):
        if self.process:
            await self.stop()
        shutil.rmtree(self.dir, ignore_errors=True)


class NatsServer:
    """An async context manager."""

    def __init__(self):
        self.program, self.port = needs("nats-server"), free_port()
        self.url = f"nats://127.0.0.1:{self.port}"

    async def start(self):
        command = [self.program, "--addr", "127.0.0.1", "--port", str(self.port)]
        self.process = children.spawn(command, stderr=subprocess.DEVNULL)
        while True:
            assert self.process.poll() is None, "nats-server exited"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            await asyncio.sleep(0.02)

    async def kill(self):
        await children.stop(self.process, signal.SIGKILL)

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()
