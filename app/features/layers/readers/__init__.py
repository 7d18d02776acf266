"""From an uploaded file to a layer's content. The bytes decide the format, never the file's name."""

import io
import re
import zipfile
import zlib

from app.features.layers.content import Content
from app.features.layers.messages import INVALID_LAYER, MAX_FILE_BYTES
from app.features.layers.readers import geojson, gis, markup, strings, table
from app.features.layers.readers.collector import Collector
from app.kit import TOO_LARGE, Refusal

_MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


def read_layer(data: bytes) -> Content:
    """Refuses the whole file, naming each feature at fault."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE, strings.FILE_TOO_LARGE(limit=MAX_FILE_BYTES >> 20))
    into = Collector()
    # Past a byte-order mark and the zeros of UTF-16.
    first = re.sub(rb"[\s\x00\xef\xbb\xbf\xfe\xff]", b"", data[:400])[:1]
    if data.startswith(b"PK\x03\x04"):
        _read_archive(data, into)
    elif data.startswith(gis.GEOPACKAGE):
        gis.read_geopackage(data, into)
    elif data.startswith(gis.SHAPEFILE):
        raise Refusal(INVALID_LAYER, strings.ZIP_THE_SHAPEFILE())
    elif data.startswith(_OLD_WORKBOOK):
        table.read_sheets(data, into)
    elif first in (b"{", b"["):
        geojson.read(data, into)
    elif first == b"<":
        markup.read(data, into)
    else:
        table.read_text(data, into)
    return into.content()


def _read_archive(data: bytes, into: Collector) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {p.filename.lower(): p for p in archive.infolist() if not p.filename.startswith("__MACOSX")}
            main = [name for name in parts if name.endswith((".shp", ".kml"))]
            if len(main) > 1:
                raise Refusal(INVALID_LAYER, strings.SEVERAL_LAYERS(names=", ".join(main)[:300]))
            wanted = {n[-4:]: p for n, p in parts.items() if main and n[:-4] == main[0][:-4]}
            if sum(part.file_size for part in wanted.values()) > _MAX_UNPACKED_BYTES:
                raise Refusal(TOO_LARGE, strings.FILE_TOO_LARGE(limit=MAX_FILE_BYTES >> 20))
            files = {suffix: archive.open(part).read(part.file_size) for suffix, part in wanted.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Refusal(INVALID_LAYER, strings.DAMAGED(format="ZIP"), details=str(error)[:300]) from None
    if ".shp" in files:
        gis.read_shapefile(files, into)
    elif ".kml" in files:
        markup.read(files[".kml"], into)
    elif "xl/workbook.xml" in parts or "content.xml" in parts:
        table.read_sheets(data, into)
    else:
        raise Refusal(INVALID_LAYER, strings.UNKNOWN_FORMAT())
