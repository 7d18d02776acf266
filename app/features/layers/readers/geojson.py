"""GeoJSON, as RFC 7946 has it."""

import json
import re
from typing import Any

import shapely
from shapely.geometry import shape

from app.features.layers.messages import INVALID_LAYER
from app.features.layers.readers import strings
from app.features.layers.readers.collector import Collector, check_count
from app.kit import Refusal

_WGS84 = re.compile(r"CRS:?84|EPSG\D+(?:[\d.]+\D)?(?:4326|4979)$", re.IGNORECASE)


def read(data: bytes, into: Collector) -> None:
    check_count(len(re.findall(rb'"type"\s*:\s*"Feature"', data)))
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal(INVALID_LAYER, strings.DAMAGED(format="GeoJSON"), details=str(error)[:300]) from None
    match document:
        case {"crs": {"properties": {"name": str(crs)}}} if not _WGS84.search(crs):
            raise Refusal(INVALID_LAYER, strings.OTHER_CRS(crs=crs[:80]))
        case {"features": list(features)} | list(features):
            check_count(len(features))
        case {"type": "Feature"}:
            features = [document]
        case {"coordinates": _} | {"geometries": _}:
            features = [{"geometry": document}]
        case _:
            raise Refusal(INVALID_LAYER, strings.UNKNOWN_FORMAT())
    for feature in features:
        feature = feature if isinstance(feature, dict) else {}
        properties = feature["properties"] if isinstance(feature.get("properties"), dict) else {}
        if "id" in feature and "id" not in properties:
            properties["id"] = feature["id"]
        try:
            into.add(_geometry(feature.get("geometry")), properties)
        except ValueError as error:
            raise Refusal(INVALID_LAYER, strings.DAMAGED(format="GeoJSON"), details=ascii(error)[:300]) from None


def _geometry(given: Any) -> Any:
    try:
        match given:
            case None:
                return None
            case {"type": "Point", "coordinates": [float() | int() as lon, float() | int() as lat, *_]}:
                return float(lon), float(lat)
        return shape(given)
    except (
        shapely.errors.ShapelyError,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RuntimeError,
    ):
        return strings.BAD_GEOMETRY()
