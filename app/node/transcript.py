"""What a task's commands write."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from app.contracts.masking import mask
from app.contracts.ops import MAX_OUTPUT_CHARS

CUT_NOTE = "[earlier output was cut]\n"
_LONGEST_CHARACTER = 4
_LONGEST_URL_PASSWORD = 512


class Transcript:
    """A nameless file, not a pipe: a command can start a daemon, or outlive the agent, and never blocks on it."""

    def __init__(self, folder: Path, secrets: Sequence[str]) -> None:
        self.file = tempfile.TemporaryFile("a+b", buffering=0, dir=folder)  # noqa: SIM115 (see `close`)
        self._secrets = secrets

    def close(self) -> None:
        self.file.close()

    def note(self, line: str) -> None:
        self.file.write(f"{line}\n".encode())

    def mask(self, text: str) -> str:
        return mask(text, self._secrets)

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def tail(self, *, whole_lines: bool = False) -> str:
        """The masked end. While a command runs, ask for whole lines: the last one may stop inside a secret."""
        # A secret that the read starts in the middle of cannot be recognised, so that much is thrown away.
        margin = max([_LONGEST_URL_PASSWORD, *map(len, self._secrets)])
        window = (MAX_OUTPUT_CHARS + margin) * _LONGEST_CHARACTER
        start = max(0, self.size - window)
        text = os.pread(self.file.fileno(), window, start).decode(errors="replace")
        text = self.mask(text[: text.rfind("\n") + 1] if whole_lines else text)
        if start == 0 and len(text) <= MAX_OUTPUT_CHARS:
            return text
        return CUT_NOTE + text[margin if start else 0 :][len(CUT_NOTE) - MAX_OUTPUT_CHARS :]
