"""Writes the codes in a transcript as a typist would, asking the domain which of them exist."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import structlog

from app.contracts.base import Json, Traced
from app.contracts.errors import Refusal
from app.contracts.geo import Place
from app.contracts.snapshots import GET_PLACES, READ, TAKE_SNAPSHOT, ChatRef, PlacesQuery, Read, Snapshot
from app.contracts.voice import FIND_CODES, GET_VOCABULARY, CodesQuery, KnownCodes, Vocabulary
from app.modules.voice.codes import familiar, offers, sounds, suspects, verdict, vowels
from app.modules.voice.codes.alphabet import Language
from app.modules.voice.codes.doubts import Doubts
from app.modules.voice.codes.familiar import Familiar
from app.modules.voice.codes.offers import Offer, Slot
from app.modules.voice.codes.spelled import Spelled
from app.modules.voice.codes.words import Found, language_of, split_words, tidy
from app.modules.voice.heard import Heard, Token
from app.modules.voice.prompt import without_copied_capitals
from app.modules.voice.written import Written, write
from app.platform.bus import Bus

log = structlog.get_logger()

_VOCABULARY_LIFE_S = 30
_NEAREST_AIRPORTS = 8
_NEXT_FLIGHTS = 20

Score = Callable[[Language, list[str]], Awaitable[list[list[Token]]]]
"""Gives the tokens of each text as Whisper scores them for the phrase's audio."""


class _Lexicon:
    """The vocabulary, indexed for each pass. Building one takes a tenth of a second."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.main_airports = frozenset(vocabulary.main_airports)
        self.sounds = sounds.SoundIndex(vocabulary)
        self.suspects = suspects.Suspects(vocabulary, self.sounds)
        self.offers = offers.Offers(vocabulary, self.sounds)


class Speller:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._lexicon = _Lexicon(Vocabulary())
        self._fresh_until = 0.0
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> None:
        """An old vocabulary costs at most a guess, because each guess is checked against the current data."""
        async with self._refreshing:
            if time.monotonic() >= self._fresh_until:
                vocabulary = await self._bus.call(GET_VOCABULARY, Traced())
                if vocabulary != self._lexicon.vocabulary:
                    self._lexicon = await asyncio.to_thread(_Lexicon, vocabulary)
                self._fresh_until = time.monotonic() + _VOCABULARY_LIFE_S

    async def spell(self, heard: str, chat: ChatRef, score: Score | None = None) -> Written:
        """Four passes, from exact to likely. Each sees only the words that those before it left."""
        await self.refresh()
        text = without_copied_capitals(tidy(heard))
        words, language = split_words(text), language_of(text)
        tokens = heard.tokens if isinstance(heard, Heard) else ()

        spelled = Spelled(words)
        known = await self._known(spelled.airports, spelled.flights)
        exact = vowels.reconsider(words, spelled.choose(known), self._lexicon.main_airports)
        found, flights = list(exact), set(known.flights)

        guesses = await asyncio.to_thread(self._lexicon.sounds.guess, words, language, found)
        if any(guess.sure for guess in guesses):
            airports, numbers = ({g.code for g in guesses if g.is_flight is wanted} for wanted in (False, True))
            known = await self._known(sorted(airports), sorted(numbers))
            found += sounds.choose(guesses, known)
            flights.update(known.flights)

        snapshot = await self._bus.call(TAKE_SNAPSHOT, chat)
        likely = await self._familiar(snapshot, language, {item.code for item in found} & flights)
        found += await asyncio.to_thread(familiar.recognise, words, language, found, likely)

        doubts = Doubts(words, language, found, tokens)
        if score and tokens:
            try:
                found += await self._listen_again(text, doubts, score)
            except Refusal as refusal:
                log.warning("doubtful words were left as heard", reason=str(refusal))

        names = [item for item in found if item.is_a_name]
        certain = names + [item for item in exact if self._is_beyond_doubt(item, doubts)]
        slots = offers.slots(found, await self._offers(doubts, found, certain, {airport.code for airport in likely}))
        return write(text, slots, await self._places(snapshot, slots))

    def _is_beyond_doubt(self, exact: Found, doubts: Doubts) -> bool:
        """Half of all three-letter words are some airport's code, so a minor airport is often a mishearing."""
        is_minor_airport = exact.code.isalpha() and exact.code not in self._lexicon.main_airports
        in_the_spelling_alphabet = any(word.icao and exact.start <= word.start < exact.end for word in doubts.words)
        return in_the_spelling_alphabet or not (is_minor_airport or doubts.is_doubted(exact))

    async def _offers(self, doubts: Doubts, found: list[Found], certain: list[Found], likely: set[str]) -> list[Offer]:
        airports_found = [item for item in found if not offers.is_flight(item.code)]
        flights_found = [item for item in found if offers.is_flight(item.code)]
        airports = await asyncio.to_thread(self._lexicon.offers.airports, doubts, certain + flights_found, likely)
        flights = await asyncio.to_thread(self._lexicon.offers.flights, doubts, certain + airports_found)
        known = await self._known(sorted({offer.code for offer in airports}), sorted({offer.code for offer in flights}))
        existing = {*known.airports, *known.flights}
        return [offer for offer in airports + flights if offer.code in existing]

    async def _places(self, snapshot: Snapshot, slots: list[Slot]) -> dict[str, Place]:
        """By the code as it was said, which may be the ICAO one."""
        said = {item.code for slot in slots for item in filter(None, [slot.written, *slot.offers])}
        codes = sorted(code for code in said if code.isalpha() and code.isupper())
        queries = [PlacesQuery(snapshot=snapshot, codes=[code]) for code in codes]
        answers = await asyncio.gather(*(self._bus.call(GET_PLACES, query) for query in queries))
        return {code: answer.airports[0] for code, answer in zip(codes, answers, strict=True)}

    async def _listen_again(self, text: str, doubts: Doubts, score: Score) -> list[Found]:
        airports = await asyncio.to_thread(self._lexicon.suspects.airports, doubts) if doubts.spans else []
        numbers = self._lexicon.suspects.flight_numbers(doubts)
        known = await self._known([airport.code for airport in airports], numbers)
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

    async def _familiar(self, snapshot: Snapshot, language: Language, named_flights: set[str]) -> list[Familiar]:
        """The airports near the aircraft, and those that flights go to."""

        async def read(function: str, **arguments: Json) -> Json:
            return (await self._bus.call(READ, Read(snapshot=snapshot, function=function, kwargs=arguments))).value

        nearest = await read("airports_nearest", limit=_NEAREST_AIRPORTS)
        expected = {(await read("flight_get", flight_number=number))["to"] for number in named_flights}
        flights = await read("flights_list", limit=_NEXT_FLIGHTS)
        places = await self._bus.call(GET_PLACES, PlacesQuery(snapshot=snapshot, codes=[at["code"] for at in nearest]))
        names = {at.code: at.name_ru if language == "ru" else at.name.split(" ")[0] for at in places.airports}
        codes = {*names, *expected, *(flight["to"] for flight in flights)}
        return [Familiar(code, names.get(code) or "", code in expected) for code in sorted(codes)]
