"""Writes the codes in a transcript as a typist would, asking the domain which of them exist."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import structlog

from app.contracts.base import Json, Traced
from app.contracts.errors import Refusal
from app.contracts.snapshots import GET_PLACES, READ, TAKE_SNAPSHOT, ChatRef, PlacesQuery, Read
from app.contracts.voice import FIND_CODES, GET_VOCABULARY, CodesQuery, KnownCodes, Vocabulary
from app.modules.voice.codes import familiar, sounds, suspects, verdict, vowels
from app.modules.voice.codes.alphabet import Language
from app.modules.voice.codes.doubts import Doubts
from app.modules.voice.codes.familiar import Familiar
from app.modules.voice.codes.spelled import Spelled
from app.modules.voice.codes.words import Found, language_of, rewrite, split_words, tidy
from app.modules.voice.heard import Heard, Token
from app.modules.voice.prompt import without_copied_capitals
from app.platform.bus import Bus

log = structlog.get_logger()

_VOCABULARY_LIFE_S = 30
_NEAREST_AIRPORTS = 8
_NEXT_FLIGHTS = 20

Score = Callable[[Language, list[str]], Awaitable[list[list[Token]]]]
"""Gives the tokens of each text as Whisper scores them for the phrase's audio."""


class Speller:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._vocabulary = Vocabulary()
        self._index = sounds.SoundIndex(self._vocabulary)
        self._lineup = suspects.Lineup(self._vocabulary, self._index)
        self._fresh_until = 0.0
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> None:
        """An old vocabulary costs at most a guess, because each guess is checked against the current data."""
        async with self._refreshing:
            if time.monotonic() >= self._fresh_until:
                vocabulary = await self._bus.call(GET_VOCABULARY, Traced())
                if vocabulary != self._vocabulary:
                    self._index, self._vocabulary = await asyncio.to_thread(sounds.SoundIndex, vocabulary), vocabulary
                    self._lineup = suspects.Lineup(vocabulary, self._index)
                self._fresh_until = time.monotonic() + _VOCABULARY_LIFE_S

    async def spell(self, heard: str, chat: ChatRef, score: Score | None = None) -> str:
        """Four passes, from exact to likely. Each sees only the words that those before it left."""
        await self.refresh()
        text = tidy(heard)
        words, language = split_words(text), language_of(text)

        spelled = Spelled(words)
        known = await self._known(spelled.airports, spelled.flights)
        found = vowels.reconsider(words, spelled.choose(known), self._lineup.main)
        flights = set(known.flights)

        guesses = await asyncio.to_thread(self._index.guess, words, language, found)
        if any(guess.sure for guess in guesses):
            airports, numbers = ({g.code for g in guesses if g.is_flight is wanted} for wanted in (False, True))
            known = await self._known(sorted(airports), sorted(numbers))
            found += sounds.choose(guesses, known)
            flights.update(known.flights)

        likely = await self._familiar(chat, language, {item.code for item in found} & flights)
        found += await asyncio.to_thread(familiar.recognise, words, language, found, likely)

        if score and isinstance(heard, Heard) and heard.tokens:
            try:
                found += await self._listen_again(text, Doubts(words, language, found, heard.tokens), score)
            except Refusal as refusal:
                log.warning("doubtful words were left as heard", reason=str(refusal))
        return without_copied_capitals(rewrite(text, found))

    async def _listen_again(self, text: str, doubts: Doubts, score: Score) -> list[Found]:
        airports = await asyncio.to_thread(self._lineup.airports, doubts) if doubts.spans else []
        known = await self._known([airport.code for airport in airports], self._lineup.flight_numbers(doubts))
        lined_up = [airport for airport in airports if airport.code in known.airports]
        lined_up += suspects.flights(doubts, known.flights)
        if not lined_up:
            return []
        scored = await score(language_of(text), [verdict.candidate(text, suspect) for suspect in lined_up])
        return verdict.choose(text, lined_up, scored)

    async def _known(self, airports: list[str], flights: list[str]) -> KnownCodes:
        if not airports and not flights:
            return KnownCodes()
        return await self._bus.call(FIND_CODES, CodesQuery(airports=airports, flights=flights))

    async def _familiar(self, chat: ChatRef, language: Language, named_flights: set[str]) -> list[Familiar]:
        """The airports near the aircraft, and those that flights go to."""
        snapshot = await self._bus.call(TAKE_SNAPSHOT, chat)

        async def read(function: str, **arguments: Json) -> Json:
            return (await self._bus.call(READ, Read(snapshot=snapshot, function=function, kwargs=arguments))).value

        nearest = await read("airports_nearest", limit=_NEAREST_AIRPORTS)
        expected = {(await read("flight_get", flight_number=number))["to"] for number in named_flights}
        flights = await read("flights_list", limit=_NEXT_FLIGHTS)
        places = await self._bus.call(GET_PLACES, PlacesQuery(snapshot=snapshot, codes=[at["code"] for at in nearest]))
        names = {at.code: at.name_ru if language == "ru" else at.name.split(" ")[0] for at in places.airports}
        codes = {*names, *expected, *(flight["to"] for flight in flights)}
        return [Familiar(code, names.get(code) or "", code in expected) for code in sorted(codes)]
