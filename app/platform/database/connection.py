"""A connection that notices silence, in both directions.

A statement may take long, so a quiet one is looked up through a new connection, and cut off unless the server is at
work on it. The server, in turn, ends a transaction whose process has gone quiet, so a living process keeps it busy.
"""

import asyncio
import contextlib
import os
import secrets
import select
import socket
import time
from typing import Any, Self, TypeVar

import psycopg
import structlog
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

from app.platform.tasks import Tasks

log = structlog.get_logger()
T = TypeVar("T")

QUIET_S = 3.0
IDLE_TRANSACTION_S = 5
LOCK_WAIT_S = 12
"""Longer than a frozen process can keep its locks, so those behind it are only delayed."""
LONGEST_STATEMENT_S = 600
_KEEP_BUSY_S = 1
_LAST_CHANCE_S = 1

# Set for each transaction, because behind a pooler a session's settings would reach other clients.
BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    f"SET LOCAL lock_timeout = '{LOCK_WAIT_S}s';"
    f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_TRANSACTION_S}s'"
)
# Also ends what has taken too long: outside a transaction, no timeout of ours is set.
_AT_WORK = f"""
    SELECT CASE WHEN now() - query_start > interval '1 s' * CASE wait_event_type
        WHEN 'Lock' THEN %s ELSE {LONGEST_STATEMENT_S} END THEN pg_cancel_backend(pid) END
    FROM pg_stat_activity
    WHERE application_name = %s AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'"""


class WatchedConnection(psycopg.AsyncConnection[Any]):
    _tasks: Tasks
    _name: str
    _options: tuple[str, dict[str, Any]] | None
    """How to open another connection. None in one that was opened to ask about another."""
    _last_heard = 0.0
    _has_lock_timeout = False
    _timer: asyncio.TimerHandle | None = None
    _inquiry: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, tasks: Tasks, conninfo: str = "", **options: Any) -> Self:
        connection = await cls._open(tasks, conninfo, options)
        try:
            # A pooler invents the process id that it announces. Behind one, the next statement may reach a server
            # connection that has not prepared it.
            row = await (await connection.execute("SELECT pg_backend_pid()")).fetchone()
        except BaseException:
            await connection.close()
            raise
        if row == (connection.info.backend_pid,):
            connection.prepare_threshold = 5
        connection._options = conninfo, options
        return connection

    @classmethod
    async def _open(cls, tasks: Tasks, conninfo: str, options: dict[str, Any]) -> Self:
        # The name finds it in pg_stat_activity, also through a pooler.
        name = f"{options.get('application_name', 'chat-agent')[:40]} {secrets.token_hex(6)}"
        ours: dict[str, Any] = {"application_name": name, "autocommit": True, "prepare_threshold": None}
        connection = await cls.connect(conninfo, **options | ours)
        connection._tasks, connection._name, connection._options = tasks, name, None
        return connection

    def closed_by_server(self) -> bool:
        """The server says nothing to an idle connection but goodbye."""
        if self.closed:
            return True
        poll = select.poll()
        poll.register(self.pgconn.socket, select.POLLIN)
        return bool(poll.poll(0))

    async def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        loop = asyncio.get_running_loop()
        self._stop_watching()
        self._timer = loop.call_later(QUIET_S, self._start_inquiry)
        try:
            return await super().wait(self._noting_progress(gen), *args, **kwargs)
        finally:
            self._stop_watching()
            self._has_lock_timeout = self._in_transaction()
            if self._in_transaction():
                self._timer = loop.call_later(_KEEP_BUSY_S, lambda: self._tasks.spawn(self._keep_busy()))

    def _in_transaction(self) -> bool:
        return self.pgconn.transaction_status == TransactionStatus.INTRANS

    def _noting_progress(self, gen: PQGen[T]) -> PQGen[T]:
        try:
            wanted = next(gen)
            while True:
                if ready := (yield wanted):
                    self._last_heard = time.monotonic()
                wanted = gen.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _start_inquiry(self) -> None:
        self._inquiry = self._tasks.spawn(self._cut_off_when_silent())

    def _stop_watching(self) -> None:
        for watcher in (self._timer, self._inquiry):
            if watcher:
                watcher.cancel()
        self._timer = self._inquiry = None

    async def _keep_busy(self) -> None:
        if self._in_transaction():
            with contextlib.suppress(psycopg.Error):
                await self.execute("SELECT", prepare=False)

    async def _cut_off_when_silent(self) -> None:
        give_up = time.monotonic() + LONGEST_STATEMENT_S + 2 * QUIET_S
        while time.monotonic() < give_up:
            asked = time.monotonic()
            at_work = await self._server_is_at_work()
            # The answer may have left the server a moment ago.
            await asyncio.sleep(QUIET_S if at_work else _LAST_CHANCE_S)
            if not at_work and self._last_heard < asked:
                break
        log.warning("a database connection went silent; closing it")
        with contextlib.suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(self.pgconn.socket)) as end:
            end.shutdown(socket.SHUT_RDWR)

    async def _server_is_at_work(self) -> bool:
        if self._options is None:
            return False
        lock_wait_s = LONGEST_STATEMENT_S if self._has_lock_timeout else LOCK_WAIT_S
        try:
            async with await self._open(self._tasks, *self._options) as other:
                return bool((await other.execute(_AT_WORK, [lock_wait_s, self._name])).rowcount)
        except psycopg.Error:
            return False
