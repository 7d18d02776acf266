"""One stretch of speech, from sound to the text that is sent.

The prompt helps Whisper with spelled codes and harms the rest: it writes digits as if they were a code, and takes
"How far" for "Alpha". So a phrase is heard again without it, unless the prompt's work is all there is to see.
"""

import functools
import re
from typing import TYPE_CHECKING

import structlog

from app.contracts.errors import Refusal
from app.contracts.snapshots import ChatRef
from app.contracts.voice import SAMPLE_RATE
from app.modules.voice.codes.words import split_words
from app.modules.voice.heard import Heard
from app.modules.voice.prompt import is_made_up
from app.modules.voice.spelling import Speller
from app.modules.voice.written import Written

if TYPE_CHECKING:
    from app.modules.voice.transcriber import Transcriber

log = structlog.get_logger()

_THREE_DIGITS = re.compile(r"\d(?:[\s,.-]*\d){2}")


class Listener:
    def __init__(self, transcriber: "Transcriber", speller: Speller, chat: ChatRef) -> None:
        self._transcriber = transcriber
        self._speller = speller
        self._chat = chat

    async def partial(self, pcm: bytes) -> str:
        text = await self._transcriber.partial(pcm)
        return "" if is_made_up(text, _seconds(pcm)) else text

    async def final(self, pcm: bytes) -> Written:
        """Empty if there were no words."""
        heard = await self._transcriber.final(pcm)
        prompted = await self._write(heard, pcm)
        # Our worker keeps the encoded audio, so hearing it again costs little. Another server starts from nothing.
        is_cheap = bool(heard.tokens)
        if not (_has_loose_digits(prompted) or (is_cheap and not prompted.settled_codes)):
            return prompted
        try:
            plain = await self._write(await self._transcriber.final(pcm, prompted=False), pcm)
        except Refusal as refusal:
            log.warning("a phrase was heard only with the prompt", reason=str(refusal))
            return prompted
        return prompted if _needs_the_prompt(prompted, plain) else Written(plain[0].upper()[0] + plain[1:], plain.codes)

    async def respell(self, text: Written) -> Written:
        """For a phrase of several parts, where a pause may have fallen inside a code."""
        try:
            again = await self._speller.spell(text, self._chat)
        except Refusal:
            return text
        return again if again.settled_codes > text.settled_codes else text

    async def _write(self, heard: Heard, pcm: bytes) -> Written:
        if is_made_up(heard, _seconds(pcm)):
            return Written("")
        try:
            return await self._speller.spell(heard, self._chat, functools.partial(self._transcriber.score, pcm))
        except Refusal as refusal:
            log.warning("codes were left as heard", reason=str(refusal))
            return Written(heard)


def _has_loose_digits(text: Written) -> bool:
    without_codes = re.sub(r"\w+", lambda word: ";" if word[0] in text.settled_codes else word[0], text)
    return _THREE_DIGITS.search(without_codes) is not None


def _needs_the_prompt(prompted: Written, plain: Written) -> bool:
    if not plain or prompted.settled_codes - plain.settled_codes:
        return True
    # Letters that make no known code are still closer to what was said than the words that they sound like.
    return not plain.settled_codes and _letters(prompted) > max(_letters(plain), 1)


def _letters(text: str) -> int:
    return sum(len(word.readings[0]) for word in split_words(text) if word.spelled)


def _seconds(pcm: bytes) -> float:
    return len(pcm) / 2 / SAMPLE_RATE
