"""Which suspects the audio bears out, by how likely Whisper finds their letters in the place of the doubtful words."""

import math
import re
from collections.abc import Sequence

from app.modules.voice.codes.suspects import Suspect
from app.modules.voice.codes.words import Found
from app.modules.voice.heard import Token, by_character

# The weights of a logistic model, fitted on the tuning voices. All but the first two weigh log probabilities.
_BIAS = 0.3
_COST = -0.85
_FIRST_LETTER = 0.24
"""Less than the others, because a first letter surprises Whisper even when it is right."""
_LATER_LETTERS = 0.36
_NEXT_WORD = 0.21
_SURE = 0.5
"""The probability above which a suspect is written into the phrase."""
_NEXT = re.compile(r"\W*\w{0,8}")


def candidate(text: str, suspect: Suspect) -> str:
    """The phrase up to the word after the suspect. What follows would cost time and tell nothing."""
    following = _NEXT.match(text, suspect.letters_end)
    after = following[0] if following else ""
    return f"{_before(text, suspect)}{suspect.letters}{' ' * after[:1].isalnum()}{after}".rstrip()


def choose(text: str, suspects: Sequence[Suspect], scored: Sequence[Sequence[Token]]) -> list[Found]:
    """`scored` has the tokens of each suspect's `candidate`. Rivals for the same words share one probability."""
    odds = [(suspect, _odds(text, suspect, tokens)) for suspect, tokens in zip(suspects, scored, strict=True)]
    return [
        suspect
        for suspect, own in odds
        if own > _SURE * (1 + sum(other for rival, other in odds if rival.overlaps(suspect)))
    ]


def _before(text: str, suspect: Suspect) -> str:
    return f"{text[: suspect.start].rstrip()} {suspect.lead}".lstrip()


def _odds(text: str, suspect: Suspect, tokens: Sequence[Token]) -> float:
    scored, logprobs = by_character(tokens)
    start = len(scored) - len(scored.lstrip()) + len(_before(text, suspect))
    end = start + len(suspect.letters)
    signs = zip(scored[start:end], logprobs[start:end], strict=True)
    first, *later = [logprob for sign, logprob in signs if sign.isalpha() and logprob] or [0.0]
    return math.exp(
        _BIAS
        + _COST * suspect.cost
        + _FIRST_LETTER * first
        + _LATER_LETTERS * sum(later)
        + _NEXT_WORD * sum(logprobs[end:])
    )
