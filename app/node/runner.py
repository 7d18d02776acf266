"""Runs one command: an argument list, with no shell."""

import asyncio
import contextlib
import os
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path

from app.node.drivers import Command
from app.node.transcript import Transcript

MAX_WRITTEN_BYTES = 64 * 1024 * 1024
SIZE_CHECK_S = 0.2
STOP_GRACE_S = 5


class TaskFailed(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


async def run_command(
    command: Command,
    *,
    directory: Path,
    environment: Mapping[str, str],
    transcript: Transcript,
    timeout_s: float,
    inherited_files: Sequence[int] = (),
) -> None:
    program = command[0]
    try:
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=directory,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=transcript.file,
            stderr=asyncio.subprocess.STDOUT,
            pass_fds=inherited_files,
            start_new_session=True,
        )
    except OSError as error:
        raise TaskFailed("command_failed", f"Cannot run `{program}` in {directory}: {error.strerror}.") from None
    size_limit = transcript.size + MAX_WRITTEN_BYTES
    try:
        async with asyncio.timeout(timeout_s):
            while not await _exits_within(process, SIZE_CHECK_S):
                if transcript.size > size_limit:
                    raise TaskFailed("command_failed", f"`{program}` was stopped after writing over 64 MiB.")
    except TimeoutError:
        raise TaskFailed("command_timeout", f"`{program}` was stopped after {timeout_s:.0f} s.") from None
    finally:
        if process.returncode is None:
            await _stop_group(process)
    if process.returncode != 0:
        raise TaskFailed("command_failed", f"`{program}` exited with {process.returncode}. See the output.")


async def _exits_within(process: asyncio.subprocess.Process, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(process.wait(), seconds)
    return process.returncode is not None


async def _stop_group(process: asyncio.subprocess.Process) -> None:
    for sent in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, sent)
        await _exits_within(process, STOP_GRACE_S)
