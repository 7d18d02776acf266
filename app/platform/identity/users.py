"""Who is calling."""

import hashlib
import re
from dataclasses import dataclass

from app.contracts.chats import Role

MAX_NAME_CHARS = 254
_SUBJECT_SAFE = re.compile(r"[A-Za-z0-9_-]{1,64}")


def user_id_for(name: str) -> str:
    """One subject token, distinct for distinct names: `~` marks a derived id, and no plain name has one."""
    if _SUBJECT_SAFE.fullmatch(name):
        return name
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:24]
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:32]}~{digest}"


@dataclass(frozen=True)
class User:
    name: str
    role: Role
    key_id: str | None = None
    login_hash: str | None = None

    @property
    def id(self) -> str:
        return user_id_for(self.name)

    @property
    def credential(self) -> str | None:
        """What must stay valid for this caller's sockets to stay open."""
        return self.login_hash or self.key_id


LOCAL_USER = User("user123", "admin")
