"""Files that must survive a crash whole, or keep two workers apart."""

import fcntl
import os
import tempfile
from pathlib import Path
from typing import IO


def replace_file(path: Path, text: str) -> None:
    """Readable by its owner alone, and on disk when this returns."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, suffix=".tmp", delete=False) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def unlock(file: IO[bytes]) -> None:
    """Unlike closing, this also frees the lock of a daemon that inherited the file."""
    fcntl.flock(file, fcntl.LOCK_UN)
