"""A saved plan as a file for other programs. Names and notes are somebody's text, and stay text in every format."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from xml.etree import ElementTree

from app.aviation.geometry import Point, split_at_antimeridian
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.geo import Route

NOTICE = "A great-circle sketch for planning. Not for navigation."

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Also after a separator: a spreadsheet that expects semicolons starts a new cell there, whatever the quotes.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class Export(NamedTuple):
    content: bytes
    media_type: str
    file_name: str


class ExportFormat(NamedTuple):
    media_type: str
    extension: str
    write: Callable[[str, str, Route], str]


def export_plan(format: str, *, name: str, notes: str | None, route: Route) -> Export:
    if format not in EXPORT_FORMATS:
        raise Refusal(BAD_REQUEST, f"There is no export format “{format[:20]}”. Use {', '.join(EXPORT_FORMATS)}.")
    media_type, extension, write = EXPORT_FORMATS[format]
    content = _NOT_IN_XML.sub("\ufffd", write(name, notes or "", route))
    stem = re.sub(r"\W+", "-", name)[:60].strip("-") or "plan"
    return Export(content.encode(), media_type, f"{stem}.{extension}")


def _geojson(name: str, notes: str, route: Route) -> str:
    def feature(kind: str, coordinates: object, **properties: object) -> object:
        return {"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties}

    parts = split_at_antimeridian(route.geometry)
    about = {"name": name, "notes": notes, "distance_km": route.distance_km, "notice": NOTICE}
    line = feature("LineString", parts[0], **about) if len(parts) == 1 else feature("MultiLineString", parts, **about)
    stops = [
        feature("Point", (stop.lon, stop.lat), order=order, code=stop.code, name=stop.name, status=stop.status)
        for order, stop in enumerate(route.airports, 1)
    ]
    return json.dumps({"type": "FeatureCollection", "name": name, "features": [line, *stops]}, ensure_ascii=False)


def _gpx(name: str, notes: str, route: Route) -> str:
    def point(parent: ElementTree.Element, tag: str, at: Point, **fields: str) -> None:
        # The schema's longitudes stop short of +180.
        _element(parent, tag, **fields).attrib.update(lat=f"{at[1]:.6f}", lon=f"{min(at[0], 179.999999):.6f}")

    root = ElementTree.Element("gpx", xmlns="http://www.topografix.com/GPX/1/1", version="1.1", creator="chat-agent")
    _element(root, "metadata", name=name, desc=notes)
    for stop in route.airports:
        point(root, "wpt", (stop.lon, stop.lat), name=stop.code, desc=stop.name, sym="Airport")
    stops = _element(root, "rte", name=name, cmt=NOTICE)
    point(stops, "rtept", route.geometry[0], name="Start")
    for stop in route.airports:
        point(stops, "rtept", (stop.lon, stop.lat), name=stop.code)
    track = _element(root, "trk", name=name, cmt=NOTICE)
    for part in split_at_antimeridian(route.geometry):
        segment = _element(track, "trkseg")
        for at in part:
            point(segment, "trkpt", at)
    return _xml(root)


def _kml(name: str, notes: str, route: Route) -> str:
    def coordinates(points: Iterable[Point]) -> str:
        return " ".join(f"{lon:.6f},{lat:.6f}" for lon, lat in points)

    # Viewers show a description as HTML, so it is escaped once for them and once more as XML.
    root = ElementTree.Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = _element(root, "Document", name=name, description=html.escape(notes, quote=False))
    line = _element(document, "Placemark", name="Route", description=NOTICE)
    parts = split_at_antimeridian(route.geometry)
    holder = line if len(parts) == 1 else _element(line, "MultiGeometry")
    for part in parts:
        _element(holder, "LineString", tessellate="1", coordinates=coordinates(part))
    for stop in route.airports:
        mark = _element(document, "Placemark", name=stop.code, description=html.escape(stop.name, quote=False))
        _element(mark, "Point", coordinates=coordinates([(stop.lon, stop.lat)]))
    return _xml(root)


def _csv(name: str, notes: str, route: Route) -> str:
    def text(value: str | None) -> str:
        return _FORMULA.sub(r"\1'", value or "")

    file = io.StringIO()
    file.write("\ufeff")  # without it Excel does not read the file as UTF-8
    writer = csv.writer(file)
    writer.writerow(["order", "code", "name", "city", "lat", "lon", "leg_km", "bearing_deg", "plan", "notes"])
    for order, (stop, leg) in enumerate(zip(route.airports, route.legs, strict=True), 1):
        place = [text(stop.code), text(stop.name), text(stop.city), stop.lat, stop.lon]
        writer.writerow([order, *place, leg.distance_km, leg.bearing_deg, text(name), text(notes)])
    return file.getvalue()


def _element(parent: ElementTree.Element, tag: str, **children: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag)
    for child, text in children.items():
        if text:
            ElementTree.SubElement(element, child).text = text
    return element


def _xml(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


EXPORT_FORMATS = {
    "geojson": ExportFormat("application/geo+json", "geojson", _geojson),
    "gpx": ExportFormat("application/gpx+xml", "gpx", _gpx),
    "kml": ExportFormat("application/vnd.google-earth.kml+xml", "kml", _kml),
    "csv": ExportFormat("text/csv", "csv", _csv),
}
