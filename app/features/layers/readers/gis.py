"""Shapefiles and GeoPackages, through GDAL. They need the `gis` extra.

GDAL can follow a file's references to other files and to URLs. So it sees only copies, under our own names, whose first
bytes prove their format, and only after whatever could hold such a reference has been refused.
"""

import contextlib
import re
import sqlite3
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from app.features.layers.messages import INVALID_LAYER, MAX_VALUES
from app.features.layers.readers import strings
from app.features.layers.readers.collector import Collector, check_count
from app.kit import TOO_LARGE, Refusal

GEOPACKAGE = b"SQLite format 3\x00"
SHAPEFILE = b"\x00\x00\x27\x0a"

_NAMES_A_FILE = re.compile(
    r"(?i)(?:grids|init|file|model)\s*=\s*(?!@null\b)|PARAMETERFILE|GEOIDMODEL|PROJ4_GRIDS|://|/vsi"
)
_LINK_IN_AN_ID = re.compile(r'(?i)URI\["[^"]*"]')


def read_shapefile(files: Mapping[str, bytes], into: Collector) -> None:
    if missing := [suffix for suffix in (".shx", ".dbf") if suffix not in files]:
        raise Refusal(INVALID_LAYER, strings.MISSING_PARTS(parts=", ".join(missing)))
    if not (files[".shp"].startswith(SHAPEFILE) and files[".shx"].startswith(SHAPEFILE)):
        raise Refusal(INVALID_LAYER, strings.DAMAGED(format="Shapefile"))
    _refuse_references(files.get(".prj", b"").decode("latin-1"))
    with tempfile.TemporaryDirectory() as folder:
        for suffix in files.keys() & {".shp", ".shx", ".dbf", ".prj", ".cpg"}:
            Path(folder, f"layer{suffix}").write_bytes(files[suffix])
        _read(Path(folder, "layer.shp"), "Shapefile", into)


def read_geopackage(data: bytes, into: Collector) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "layer.gpkg")
        path.write_bytes(data)
        try:
            with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
                _inspect(database)
        except sqlite3.Error as error:
            raise Refusal(INVALID_LAYER, strings.DAMAGED(format="GeoPackage"), details=str(error)[:300]) from None
        _read(path, "GeoPackage", into)


def _inspect(database: sqlite3.Connection) -> None:
    """Views, virtual tables and generated columns run code when read. Only the spatial index may be one."""
    database.execute("PRAGMA trusted_schema = OFF")
    schema = database.execute("SELECT type, name, sql, rootpage FROM sqlite_master WHERE type IN ('table', 'view')")
    for kind, name, sql, page in schema.fetchall():
        if re.fullmatch(r'(?i)CREATE VIRTUAL TABLE ("[^"]*"|\w+) USING rtree ?\([\w, ]*\)', sql or ""):
            continue
        generated = "SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden"
        if kind == "view" or not page or database.execute(generated, [name]).fetchone():
            raise Refusal(INVALID_LAYER, strings.NOT_PLAIN_TABLES(name=str(name)[:60]))
    for definition in database.execute("SELECT * FROM gpkg_spatial_ref_sys"):
        _refuse_references(" ".join(str(part) for part in definition if "[" in str(part) or "=" in str(part)))


def _refuse_references(crs: str) -> None:
    if _NAMES_A_FILE.search(_LINK_IN_AN_ID.sub("", crs)):
        raise Refusal(INVALID_LAYER, strings.CRS_NAMES_A_FILE())


def _read(path: Path, form: str, into: Collector) -> None:
    try:
        import pyogrio
        import pyproj
    except ImportError:
        raise Refusal(INVALID_LAYER, strings.NEEDS_GIS(format=form)) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            names = [name for name, geometry_type in pyogrio.list_layers(path) if geometry_type]
            if len(names) != 1:
                raise Refusal(
                    INVALID_LAYER, strings.SEVERAL_LAYERS(names=", ".join(names)[:300]) if names else strings.EMPTY()
                )
            about = pyogrio.read_info(path, names[0], force_feature_count=True)
            check_count(about["features"])
            if about["features"] * len(about["fields"]) > MAX_VALUES:
                raise Refusal(TOO_LARGE, strings.TOO_MANY_VALUES(limit=MAX_VALUES))
            meta, _, outlines, columns = pyogrio.raw.read(path, names[0], force_2d=True, datetime_as_string=True)
        if not meta["crs"] or (crs := pyproj.CRS(meta["crs"])).is_engineering or "undefined" in crs.name.lower():
            raise Refusal(INVALID_LAYER, strings.NO_CRS())
        to_degrees = pyproj.Transformer.from_crs(crs, "OGC:CRS84", always_xy=True)
    except (RuntimeError, ValueError, LookupError) as error:
        details = str(error).replace(str(path.parent), "")[:300]
        raise Refusal(INVALID_LAYER, strings.DAMAGED(format=form), details=details) from None
    shapes = shapely.from_wkb(outlines, on_invalid="ignore")
    if crs.is_projected:
        shapes = _with_short_edges(shapes, crs.axis_info[0].unit_conversion_factor)
    shapes = shapely.transform(shapes, lambda points: np.column_stack(to_degrees.transform(*points.T)).round(9))
    values = [column.tolist() for column in columns]
    for row, shape in enumerate(shapes):
        into.add(shape, {field: column[row] for field, column in zip(meta["fields"], values, strict=True)})


def _with_short_edges(shapes: Any, metres_per_unit: float) -> Any:
    """An edge that is straight in the projection is a curve in degrees."""
    step = np.maximum(10_000 / metres_per_unit, np.nan_to_num(shapely.length(shapes)) / 200)
    sound = shapely.is_valid(shapes)
    shapes[sound] = shapely.segmentize(shapes[sound], step[sound])
    return shapes
