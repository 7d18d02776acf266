"""How likely Whisper finds a given text for a sound."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from faster_whisper.tokenizer import Tokenizer

from whisper_worker.errors import Rejected

_LEAST_PROBABILITY = 1e-12
"""JSON has no minus infinity."""


@dataclass(frozen=True)
class Scored:
    token: str
    logprob: float


def mean_logprob(tokens: list[Scored]) -> float:
    return sum(token.logprob for token in tokens) / len(tokens)


@dataclass(frozen=True)
class Scorer:
    whisper: Any
    tokenizer: Tokenizer
    encoded: Any
    start: list[int]
    """The decoder's prompt, which ends with <|notimestamps|>."""

    def tokens(self, text: str) -> list[Scored]:
        """Tokens that hold parts of one letter are joined."""
        ids = self.tokenizer.encode(f" {text}")
        if len(self.start) + len(ids) >= self.whisper.max_length or max(ids) >= self.tokenizer.eot:
            raise Rejected(400, "invalid_candidates", "A text is too long for Whisper, or holds a special token.")
        # `align` adds <|notimestamps|> itself. Its timings are of no use here, so it is given next to no frames.
        (aligned,) = self.whisper.model.align(self.encoded, self.start[:-1], [ids], 2, median_filter_width=1)
        logprobs = iter(np.log(np.clip(aligned.text_token_probs, _LEAST_PROBABILITY, 1)).tolist())
        pieces, groups = self.tokenizer.split_tokens_on_unicode(ids)
        return [Scored(piece, sum(islice(logprobs, len(group)))) for piece, group in zip(pieces, groups, strict=True)]
