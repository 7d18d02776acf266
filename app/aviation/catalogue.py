"""The airport catalogue, and the one matcher behind the search box, the agent, voice and imports.

A catalogue never changes. Airports are numbered by row; private airfields follow the packed rows.
An edit hides the packed record of its row everywhere, but the packed names still lead to that row.
"""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.aviation import cities
from app.aviation.airports import Airport, AirportEdit
from app.aviation.gazetteer import Gazetteer
from app.aviation.geometry import bearing_deg, distance_km, wrap_lon
from app.aviation.mentions import Mention, Phrases, find_spans
from app.aviation.nearby import Nearby, Points
from app.aviation.packed import PackedAirports, Source
from app.aviation.search import NameSearch
from app.aviation.spelling import code_readings, in_other_layout, latin_look_alikes, words
from app.aviation.terms import ONE_WORD, TermIndex, name_postings
from app.contracts.errors import BAD_REQUEST, ErrorCode, Refusal

UNKNOWN_AIRPORT = ErrorCode("unknown_airport", 404)

MAX_QUERY_CHARS = 200
_SUGGESTIONS = 5
_EDITED_PROMINENCE = 24
_LATIN_CODE = re.compile("[A-Z0-9]{3,4}")


class Catalogue:
    def __init__(self, base: Gazetteer, edits: Mapping[str, AirportEdit] | None = None) -> None:
        self._base = base
        self._edited: dict[int, Airport] = {}
        self._private_rows: dict[str, int] = {}
        self._phrases = Phrases()
        postings = []
        for airport_id, edit in (edits or {}).items():
            if (row := self._apply(airport_id, edit)) is not None:
                names = [edit.name, edit.name_ru, *(edit.aliases or ())]
                self._phrases.add(row, names, well_known=True)
                postings += name_postings(row, [*names, edit.city])
        self._names = TermIndex.build(postings)
        self._edited_rows = np.array(list(self._edited), dtype=np.intp)
        self._edited_points = Points.of(list(self._edited.values()))
        self._alias_rows: dict[str, list[int]] = {}
        for row, airport in self._edited.items():
            for alias in {" ".join(words(alias)) for alias in airport.aliases} - {""}:
                self._alias_rows.setdefault(alias, []).append(row)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(Gazetteer(PackedAirports.from_bytes(data)))

    def to_bytes(self) -> bytes:
        """Without the edits."""
        return self.packed.to_bytes()

    def with_edits(self, edits: Mapping[str, AirportEdit]) -> Self:
        """These edits, by `Airport.id`, in place of any earlier ones. A new id with a position is a private airfield."""
        return type(self)(self._base, edits)

    @property
    def packed(self) -> PackedAirports:
        return self._base.packed

    @property
    def sources(self) -> tuple[Source, ...]:
        return (*self.packed.sources, cities.SOURCE)

    def __len__(self) -> int:
        return len(self.packed) + len(self._private_rows)

    def find(self, code: str) -> Airport | None:
        """By IATA code, ICAO code or ident, in either alphabet."""
        rows = self._code_rows(code)
        if len(rows) > 1:
            # СВО looks like CBO, in the Philippines, but whoever types it means SVO.
            listed = [row for row in rows if row in self._base.listed]
            rows = [row for row in listed if self._airport(row).country == "RU"] or listed
        return self._airport(rows[0]) if len(rows) == 1 else None

    def get(self, code: str) -> Airport:
        """By code, or by a whole name that means one airport. It never guesses between two, nor past a typo."""
        text = code.strip()[:MAX_QUERY_CHARS]
        if airport := self.find(text):
            return airport
        named = [self._airport(row) for row in self._named_rows(text)]
        if len(named) == 1:
            return named[0]
        offered = (named or self.suggestions(text))[:_SUGGESTIONS]
        choices = ", ".join(f"{airport.code} ({airport.name})" for airport in offered)
        if named:
            message = f"“{text}” could mean several airports. Use one code: {choices}."
        else:
            remedy = f"Close matches: {choices}." if offered else "Use its IATA or ICAO code, or search by name."
            message = f"There is no airport “{text}”. {remedy}"
        raise Refusal(UNKNOWN_AIRPORT, message, extra={"suggestions": [airport.code for airport in offered]})

    def suggestions(self, text: str) -> list[Airport]:
        """What an unknown code or name may have meant."""
        code = latin_look_alikes(text.strip())
        close: list[int] = []
        if _LATIN_CODE.fullmatch(code):
            known = self._base.scheduled_codes | self._private_rows
            found = process.extract(code, list(known), scorer=OSA.distance, score_cutoff=1, limit=None)
            close = self._by_prominence([known[match] for match, _, _ in found])
        by_name = self.search(text, 2 if close else _SUGGESTIONS)
        if close:
            by_name = [airport for airport in by_name if airport.scheduled]
        return list(dict.fromkeys([*map(self._airport, close[:3]), *by_name, *map(self._airport, close[3:5])]))

    def search(self, query: str, limit: int = 10) -> list[Airport]:
        """Best first. A city gives all its airports, the main one first."""
        query = query[:MAX_QUERY_CHARS]
        if limit < 1:
            return []
        rows = self._search_rows(query, limit, typos=True)
        return [self._airport(row) for row in rows or self._search_rows(in_other_layout(query), limit, typos=False)]

    def mentions(self, text: str) -> list[Mention]:
        """The airports, cities and codes that a sentence names, in order."""
        found = []
        for start, end, rows in find_spans(text, [self._phrases, self._base.phrases]):
            airports = tuple(map(self._airport, rows))
            if not rows and (airport := self.find(text[start:end])) and _plausible_code(text[start:end], airport):
                airports = (airport,)
            if airports:
                found.append(Mention(text[start:end], start, end, airports))
        return found

    def nearest(
        self,
        lat: float,
        lon: float,
        *,
        limit: int = 5,
        radius_km: float | None = None,
        min_runway_m: float | None = None,
        paved: bool = False,
        scheduled: bool = True,
        include_closed: bool = False,
    ) -> list[Nearby]:
        """Nearest first. `scheduled=False` adds the airfields that have no scheduled service."""
        if not (-90 <= lat <= 90 and math.isfinite(lon)):
            raise Refusal(BAD_REQUEST, f"{lat}, {lon} is not a position: latitude runs from -90 to 90.")
        lon, limit = wrap_lon(lon), max(limit, 0)
        packed, edited = (
            points.matching(min_runway_m=min_runway_m, paved=paved, scheduled=scheduled, include_closed=include_closed)
            for points in (self.packed.points, self._edited_points)
        )
        packed[self._edited_rows[self._edited_rows < len(packed)]] = False
        rows = self.packed.points.nearest(lat, lon, limit, packed)
        rows += self._edited_rows[self._edited_points.nearest(lat, lon, limit, edited)].tolist()
        measured = [(distance_km(lat, lon, airport.lat, airport.lon), airport) for airport in map(self._airport, rows)]
        measured.sort(key=lambda entry: (entry[0], entry[1].code))
        return [
            Nearby(airport, round(km, 3), bearing_deg(lat, lon, airport.lat, airport.lon))
            for km, airport in measured[:limit]
            if radius_km is None or km <= radius_km
        ]

    def scheduled_airports(self) -> list[Airport]:
        rows = {*np.flatnonzero(self.packed.points.scheduled).tolist(), *self._edited}
        return [airport for airport in map(self._airport, sorted(rows)) if airport.scheduled]

    def _apply(self, airport_id: str, edit: AirportEdit) -> int | None:
        if (row := self.packed.row_of_id(airport_id)) is not None:
            airport = self._base.airport(row)
        elif edit.lat is not None and edit.lon is not None:
            row = self._private_rows.setdefault(airport_id.upper(), len(self))
            zone = edit.timezone or self._base.time_zone_at(edit.lat, edit.lon)
            airport = Airport(airport_id, airport_id, airport_id, edit.lat, edit.lon, "private", timezone=zone)
        else:
            return None  # an edit of an airport that a newer catalogue dropped
        self._edited[row] = edit.applied_to(airport)
        return row

    def _airport(self, row: int) -> Airport:
        return self._edited.get(row) or self._base.airport(row)

    def _by_prominence(self, rows: list[int]) -> list[int]:
        size = len(self.packed)
        return sorted(rows, key=lambda row: -(self._base.prominence[row] if row < size else _EDITED_PROMINENCE))

    def _code_rows(self, text: str) -> list[int]:
        text = text.strip()[:MAX_QUERY_CHARS]
        typed_as_code = text.isascii() and not text.istitle()
        if not typed_as_code and tuple(words(text)) in self._base.phrases.well_known:
            return []  # «Рим» is not RIM, and Goa is not GOA, which is Genoa
        rows = {self._private_rows.get(code) or self.packed.row_of_code(code) for code in code_readings(text)}
        return self._by_prominence([row for row in rows if row is not None])

    def _named_rows(self, text: str) -> list[int]:
        """The airports of the first rank that has any: aliases, then listed and edited ones, then other large ones."""
        if rows := self._alias_rows.get(" ".join(words(text))):
            return rows
        if rows := self._code_rows(text):
            return rows
        rows = self._by_prominence(self._name_search(text).whole_names())
        if text.isascii() and len(text) <= 4:
            # Codes that merely sound alike are different codes.
            rows = [row for row in rows if words(text) in map(words, self._names_of(row))]
        airports = {row: self._airport(row) for row in rows}
        return (
            [row for row in rows if row in self._base.listed or airports[row].kind == "private"]
            or [row for row in rows if airports[row].scheduled]
            or [row for row in rows if airports[row].kind in ("large", "medium") or row in self._edited]
            or [row for row in rows if words(airports[row].name) == words(text)]
        )

    def _names_of(self, row: int) -> Iterator[str]:
        airport = self._airport(row)
        yield from (airport.name, airport.name_ru or "", airport.city or "", *airport.keywords)
        if row in self._base.listed:
            yield from self._base.listed[row].all_names

    def _name_search(self, query: str) -> NameSearch:
        return NameSearch(query, self.packed.names, [self._base.names, self._names], len(self))

    def _search_rows(self, query: str, limit: int, *, typos: bool) -> list[int]:
        first = self._code_rows(query) + self._alias_rows.get(" ".join(words(query)), [])
        search = self._name_search(query)
        scores = search.scores(typos=False)
        prominence = np.append(self._base.prominence, np.full(len(self._private_rows), _EDITED_PROMINENCE, np.float32))
        rows = np.flatnonzero(scores)
        # A misspelt major airport is often the right spelling of some airstrip, which must not end the search.
        convincing = (scores[rows] + prominence[rows] >= ONE_WORD + _EDITED_PROMINENCE - 2).any() and (
            prominence[rows] > 10
        ).any()
        if typos and not first and not convincing:
            scores = search.scores(typos=True)
            rows = np.flatnonzero(scores)
        totals = scores[rows] + prominence[rows]
        if len(rows) > limit:
            best = np.argpartition(-totals, limit)[:limit]
            rows, totals = rows[best], totals[best]
        return list(dict.fromkeys(first + rows[np.lexsort((rows, -totals))].tolist()))[:limit]


def _plausible_code(text: str, airport: Airport) -> bool:
    """A Russian abbreviation often reads as the code of some distant airfield."""
    if not any(letter.isascii() for letter in text):
        return airport.name_ru is not None
    return airport.scheduled or airport.kind in ("large", "medium", "private")


@cache
def bundled_catalogue() -> Catalogue:
    return Catalogue.from_bytes((files("app.aviation") / "data" / "airports.npz").read_bytes())
