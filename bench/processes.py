"""Starting what is measured, and reading its CPU and memory."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import platformdirs
import psutil

from app.platform import children
from tests.support.app import free_port

ROOT = Path(__file__).parents[1]
PEERS = Path(os.environ.get("PEERS") or platformdirs.user_cache_path("chat-agent-peers"))
_PEER_PACKAGES = {
    "chainlit": ["chainlit==2.12.0", "openai", "uvloop", "httptools"],
    "pai": ["pydantic-ai-slim[openai,ag-ui]==2.82.0", "uvicorn[standard]"],
}


def install_peers() -> None:
    """Each in an environment of its own, outside the checkout."""
    uv = shutil.which("uv", path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}") or "uv"
    for name, packages in _PEER_PACKAGES.items():
        subprocess.run([uv, "venv", "-q", "--allow-existing", "--python", sys.executable, PEERS / name], check=True)
        subprocess.run([uv, "pip", "install", "-q", "--compile-bytecode", "-p", PEERS / name, *packages], check=True)


@contextlib.asynccontextmanager
async def listening(command: Sequence[str | Path], **env: str) -> AsyncIterator[tuple[int, str]]:
    """Runs a server on a free port, which replaces `PORT` in the command. Gives its pid and URL."""
    port = free_port()
    arguments = [str(port) if argument == "PORT" else argument for argument in command]
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": os.environ | env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        async with children.child(arguments, **options) as process:
            while True:
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} exited with {process.returncode}")
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                await asyncio.sleep(0.1)
            yield process.pid, f"http://127.0.0.1:{port}"


def cpu_seconds(pid: int) -> float:
    """Of the process and all under it, alive or not: PostgreSQL and the sandbox's workers are its children."""
    root, total = psutil.Process(pid), 0.0
    for process in [root, *root.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def resident_mb(pid: int) -> int:
    return round(psutil.Process(pid).memory_info().rss / 1e6)
