from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Literal

from app.contracts.errors import Refusal
from app.platform.errors import StartupError

Verdict = Literal["ok", "warning", "FAILED", "off", "skipped"]
Outcome = tuple[Verdict, str]


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Verdict
    detail: str
    """Unless all is well: the cause, then the remedy."""


async def attempt(check: str, trial: Awaitable[Outcome]) -> Finding:
    """Our own errors already name their cause and remedy."""
    try:
        return Finding(check, *await trial)
    except (Refusal, StartupError) as error:
        return Finding(check, "FAILED", str(error))
