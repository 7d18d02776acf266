"""Encrypts a stack's variables at rest. All of them: a URL with a password is a secret under any name.

A stored version is a JSON object if it was written without a key, and a Fernet token if it was written with one.
"""

import base64
import hashlib
import json
from collections.abc import Sequence

import structlog
from cryptography.fernet import Fernet, InvalidToken
from pydantic import SecretStr
from sqlalchemy import select, update

from app.contracts.errors import Refusal
from app.contracts.ops import VARIABLES_LOCKED
from app.modules.ops import strings
from app.modules.ops.tables import variables
from app.platform.database.engine import Database
from app.platform.errors import StartupError

log = structlog.get_logger()

Stored = dict[str, str] | str


class Vault:
    def __init__(self, keys: Sequence[SecretStr]) -> None:
        """The first key encrypts. The others only read what was encrypted before it replaced them."""
        digests = (hashlib.sha256(key.get_secret_value().encode()).digest() for key in keys)
        self._ciphers = [Fernet(base64.urlsafe_b64encode(digest)) for digest in digests]

    @property
    def encrypts(self) -> bool:
        return bool(self._ciphers)

    def seal(self, values: dict[str, str]) -> Stored:
        return self._ciphers[0].encrypt(json.dumps(values).encode()).decode() if self._ciphers else values

    def open(self, stored: Stored) -> dict[str, str]:
        return self._open(stored)[0]

    async def reseal(self, database: Database) -> None:
        """Brings every stored version under the first key, or none if one cannot be read."""
        async with database.transaction() as connection:
            rows = (await connection.execute(select(variables))).all()
            try:
                opened = [(row, *self._open(row.content)) for row in rows]
            except Refusal as refusal:
                raise StartupError(str(refusal)) from None
            outdated = [(row, values) for row, values, is_current in opened if not is_current]
            for row, values in outdated:
                same_row = [column == row._mapping[column] for column in variables.primary_key]
                await connection.execute(update(variables).where(*same_row).values(content=self.seal(values)))
        if outdated:
            log.info("stack variables encrypted", versions=len(outdated))
        elif rows and not self.encrypts:
            log.warning("stack variables are stored unencrypted; set CHAT_AGENT_OPS_SECRET_KEY")

    def _open(self, stored: Stored) -> tuple[dict[str, str], bool]:
        """The values, and whether `seal` would store them the same way now."""
        if isinstance(stored, dict):
            return dict(stored), not self.encrypts
        for cipher in self._ciphers:
            try:
                return json.loads(cipher.decrypt(stored)), cipher is self._ciphers[0]
            except InvalidToken:
                continue
        raise Refusal(VARIABLES_LOCKED, strings.WRONG_KEY())
