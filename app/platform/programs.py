"""Finds PostgreSQL and Node.js on this machine, or fetches them from conda-forge. Every call blocks.

The build hook imports this file before the project's dependencies exist, so it imports others lazily.
"""

import asyncio
import fcntl
import glob
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from app.platform.errors import StartupError

OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 17
FETCHED_NODE = 22

_POSTGRES_PROGRAMS = ("postgres", "initdb", "pg_ctl")
_POSTGRES_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/usr/libexec/postgresql*",
    "/usr/local/pgsql/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
)
_COMPLETE = ".complete"


def postgres_bin_dir(major: int | None = None) -> Path:
    """The folder of the server programs: the newest, or of `major`, since a data folder opens only with its own."""
    installed = {
        version[0]: folder
        for folder in _postgres_folders()
        if all((folder / name).exists() for name in _POSTGRES_PROGRAMS) and (version := _version(folder / "postgres"))
    }
    usable = [found for found in installed if (found == major if major else found >= OLDEST_POSTGRES)]
    if usable:
        return installed[max(usable)]
    wanted = major or FETCHED_POSTGRES
    return _fetched("postgresql", wanted, remedy=f"Install PostgreSQL {wanted}, or set CHAT_AGENT_DATABASE_URL.")


def installed_node_bin_dir() -> Path | None:
    """The folder of this machine's `node`, if it has `npm` and is new enough for Vite."""
    node = shutil.which("node")
    version = _version(Path(node)) if node and shutil.which("npm") else None
    if node and version and ((20, 19) <= version < (21, 0) or version >= (22, 12)):
        return Path(node).parent
    return None


def node_bin_dir() -> Path:
    return installed_node_bin_dir() or _fetched("nodejs", FETCHED_NODE, remedy="Install Node.js 22.12 or newer.")


def _postgres_folders() -> Iterator[Path]:
    """Of two with the same major version, the later wins."""
    for pattern in _POSTGRES_FOLDERS:
        yield from map(Path, sorted(glob.glob(pattern)))  # noqa: PTH207 (the patterns are absolute)
    if on_path := shutil.which("postgres"):
        folder = Path(on_path).resolve().parent
        if os.geteuid() != 0 or _open_to_others(folder):
            yield folder


def _open_to_others(folder: Path) -> bool:
    return all(step.stat().st_mode & 0o001 for step in (folder, *folder.parents))


def _version(program: Path) -> tuple[int, int] | None:
    try:
        output = subprocess.run([program, "--version"], capture_output=True, text=True, check=True, timeout=30).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    found = re.search(r"(\d+)(?:\.(\d+))?", output)
    return (int(found[1]), int(found[2] or 0)) if found else None


def _cache_dir() -> Path:
    import platformdirs

    # Under root, PostgreSQL runs as another user, who cannot enter root's home.
    cache = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    return cache("chat-agent") / "programs"


def _fetched(package: str, major: int, remedy: str) -> Path:
    prefix = _cache_dir() / f"{package}-{major}"
    if (prefix / _COMPLETE).exists():
        return prefix / "bin"
    if importlib.util.find_spec("rattler") is None:
        raise StartupError(
            f"{package} {major} was not found. {remedy} With the `embedded` extra, it is fetched for you."
        )
    print(f"Fetching {package} {major} from conda-forge into {prefix}", file=sys.stderr)
    # A process of its own, so that the solver's memory is given back and a strict umask does not apply.
    fetch = subprocess.run(
        [sys.executable, "-m", "app.platform.programs", f"{package} {major}.*", prefix],
        cwd=Path(__file__).parents[2],
        umask=0o022,
        capture_output=True,
        text=True,
    )
    if not (prefix / _COMPLETE).exists():
        cause = fetch.stderr.strip() or f"exit code {fetch.returncode}"
        raise StartupError(f"Could not fetch {package} {major} from conda-forge: {cause}\n{remedy}")
    return prefix / "bin"


async def _install(spec: str, prefix: Path) -> None:
    import rattler

    downloads = prefix.with_suffix(".downloads")
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    shutil.rmtree(downloads)


def _install_once(spec: str, prefix: Path) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (prefix / _COMPLETE).exists():
            return
        shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted fetch left
        asyncio.run(_install(spec, prefix))
        (prefix / _COMPLETE).touch()


if __name__ == "__main__":
    try:
        _install_once(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:
        sys.exit(str(error))
