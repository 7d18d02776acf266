"""From shapes as files give them to shapes that are right on a flat map of ±180°.

An edge is straight in longitude and latitude, as in GeoJSON, and goes the short way round. A ring that circles the
globe encloses the pole on its own side of the equator.
"""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]


class BrokenShape(Exception):
    """Carries what GEOS said."""


def on_the_map(geometry: Any) -> BaseGeometry:
    """Raises BrokenShape."""
    if hasattr(geometry, "geoms"):
        parts = [on_the_map(part) for part in geometry.geoms if not part.is_empty]
        return shapely.union_all(parts)
    if geometry.geom_type == "Point":
        return shapely.Point(geometry.x if abs(geometry.x) <= 180 else (geometry.x + 180) % 360 - 180, geometry.y)
    if geometry.geom_type != "Polygon":
        points = shapely.get_coordinates(geometry)
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        return _cut(_valid(shapely.LineString(points)))
    area = _enclosed(geometry.exterior)
    for hole in map(_enclosed, geometry.interiors):
        # The tolerance is for the rounding at the cut.
        if hole.difference(area).area > hole.area * 1e-6:
            raise BrokenShape("Hole lies outside shell")
        area = area.difference(hole)
    return area


def _enclosed(ring: shapely.LinearRing) -> BaseGeometry:
    points = shapely.get_coordinates(ring)
    east, north = np.diff(points, axis=0).T
    turns = np.where(abs(east) > 180, -np.round(east / 360), 0)
    # The side of a band or a cap that is drawn as a box from -180 to 180 really is that long.
    turns[(abs(east) == 360) & (np.roll(east, 1) == 0) & (np.roll(east, -1) == 0)] = 0
    along_a_pole = np.flatnonzero((abs(points[1:, 1]) == 90) & (north == 0))
    if len(along_a_pole):
        turns[along_a_pole[0]] -= turns.sum()
    points[1:, 0] += 360 * turns.cumsum()
    if turns.sum():
        points = _closed_over_a_pole(points)
    return _cut(_valid(shapely.Polygon(points)))


def _closed_over_a_pole(points: Points) -> Points:
    pole = math.copysign(90, np.average(points[1:, 1] + points[:-1, 1], weights=np.diff(points[:, 0])))
    # From the vertex nearest the pole, the way there crosses no edge.
    start = int(np.argmax(points[:-1, 1] * pole))
    turned = np.vstack([points[start:], points[1 : start + 1] + (points[-1] - points[0])])
    return np.vstack([turned, [turned[-1, 0], pole], [turned[0, 0], pole]])


def _valid(geometry: BaseGeometry) -> BaseGeometry:
    if not geometry.is_valid:
        raise BrokenShape(shapely.is_valid_reason(geometry))
    return geometry


def _cut(geometry: BaseGeometry) -> BaseGeometry:
    west, _, east, _ = geometry.bounds
    if west >= -180 and east <= 180:
        return geometry
    if east - west > 720:
        raise BrokenShape("It winds round the globe more than twice")
    pieces = []
    for turn in range(math.floor((west + 180) / 360), math.floor((east + 180) / 360) + 1):
        inside = translate(geometry, -360 * turn).intersection(shapely.box(-180, -90, 180, 90))
        pieces += [part for part in shapely.get_parts(inside) if _dimensions(part) == _dimensions(geometry)]
    return shapely.union_all(pieces)


def _dimensions(geometry: BaseGeometry) -> int:
    return int(shapely.get_dimensions(geometry))
