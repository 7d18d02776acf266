"""What is known of the model in use, and how long that lets a prompt be."""

from dataclasses import dataclass
from functools import cached_property

from app.contracts.llm_details import ServerKind
from app.modules.llm.profiles import Profile, profile_of
from app.modules.llm.settings import DEFAULT_INPUT_TOKENS

# A prompt travels in one bus message, of 1 MiB.
_MOST_INPUT_TOKENS = 100_000


@dataclass(frozen=True)
class ModelCard:
    name: str
    small: bool
    context_tokens: int | None = None
    """As the server reports it."""
    server: ServerKind = "other"
    listed: bool = True
    others: tuple[str, ...] = ()
    """The server's other models, without those known to lack tools."""
    lacks_tools: bool = False
    loaded: bool = True
    """Ollama settles a model's context only as it loads it."""

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.name)

    def input_budget(self, fixed: int | None, output: int) -> int:
        if context := self.context_tokens or (None if fixed else self.profile.context_tokens):
            return min(fixed or _MOST_INPUT_TOKENS, context - min(output, context // 4))
        return fixed or DEFAULT_INPUT_TOKENS
