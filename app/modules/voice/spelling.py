"""Writes the codes in a transcript as a typist would, asking the domain which of them exist."""

import asyncio
import time

from app.contracts.base import Traced
from app.contracts.voice import FIND_CODES, GET_VOCABULARY, CodesQuery, KnownCodes, Vocabulary
from app.modules.voice.codes import sounds
from app.modules.voice.codes.spelled import Spelled
from app.modules.voice.codes.words import language_of, rewrite, split_words, unshout
from app.platform.bus import Bus

_VOCABULARY_LIFE_S = 30


class Speller:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._vocabulary = Vocabulary()
        self._index = sounds.SoundIndex(self._vocabulary)
        self._fresh_until = 0.0
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> None:
        """An old vocabulary costs at most a guess, because each guess is checked against the current data."""
        async with self._refreshing:
            if time.monotonic() >= self._fresh_until:
                vocabulary = await self._bus.call(GET_VOCABULARY, Traced())
                if vocabulary != self._vocabulary:
                    self._index, self._vocabulary = await asyncio.to_thread(sounds.SoundIndex, vocabulary), vocabulary
                self._fresh_until = time.monotonic() + _VOCABULARY_LIFE_S

    async def spell(self, heard: str) -> str:
        await self.refresh()
        text = unshout(heard)
        words = split_words(text)
        spelled = Spelled(words)
        found = spelled.choose(await self._known(spelled.airports, spelled.flights))
        guesses = await asyncio.to_thread(self._index.guess, words, language_of(text), found)
        if any(guess.sure for guess in guesses):
            airports, flights = ({g.code for g in guesses if g.is_flight is wanted} for wanted in (False, True))
            found += sounds.choose(guesses, await self._known(sorted(airports), sorted(flights)))
        return rewrite(text, found)

    async def _known(self, airports: list[str], flights: list[str]) -> KnownCodes:
        if not airports and not flights:
            return KnownCodes()
        return await self._bus.call(FIND_CODES, CodesQuery(airports=airports, flights=flights))
