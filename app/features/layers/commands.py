"""Layers without a model. Answers name no feature: its name would be read as Markdown, and the table shows it."""

import re

from app.features.layers import strings
from app.features.layers.coordinates import read_pair
from app.features.layers.data import all_layers, get_layer, key_of
from app.kit import BadArguments, CommandRun

_CONDITIONS = re.compile(r"(?:^|\s)(?:where|где)\s|(?:^|\s)(?=[^\s<>=!]+\s*(?:[<>=]|!=))", re.IGNORECASE)


async def layers(run: CommandRun, _: str) -> str:
    listed = await run.call("layers_list")
    return strings.LAYER_COUNT(count=len(listed)) if listed else strings.NO_LAYERS()


async def near(run: CommandRun, text: str) -> str:
    layer, rest = await _layer_first(run, text)
    place, *conditions = _CONDITIONS.split(rest, maxsplit=1)
    options = {"near": place.strip(), "where": "".join(conditions)}
    found = await run.call("layer_nearest", layer, **{name: value for name, value in options.items() if value})
    if codes := [each["code"] for each in found if "lat" in each]:
        await run.call("map_show_points", codes=codes)
    return strings.FOUND(count=len(found))


async def inside(run: CommandRun, text: str) -> str:
    layer, place = await _layer_first(run, text)
    return strings.FOUND(count=len(await run.call("layer_at", layer, place or "aircraft")))


async def crossings(run: CommandRun, text: str) -> str:
    layer, rest = await _layer_first(run, text)
    if not rest:
        raise BadArguments
    stops = [rest] if ";" not in rest and read_pair(rest) else rest.split(";" if ";" in rest else None)
    found = await run.call("layer_crossings", layer, [stop.strip() for stop in stops if stop.strip()])
    return strings.CROSSED_COUNT(count=len(found)) if found else strings.CROSSES_NOTHING


async def _layer_first(run: CommandRun, text: str) -> tuple[str, str]:
    """A layer's name may have several words."""
    if not (words := text.split()):
        raise BadArguments
    known = await all_layers(run.world)
    length = next((n for n in range(min(len(words), 20), 1, -1) if key_of(" ".join(words[:n])) in known), 1)
    return (await get_layer(run.world, " ".join(words[:length]))).name, " ".join(words[length:])
