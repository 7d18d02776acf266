"""Our own PostgreSQL server, for when no DATABASE_URL is set.

Whoever holds the lock file owns the server: it starts it, restarts it and stops it. A one-off command that finds
the lock held uses the running server. The server listens on a Unix socket alone, in a folder only its user can enter.
"""

import asyncio
import contextlib
import fcntl
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import structlog
from sqlalchemy import URL

from app.platform import children
from app.platform.errors import StartupError
from app.platform.programs import postgres_bin_dir
from app.platform.tasks import Tasks

log = structlog.get_logger()

START_TIMEOUT_S = 60
_SOCKET_NAME = ".s.PGSQL.5432"
_MAX_SOCKET_PATH_BYTES = 100
_RESTART_PAUSE_S = 2
_SERVING = "serving"
_FAST_SHUTDOWN = signal.SIGINT


class _PidFile(NamedTuple):
    pid: int
    socket_dir: Path
    ready: bool


@contextlib.asynccontextmanager
async def embedded_postgres(data_dir: Path, *, serving: bool) -> AsyncIterator[URL]:
    cluster = _Cluster(data_dir)
    with _open_lock(data_dir) as lock:
        if socket_dir := await _own_or_find(lock, cluster, serving):
            yield _url(socket_dir)
        else:
            async with cluster.running() as socket_dir:
                yield _url(socket_dir)


def _open_lock(data_dir: Path) -> IO[str]:
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        return (data_dir / "lock").open("a+")
    except OSError as error:
        raise StartupError(f"Cannot use {data_dir}: {error.strerror}. Set CHAT_AGENT_DATA_DIR.") from error


async def _own_or_find(lock: IO[str], cluster: "_Cluster", serving: bool) -> Path | None:
    """Takes the lock and gives None, or gives the socket folder of a long-lived owner's server."""
    for _ in range(START_TIMEOUT_S * 10):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            role, _, pid = lock.read().partition(" ")
            if role == _SERVING and serving:
                raise StartupError(
                    f"Another chat-agent (process {pid}) is using {cluster.data_dir}. "
                    "Stop it, or give this one its own CHAT_AGENT_DATA_DIR."
                ) from None
            if role == _SERVING and (running := cluster.pid_file()) and running.ready:
                return running.socket_dir
            await asyncio.sleep(0.1)
        else:
            lock.truncate(0)
            lock.write(f"{_SERVING if serving else 'command'} {os.getpid()}")
            lock.flush()
            return None
    raise StartupError(f"Another chat-agent command is using {cluster.data_dir}. Try again when it has finished.")


def _url(socket_dir: Path) -> URL:
    query = {"host": str(socket_dir), "port": "5432"}
    return URL.create("postgresql+psycopg", username="chat_agent", database="postgres", query=query)


class _Cluster:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._folder = data_dir / "postgres"
        self._log = data_dir / "postgres.log"

    def pid_file(self) -> _PidFile | None:
        try:
            lines = (self._folder / "postmaster.pid").read_text().splitlines()
            return _PidFile(int(lines[0]), Path(lines[4]), lines[7].strip() == "ready")
        except (FileNotFoundError, IndexError, ValueError):
            return None

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[Path]:
        major = int((self._folder / "PG_VERSION").read_text()) if self._folder.exists() else None
        programs = await asyncio.to_thread(postgres_bin_dir, major)
        if major is None:
            await asyncio.to_thread(self._create, programs)
        with contextlib.ExitStack() as cleanup:
            socket_dir = self._folder
            if len(os.fsencode(socket_dir / _SOCKET_NAME)) > _MAX_SOCKET_PATH_BYTES or "," in str(socket_dir):
                socket_dir = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="chat-agent-", dir="/tmp")))
                self._hand_over(socket_dir)
            server = await self._start(programs, socket_dir)

            async def restart_when_dead() -> None:
                nonlocal server
                while True:
                    log.error("PostgreSQL stopped; starting it again", code=await children.exit_code(server))
                    try:
                        server = await self._start(programs, socket_dir)
                    except (StartupError, OSError) as error:
                        # On a full disk, for one, until somebody frees it.
                        log.error("PostgreSQL did not start", error=str(error))
                        await asyncio.sleep(_RESTART_PAUSE_S)

            try:
                async with Tasks() as tasks:
                    tasks.spawn(restart_when_dead())
                    yield socket_dir
            finally:
                await children.stop(server, _FAST_SHUTDOWN, grace_s=30)

    def _as_owner(self) -> dict[str, Any]:
        """PostgreSQL refuses to run as root."""
        if os.geteuid() != 0:
            return {}
        if self._folder.exists() and (owner := self._folder.stat()).st_uid != 0:
            return {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
        try:
            account = pwd.getpwnam("postgres")
        except KeyError:
            account = pwd.getpwnam("nobody")
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

    def _hand_over(self, folder: Path) -> None:
        if owner := self._as_owner():
            os.chown(folder, owner["user"], owner["group"])

    def _create(self, programs: Path) -> None:
        # Built aside and renamed, so that an interrupted first start leaves no half-made cluster.
        unfinished = self._folder.with_suffix(".new")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(mode=0o700)
        self._hand_over(unfinished)
        if subprocess.run(["test", "-w", unfinished], cwd="/", **self._as_owner()).returncode:
            raise StartupError(
                f"PostgreSQL cannot run as root, and its own user cannot enter {self.data_dir}. "
                "Set CHAT_AGENT_DATA_DIR to a folder that other users can reach, such as /var/lib/chat-agent."
            )
        options = ["--username=chat_agent", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        done = subprocess.run(
            [programs / "initdb", *options, unfinished], cwd="/", capture_output=True, text=True, **self._as_owner()
        )
        if done.returncode:
            raise StartupError(f"Cannot create a database in {self.data_dir}: {done.stderr.strip()}")
        unfinished.rename(self._folder)

    async def _start(self, programs: Path, socket_dir: Path) -> subprocess.Popen[bytes]:
        command = [str(programs / "postgres"), "-D", str(self._folder), "-p", "5432", "-h", "", "-k", f'"{socket_dir}"']
        # A failed statement would otherwise put people's text in the log.
        command += ["-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse", "-c", "jit=off"]
        give_up = asyncio.get_running_loop().time() + START_TIMEOUT_S
        while True:
            await self._clear_leftovers(socket_dir)
            with self._log.open("wb") as output:
                server = children.spawn(
                    command, stop_signal=_FAST_SHUTDOWN, cwd="/", stdout=output, stderr=output, **self._as_owner()
                )
            try:
                while server.poll() is None:
                    if (running := self.pid_file()) and running.ready:
                        return server
                    await asyncio.sleep(0.02)
            except asyncio.CancelledError:
                await children.stop(server, _FAST_SHUTDOWN)
                raise
            reason = self._log.read_text(errors="replace").strip()
            # The backends of a killed server hold its shared memory for a moment.
            if "still in use" not in reason or asyncio.get_running_loop().time() > give_up:
                raise StartupError(f"PostgreSQL did not start in {self._folder}:\n{reason[-2000:]}")
            await asyncio.sleep(0.2)

    async def _clear_leftovers(self, socket_dir: Path) -> None:
        """We hold the lock, so any server here is an orphan. Its pid is believed only while its socket answers."""
        for _ in range(START_TIMEOUT_S * 20):
            if not (old := self.pid_file()) or not _answers(old.socket_dir / _SOCKET_NAME):
                (self._folder / "postmaster.pid").unlink(missing_ok=True)
                (socket_dir / f"{_SOCKET_NAME}.lock").unlink(missing_ok=True)
                return
            with contextlib.suppress(ProcessLookupError):
                os.kill(old.pid, _FAST_SHUTDOWN)
            await asyncio.sleep(0.05)
        raise StartupError(f"An earlier PostgreSQL server in {self._folder} does not stop. End it and start again.")


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        return probe.connect_ex(str(path)) == 0
