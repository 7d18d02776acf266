"""Gathers features from any reader, checks them, and either gives them all or names those at fault."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pydantic_core
import shapely

from app.contracts.base import Json, storable
from app.contracts.errors import Problem
from app.features.layers.content import Content, Geometries
from app.features.layers.data import key_of
from app.features.layers.globe import BrokenShape, on_the_map
from app.features.layers.messages import (
    INVALID_LAYER,
    MAX_FEATURES,
    MAX_FIELDS,
    MAX_VALUE_CHARS,
    MAX_VALUES,
    MAX_VERTICES,
)
from app.features.layers.readers import strings
from app.kit import TOO_LARGE, Phrase, Refusal, Said

NAME_FIELDS = ("name", "название", "наименование", "имя", "title", "label", "объект", "depot", "site", "id", "код")
_MAX_FAULTS = 20
_MAX_NAME_CHARS = 120
_MAX_FIELD_CHARS = 60
_MAX_FEATURE_CHARS = 20_000


class Collector:
    def __init__(self) -> None:
        self.where: Phrase = strings.FEATURE
        """How a feature is pointed at: by its number, or by its row."""
        self._numbers: list[int] = []
        self._shapes: list[Any] = []
        self._columns: dict[str, list[Json]] = {}
        self._fields: dict[str, str] = {}
        self._faults: list[tuple[int, Said, str | None]] = []

    def add(self, shape: Any, properties: Mapping[str, Json], number: int | None = None) -> None:
        """`shape` is (lon, lat), a geometry, or words for why there is none."""
        row = len(self._shapes)
        check_count(row + 1)
        self._numbers.append(number or row + 1)
        self._shapes.append(None if isinstance(shape, Said) else shape)
        size = 0
        for given, value in properties.items():
            if value is None:
                self._column(given)
                continue
            value, length = _storable(value)
            size += length
            if length > MAX_VALUE_CHARS:
                shape = strings.LONG_VALUE(field=self._fields.get(given, given[:60]), limit=MAX_VALUE_CHARS)
            column = self._column(given)
            column += [None] * (row - len(column))
            column.append(value)
        if size > _MAX_FEATURE_CHARS:
            shape = strings.LONG_PROPERTIES(limit=_MAX_FEATURE_CHARS)
        if (row + 1) * len(self._columns) > MAX_VALUES:
            raise Refusal(TOO_LARGE, strings.TOO_MANY_VALUES(limit=MAX_VALUES))
        if isinstance(shape, Said) or shape is None:
            self._fault(row, shape or strings.NO_GEOMETRY())

    def content(self) -> Content:
        if not self._shapes:
            raise Refusal(INVALID_LAYER, strings.EMPTY())
        geometries = self._checked()
        if self._faults:
            raise self._refusal()
        names = [name or f"#{row}" for row, name in enumerate(self._names(), 1)]
        return Content(names, _distinct(names), self._columns, geometries)

    def _column(self, given: str) -> list[Json]:
        if (field := self._fields.get(given)) is None:
            field = " ".join(storable(given).split())[:_MAX_FIELD_CHARS]
            if field in self._columns:
                raise Refusal(INVALID_LAYER, strings.FIELD_TWICE(field=field))
            if len(self._columns) == MAX_FIELDS:
                raise Refusal(TOO_LARGE, strings.TOO_MANY_FIELDS(limit=MAX_FIELDS))
            self._fields[given], self._columns[field] = field, []
        return self._columns[field]

    def _names(self) -> list[str]:
        count = len(self._shapes)
        for column in self._columns.values():
            column += [None] * (count - len(column))
        field = name_field([field for field, values in self._columns.items() if values.count(None) < count])
        texts = (values for values in self._columns.values() if isinstance(values[0], str))
        values = self._columns[field] if field else next(texts, [None] * count)
        return ["" if value is None else " ".join(str(value).split())[:_MAX_NAME_CHARS].strip() for value in values]

    def _checked(self) -> Geometries:
        geometries = np.empty(len(self._shapes), dtype=object)
        pairs = np.array([isinstance(shape, tuple) for shape in self._shapes])
        geometries[~pairs] = [shape for shape in self._shapes if not isinstance(shape, tuple)]
        geometries[pairs] = shapely.points(np.reshape([s for s in self._shapes if isinstance(s, tuple)], (-1, 2)))
        if shapely.get_num_coordinates(geometries).sum() > MAX_VERTICES:
            raise Refusal(TOO_LARGE, strings.TOO_MANY_VERTICES(limit=MAX_VERTICES))
        geometries = shapely.force_2d(geometries)
        west, south, east, north = shapely.bounds(geometries).T
        plain = (west >= -180) & (east <= 180) & (east - west <= 180) & (south >= -90) & (north <= 90)
        plain[plain] = shapely.is_valid(geometries[plain])
        plain &= shapely.get_type_id(geometries) != shapely.GeometryType.GEOMETRYCOLLECTION
        for row in np.flatnonzero(~plain & ~shapely.is_missing(geometries)).tolist():
            if fault := _off_the_globe(geometries[row]):
                self._fault(row, fault)
                continue
            try:
                geometries[row] = on_the_map(geometries[row])
            except (BrokenShape, shapely.errors.GEOSException) as error:
                self._fault(row, _broken(str(error)), str(error)[:200])
            else:
                if geometries[row].is_empty:
                    self._fault(row, strings.NO_GEOMETRY())
        return geometries

    def _fault(self, row: int, words: Said, details: str | None = None) -> None:
        self._faults.append((row, words, details))
        if len(self._faults) > _MAX_FAULTS:
            raise self._refusal()

    def _refusal(self) -> Refusal:
        names, problems = self._names(), []
        for row, words, details in sorted(self._faults, key=lambda fault: fault[0])[:_MAX_FAULTS]:
            place = self.where(number=self._numbers[row])
            message = strings.FAULT(
                place=strings.NAMED(place=place, name=names[row]) if names[row] else place, fault=words
            )
            problems.append(Problem(code=INVALID_LAYER.name, message=message, details=details))
        if len(self._faults) > _MAX_FAULTS:
            problems.append(Problem(code=INVALID_LAYER.name, message=strings.MORE_FAULTS()))
        return Refusal(INVALID_LAYER, problems[0].said(), more=problems[1:], details=problems[0].details)


def check_count(features: int) -> None:
    if features > MAX_FEATURES:
        raise Refusal(TOO_LARGE, strings.TOO_MANY_FEATURES(limit=MAX_FEATURES))


def name_field(fields: list[str]) -> str | None:
    exact = (field for wanted in NAME_FIELDS for field in fields if field.casefold() == wanted)
    partial = (field for field in fields if re.search(r"(?<![a-z])name|назван|наименован", field.casefold()))
    found = next(exact, None)
    return next(partial, found) if found is None or found.casefold() in ("id", "код") else found


def _storable(value: Json) -> tuple[Json, int]:
    """The value, and its length as text."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", storable(value)), len(value)
    if isinstance(value, float):
        return (
            None if not math.isfinite(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
        ), 0
    if isinstance(value, int):
        return (value, 0) if abs(value) < 2**53 else _storable(str(value))
    text = pydantic_core.to_json(value, inf_nan_mode="null", bytes_mode="hex").decode()
    return pydantic_core.from_json(text.replace("\\u0000", "\\ufffd")), len(text)


def _off_the_globe(geometry: Any) -> Said | None:
    points = shapely.get_coordinates(geometry)
    if not len(points):
        return strings.NO_GEOMETRY()
    if not np.isfinite(points).all():
        return strings.BAD_GEOMETRY()
    if not len(bad := points[(abs(points[:, 0]) > 360) | (abs(points[:, 1]) > 90)]):
        return None
    lon, lat = bad[0].tolist()
    if max(abs(lon), abs(lat)) > 360:
        words = strings.PROJECTED
    else:
        words = strings.SWAPPED if abs(lon) <= 90 and abs(lat) <= 180 else strings.BAD_LATITUDE
    return words(lat=f"{lat:.10g}", lon=f"{lon:.10g}")


def _broken(reason: str) -> Said:
    if crossing := re.search(r"(?i)self-intersection\[(\S+) (\S+)]", reason):
        return strings.CROSSES_ITSELF(
            lat=f"{float(crossing[2]):.5f}", lon=f"{(float(crossing[1]) + 180) % 360 - 180:.5f}"
        )
    return strings.BAD_HOLE() if "Hole" in reason else strings.BAD_GEOMETRY()


def _distinct(names: list[str]) -> list[str]:
    """Every one of a repeated name gets a number, so that the bare name never picks one of them in silence."""
    keys = list(map(key_of, names))
    counts, taken, numbers = Counter(keys), set(keys), Counter[str]()
    labels = []
    for name, key in zip(names, keys, strict=True):
        label = name
        while counts[key] > 1 and key_of(label) in taken:
            numbers[key] += 1
            label = f"{name} #{numbers[key]}"
        taken.add(key_of(label))
        labels.append(label)
    return labels
