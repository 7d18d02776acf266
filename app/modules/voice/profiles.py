"""What is known of particular speech models. Nothing else looks at a model's name."""

import re
from dataclasses import dataclass

from app.modules.voice.prompt import LARGE_MODEL_PROMPT, PROMPT


@dataclass(frozen=True)
class Profile:
    names: str
    """A pattern that the model's name contains, in any letter case."""
    prompt: str


# The first that fits is used. The last fits every name.
PROFILES = (
    Profile(names="large|turbo", prompt=LARGE_MODEL_PROMPT),
    Profile(names="", prompt=PROMPT),
)


def profile_of(model: str) -> Profile:
    return next(profile for profile in PROFILES if re.search(profile.names, model, re.IGNORECASE))
