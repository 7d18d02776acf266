"""GPX and KML. Links to other files and addresses are never followed."""

import html
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

import gpxpy
import shapely
from defusedxml import ElementTree
from gpxpy.gpx import GPXException

from app.features.layers.messages import INVALID_LAYER, MAX_FILE_BYTES, MAX_VALUE_CHARS
from app.features.layers.readers import strings
from app.features.layers.readers.collector import Collector, check_count
from app.features.layers.readers.values import typed_columns
from app.kit import TOO_LARGE, Refusal

_BAD_SHAPE = (ValueError, TypeError, IndexError, shapely.errors.ShapelyError)


def read(data: bytes, into: Collector) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE, strings.FILE_TOO_LARGE(limit=MAX_FILE_BYTES >> 20))
    check_count(data.count(b"<Placemark") + data.count(b"<wpt"))
    try:
        root = ElementTree.fromstring(data.lstrip(), forbid_dtd=True)
        # Each version and program has its own namespace.
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        if root.tag == "gpx":
            _read_gpx(root, into)
        elif root.tag in ("kml", "Document", "Folder"):
            _read_kml(root, into)
        else:
            raise Refusal(INVALID_LAYER, strings.UNKNOWN_FORMAT())
    except (ParseError, ValueError, LookupError, GPXException, RecursionError) as error:
        raise Refusal(INVALID_LAYER, strings.DAMAGED(format="GPX/KML"), details=str(error)[:300]) from None


def _read_gpx(root: Element, into: Collector) -> None:
    def about(item: Any) -> dict[str, Any]:
        names = ("name", "description", "comment", "type", "symbol")
        given = {name: getattr(item, name, None) for name in names} | {"elevation_m": getattr(item, "elevation", None)}
        return {name: value for name, value in given.items() if value is not None}

    def line(runs: list[Any]) -> Any:
        points = [[(point.longitude, point.latitude) for point in run] for run in runs if run]
        return _combined([shapely.LineString(run) if len(set(run)) > 1 else shapely.Point(run[0]) for run in points])

    document = gpxpy.parse(tostring(root, encoding="unicode"))
    for point in document.waypoints:
        into.add((point.longitude, point.latitude), about(point))
    for route in document.routes:
        into.add(line([route.points]), about(route))
    for track in document.tracks:
        into.add(line([segment.points for segment in track.segments]), about(track))


def _read_kml(root: Element, into: Collector) -> None:
    if root.find(".//NetworkLink") is not None:
        raise Refusal(INVALID_LAYER, strings.NETWORK_LINK())
    placemarks = list(root.iter("Placemark"))
    check_count(len(placemarks))
    for placemark, properties in zip(placemarks, typed_columns(map(_properties, placemarks), "."), strict=True):
        try:
            shape = _combined(list(_shapes(placemark)))
        except _BAD_SHAPE:
            shape = strings.BAD_GEOMETRY()
        into.add(shape, properties)


def _properties(placemark: Element) -> dict[str, Any]:
    given = {"name": placemark.findtext("name") or ""}
    if description := placemark.findtext("description"):
        # It is a balloon's HTML, often a long table that repeats the data.
        words = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", description)).split())
        given["description"] = words if len(words) <= MAX_VALUE_CHARS else words[: MAX_VALUE_CHARS - 1] + "…"
    given |= {data.get("name", ""): data.findtext("value") or "" for data in placemark.iter("Data")}
    return given | {data.get("name", ""): data.text or "" for data in placemark.iter("SimpleData")}


def _shapes(parent: Element) -> Iterator[Any]:
    for element in parent:
        match element.tag:
            case "Point":
                yield shapely.Point(_points(element)[0])
            case "LineString" | "LinearRing":
                yield shapely.LineString(_points(element))
            case "Polygon":
                holes = [_points(ring) for ring in element.findall("innerBoundaryIs/LinearRing")]
                yield shapely.Polygon(_points(element.findall("outerBoundaryIs/LinearRing")[0]), holes)
            case "Track":
                yield shapely.LineString([_pair((c.text or "").split()) for c in element.findall("coord")])
            case "MultiGeometry" | "MultiTrack":
                yield from _shapes(element)


def _points(element: Element) -> list[tuple[float, float]]:
    text = " ".join((element.findtext("coordinates") or "").split()).replace(", ", ",").replace(" ,", ",")
    return [_pair(point.split(",")) for point in text.split()]


def _pair(numbers: list[str]) -> tuple[float, float]:
    if len(numbers) > 3:
        raise ValueError("a point has at most three numbers")
    return float(numbers[0]), float(numbers[1])


def _combined(shapes: list[Any]) -> Any:
    if len(shapes) > 1 and all(shape.geom_type == "LineString" for shape in shapes):
        return shapely.MultiLineString(shapes)
    return shapely.GeometryCollection(shapes) if len(shapes) > 1 else next(iter(shapes), None)
