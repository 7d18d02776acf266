"""Child processes that end when we do."""

import asyncio
import contextlib
import ctypes
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

_PR_SET_PDEATHSIG = 1


def _on_parent_death(sent: signal.Signals) -> Callable[[], object] | None:
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(sent))


def spawn(
    command: Sequence[str | Path], *, stop_signal: signal.Signals = signal.SIGTERM, **options: Any
) -> subprocess.Popen[bytes]:
    """Call it on the main thread: Linux sends `stop_signal` when the spawning thread ends.

    The child has its own session, so Ctrl-C reaches only us and we choose the order of shutdown.
    """
    options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.Popen(command, start_new_session=True, preexec_fn=_on_parent_death(stop_signal), **options)


async def stop(process: subprocess.Popen[bytes], sent: signal.Signals = signal.SIGTERM, grace_s: float = 5) -> None:
    process.send_signal(sent)
    try:
        await asyncio.to_thread(process.wait, grace_s)
    except subprocess.TimeoutExpired:
        process.kill()
        await asyncio.to_thread(process.wait)


async def exit_code(process: subprocess.Popen[bytes]) -> int:
    while (code := process.poll()) is None:  # noqa: ASYNC110 (uvloop's subprocesses cannot change user)
        await asyncio.sleep(0.2)
    return code


@contextlib.asynccontextmanager
async def child(command: Sequence[str | Path], **options: Any) -> AsyncIterator[subprocess.Popen[bytes]]:
    process = spawn(command, **options)
    try:
        yield process
    finally:
        await stop(process)


async def output_lines(process: subprocess.Popen[bytes]) -> AsyncIterator[bytes]:
    """The lines of a child started with `stdout=subprocess.PIPE`, until it exits."""
    reader = asyncio.StreamReader()
    transport, _ = await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), process.stdout
    )
    try:
        async for line in reader:
            yield line
    finally:
        transport.close()
