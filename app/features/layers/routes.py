import asyncio
import gzip
import hashlib
import importlib
from dataclasses import dataclass
from types import ModuleType
from typing import Annotated, Any, Literal

from cachetools import LRUCache
from litestar import Request, Response, delete, get, patch, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath, FromQuery, JSONBody, MultipartBody, QueryParameter
from pydantic import ValidationError

from app.contracts.base import Ack, Traced
from app.features.layers import messages, strings
from app.features.layers.messages import Feature, Features, Layer, LayerImported, LayerPatch, LayerRef, Layers
from app.kit import BAD_REQUEST, TOO_LARGE, Refusal
from app.kit.web import ADMIN, MAX_UPLOAD_BODY_BYTES, USER, Caller, Offset, SearchText, download, stage

_PATH = "/core/domain/layers/{name:str}"
_SLOW_S = 600
_MAX_DRAWN = 2 * messages.MAX_FEATURES
_MEDIA_TYPES = {"geojson": "application/geo+json", "csv": "text/csv"}
_drawn: LRUCache[str, bytes] = LRUCache(messages.MAX_FILE_BYTES, getsizeof=len)
"""Gzipped outlines: every open page asks for the same ones."""
_writing = asyncio.Lock()


@dataclass
class LayerForm:
    file: UploadFile
    description: str | None = None
    colour: str | None = None
    avoid: bool | None = None


@get("/core/domain/layers", opt=USER)
async def list_layers(caller: Caller) -> Layers:
    """The team's map layers."""
    return await caller.bus.call(messages.LIST_LAYERS, Traced())


@get(_PATH, opt=USER)
async def get_layer(caller: Caller, name: FromPath[str]) -> Layer:
    """One layer, without its features."""
    return await caller.bus.call(messages.GET_LAYER, LayerRef(name=name))


@post(f"{_PATH}/import", opt=ADMIN, status_code=200, request_max_body_size=MAX_UPLOAD_BODY_BYTES)
async def import_layer(
    caller: Caller, name: FromPath[str], data: MultipartBody[LayerForm], dry_run: FromQuery[bool] = False
) -> LayerImported:
    """Makes a layer from a file, or replaces its features: all of them or none."""
    try:
        given = LayerPatch(description=data.description, colour=data.colour, avoid=data.avoid)
    except ValidationError as error:
        raise Refusal(BAD_REQUEST, strings.BAD_FORM(), details=error.errors()[0]["msg"]) from None
    request = messages.LayerImport(name=name, upload=await stage(caller, data.file), patch=given, dry_run=dry_run)
    return await caller.bus.call(messages.IMPORT_LAYER, request, timeout=_SLOW_S)


@patch(_PATH, opt=ADMIN)
async def change_layer(caller: Caller, name: FromPath[str], data: JSONBody[LayerPatch]) -> Layer:
    """Sets a layer's description or colour, or whether trips avoid it."""
    return await caller.bus.call(messages.CHANGE_LAYER, messages.LayerChange(name=name, patch=data), timeout=_SLOW_S)


@delete(_PATH, opt=ADMIN, status_code=200)
async def delete_layer(caller: Caller, name: FromPath[str]) -> Ack:
    """Requests that were already sent still read it."""
    return await caller.bus.call(messages.DELETE_LAYER, LayerRef(name=name), timeout=_SLOW_S)


@get(f"{_PATH}/features", opt=USER)
async def search_features(
    caller: Caller,
    name: FromPath[str],
    q: SearchText = "",
    offset: Offset = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 25,
) -> Features:
    """A page of the features whose names contain `q`, with long properties cut short."""
    query = messages.FeatureSearch(name=name, text=q, offset=offset, limit=limit)
    return await caller.bus.call(messages.SEARCH_FEATURES, query, timeout=60)


@get("/core/domain/feature", opt=USER)
async def get_feature(caller: Caller, code: SearchText) -> Feature:
    """One feature of a layer, whole."""
    return await caller.bus.call(messages.GET_FEATURE, messages.FeatureRef(code=code), timeout=60)


@get(f"{_PATH}/export", opt=USER, media_type="*/*")
async def export_layer(
    caller: Caller, name: FromPath[str], format: FromQuery[Literal["geojson", "csv"]] = "geojson"
) -> Response[Any]:
    """The layer as a file."""
    layer = await caller.bus.call(messages.GET_LAYER, LayerRef(name=name))
    async with _writing:
        write = _exports().table if format == "csv" else _exports().geojson
        content = await asyncio.to_thread(write, await _packed(caller, layer))
    return download(content, _MEDIA_TYPES[format], f"{layer.name}.{format}", f"layer.{format}")


@get("/core/domain/outlines", opt=USER, media_type="application/geo+json")
async def layer_outlines(
    caller: Caller, request: Request[Any, Any, Any], layer: FromQuery[list[str] | None] = None
) -> Response[Any]:
    """The named layers as one GeoJSON for the map. A feature has only its `code` and `colour`."""
    layers = [
        each for each in (await caller.bus.call(messages.LIST_LAYERS, Traced())).layers if each.name in (layer or ())
    ]
    if sum(each.count for each in layers) > _MAX_DRAWN:
        raise Refusal(TOO_LARGE, strings.TOO_MANY_DRAWN(limit=_MAX_DRAWN))
    tag = hashlib.sha256(repr([(each.name, each.colour, each.content_id) for each in layers]).encode()).hexdigest()
    headers = {"ETag": f'W/"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, status_code=304, headers=headers)
    async with _writing:
        if (content := _drawn.get(tag)) is None:
            packed = [(each, await _packed(caller, each)) for each in layers]
            content = await asyncio.to_thread(lambda: gzip.compress(_exports().outlines(packed), 3))
            if len(content) <= _drawn.maxsize:
                _drawn[tag] = content
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = await asyncio.to_thread(gzip.decompress, content)
    return Response(content, media_type=_MEDIA_TYPES["geojson"], headers=headers)


async def _packed(caller: Caller, layer: Layer) -> bytes:
    parts: list[bytes] = []
    while True:
        part = await caller.bus.call(messages.GET_PART, messages.PartRef(content_id=layer.content_id, part=len(parts)))
        if not part.data:
            return b"".join(parts)
        parts.append(part.data)


def _exports() -> ModuleType:
    """It loads Shapely, which a server with no layers does without."""
    return importlib.import_module("app.features.layers.exports")


ROUTES = [
    list_layers,
    get_layer,
    import_layer,
    change_layer,
    delete_layer,
    search_features,
    get_feature,
    export_layer,
    layer_outlines,
]
