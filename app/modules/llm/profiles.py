"""All that the gateway knows of particular language models. The first profile whose pattern is in the name applies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

SMALL_BELOW_PARAMETERS = 5e9
# The size in "Qwen3-4B" or "SmolLM2-135M", but not the active experts in "30B-A3B" or the context in "7B-1M".
_SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(\d{1,4}(?:\.\d+)?(?=b)|\d{2,3}(?=m))([bm])(?![a-z])")


@dataclass(frozen=True)
class Profile:
    pattern: str = ""
    few_examples: bool = False
    context_tokens: int | None = None
    """Assumed where the server reports none."""
    call_bias: Mapping[str, int] = field(default_factory=dict)
    """Added to tokens' logits when a tool may be called."""
    text_bias: Mapping[str, int] = field(default_factory=dict)
    """The same, when only text is wanted."""


_PROFILES = (
    # Its tokenizer needs up to a third more tokens for the same text.
    Profile("smollm2", few_examples=True),
    Profile(
        "smollm3",
        # Where a look-up is due, <tool_call> trails the first word of a guess by up to 5; in small talk, by 19.
        call_bias={"128015": 6},
        # Its markers, from <think> to </tool_call>, and its unused tokens have almost one embedding, so any may
        # stand for a call. 128012 ends the answer.
        text_bias={str(token): -100 for token in range(128_000, 128_256) if token != 128_012},
    ),
    # OpenAI reports no context. These models have 128,000 tokens or more, but each one is paid for.
    Profile(r"(^|/)(gpt-(4o|4\.|[5-9])|o[134])", context_tokens=32_768),
    Profile(),
)


def profile_of(name: str) -> Profile:
    return next(profile for profile in _PROFILES if re.search(profile.pattern, name, re.IGNORECASE))


def is_small(name: str) -> bool:
    size = _SIZE_IN_NAME.search(name.lower())
    return size is not None and float(size[1]) * {"b": 1e9, "m": 1e6}[size[2]] < SMALL_BELOW_PARAMETERS
