"""Keys, and the logins traded for them. Both are 256 random bits, so a plain hash protects them."""

import hashlib
import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, insert, or_, select, union

from app.contracts.chats import Role
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.words import Phrase
from app.platform.database.engine import Database
from app.platform.identity.tables import keys, logins
from app.platform.identity.users import MAX_NAME_CHARS, User

LOGIN_LIFETIME = timedelta(days=30)
BAD_NAME = Phrase(
    "platform.bad_user_name",
    "A name is 1 to {limit} printable characters, with no outer spaces.",
    "В имени должно быть от 1 до {limit} печатных символов, без пробелов по краям.",
)

_OWNER = select(keys.c.name, keys.c.role, keys.c.id)
_BY_KEY = _OWNER.where(keys.c.hash == bindparam("hash"))
_BY_LOGIN = _OWNER.join(logins).where(logins.c.hash == bindparam("hash"), logins.c.expires_at > func.now())


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, name: str, role: Role = "user") -> str:
        if not 0 < len(name) <= MAX_NAME_CHARS or not name.isprintable() or name != name.strip():
            raise Refusal(BAD_REQUEST, BAD_NAME(limit=MAX_NAME_CHARS))
        key_id = secrets.token_hex(4)
        key = f"ca_{key_id}_{secrets.token_urlsafe(32)}"
        await self._database.run(insert(keys).values(id=key_id, name=name, role=role, hash=_hash(key)))
        return key

    async def listed(self) -> Sequence[Row[Any]]:
        return await self._database.run(_OWNER.add_columns(keys.c.created_at).order_by(keys.c.name, keys.c.created_at))

    async def revoke(self, name_or_id: str) -> int:
        matches = or_(keys.c.name == name_or_id, keys.c.id == name_or_id)
        return len(await self._database.run(delete(keys).where(matches).returning(keys.c.id)))

    async def owner_of_key(self, key: str) -> User | None:
        row = await self._database.first(_BY_KEY, {"hash": _hash(key)})
        return User(row.name, row.role, row.id) if row else None

    async def owner_of_login(self, token: str) -> User | None:
        row = await self._database.first(_BY_LOGIN, {"hash": _hash(token)})
        return User(row.name, row.role, row.id, _hash(token)) if row else None

    async def log_in(self, user: User) -> str:
        token = secrets.token_urlsafe(32)
        await self._database.run(delete(logins).where(logins.c.expires_at < func.now()))
        values = {"hash": _hash(token), "key_id": user.key_id, "expires_at": func.now() + LOGIN_LIFETIME}
        await self._database.run(insert(logins).values(values))
        return token

    async def log_out(self, token: str) -> None:
        await self._database.run(delete(logins).where(logins.c.hash == _hash(token)))

    async def still_valid(self, credentials: Collection[str]) -> set[str]:
        """Which of these `User.credential` values have not been revoked and have not expired."""
        valid = union(
            select(keys.c.id).where(keys.c.id.in_(credentials)),
            select(logins.c.hash).where(logins.c.hash.in_(credentials), logins.c.expires_at > func.now()),
        )
        return {row[0] for row in await self._database.run(valid)}
