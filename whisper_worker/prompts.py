"""A client that does not know which language will be spoken sends a line of prompt for each."""

import re

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def prompt_for(language: str, prompt: str) -> str:
    """Whisper copies its prompt's alphabet, so a line in the wrong one does harm."""
    if language not in ("ru", "en"):
        return prompt
    lines = [line for line in prompt.split("\n") if bool(_CYRILLIC.search(line)) == (language == "ru")]
    return "\n".join(lines).strip() or prompt
