"""Logs on stderr with secrets masked. Stdout belongs to the MCP protocol."""

import logging
import sys
from collections.abc import Sequence

from app.contracts.masking import mask

LEVELS = ("debug", "info", "warning", "error", "critical")


class _MaskingFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return mask(super().format(record), self._secrets)


def configure_logs(level: str, secrets: Sequence[str]) -> None:
    number = logging.getLevelNamesMapping()[level.upper()]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_MaskingFormatter(secrets))
    # Libraries log payloads below WARNING, and a payload can hold a stack's secrets.
    logging.basicConfig(handlers=[handler], level=max(number, logging.WARNING), force=True)
    logging.getLogger("app").setLevel(number)
