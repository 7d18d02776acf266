"""Hiding secrets in text that leaves the machine or reaches a log."""

import re
from collections.abc import Iterable

MASK = "********"

_URL_PASSWORD = re.compile(r"(://[^\s/:@]{0,256}:)[^\s/]{1,256}(?=@)")
_CREDENTIAL = re.compile(r"(\bBearer |\bchat_agent_login=)[\w.~+/=-]+")


def mask(text: str, secrets: Iterable[str] = ()) -> str:
    """Hides each line of the given secrets, and whatever looks like a password in a URL, a token or our cookie."""
    lines = {line for secret in secrets for line in secret.splitlines() if line.strip()}
    if lines:
        # The longest first, or a secret that starts with another would be left half shown.
        text = re.sub("|".join(map(re.escape, sorted(lines, key=len, reverse=True))), MASK, text)
    return _CREDENTIAL.sub(rf"\1{MASK}", _URL_PASSWORD.sub(rf"\1{MASK}", text))
