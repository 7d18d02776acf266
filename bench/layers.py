"""How long questions about a large layer take: `python -m bench.layers`."""

import asyncio
import json
import math
import random
import time
from collections.abc import Awaitable, Callable

from app.bootstrap import open_host
from app.features.layers import reads
from app.features.layers.editor import import_file
from app.features.layers.messages import LayerPatch
from app.settings import Settings
from tests.support.layers import collection, feature
from tests.support.postgres import start_postgres

POINTS, POLYGONS, CORNERS, QUESTIONS = 100_000, 10_000, 24, 300


def _place(chance: random.Random) -> list[float]:
    """[lat, lon] in Europe and western Russia, so that the layers are dense."""
    return [round(chance.uniform(40, 65), 5), round(chance.uniform(0, 60), 5)]


def large_layers(chance: random.Random) -> dict[str, bytes]:
    def outline() -> list[list[float]]:
        (lat, lon), size = _place(chance), chance.uniform(0.03, 0.25)
        turns = [2 * math.pi * (corner % CORNERS) / CORNERS for corner in range(CORNERS + 1)]
        return [[round(lon + size * math.cos(turn), 5), round(lat + size / 2 * math.sin(turn), 5)] for turn in turns]

    depots = (feature(f"D{n}", "Point", _place(chance)[::-1], litres=chance.randrange(1000)) for n in range(POINTS))
    zones = (feature(f"Z{n}", "Polygon", [outline()], top_m=chance.randrange(9000)) for n in range(POLYGONS))
    return {"depots": collection(*depots), "zones": collection(*zones)}


async def measure() -> dict[str, float]:
    chance, report = random.Random(1), {}
    async with start_postgres() as postgres:
        settings = Settings(_env_file=None, database_url=postgres.new_database(), llm_url="off", asr_url="off")
        async with open_host(settings) as host:
            for name, data in large_layers(chance).items():
                began = time.perf_counter()
                await import_file(host, name, data, LayerPatch())
                report[f"import {name}, s"] = round(time.perf_counter() - began, 1)
            world = await host.world()
            over_500 = {"litres": {">": 500}}
            questions: dict[str, Callable[[], Awaitable[object]]] = {
                "nearest depots with a condition": lambda: reads.layer_nearest(
                    world, "depots", _place(chance), where=over_500
                ),
                "nearest zones": lambda: reads.layer_nearest(world, "zones", _place(chance)),
                "zones at a point": lambda: reads.layer_at(world, "zones", _place(chance)),
                "zones on a route": lambda: reads.layer_crossings(world, "zones", [_place(chance), _place(chance)]),
                "depots on a route": lambda: reads.layer_crossings(world, "depots", [_place(chance), _place(chance)]),
            }
            for name, ask in questions.items():
                times = []
                for _ in range(QUESTIONS):
                    began = time.perf_counter()
                    await ask()
                    times.append(time.perf_counter() - began)
                report[f"{name}, p95 ms"] = round(sorted(times)[QUESTIONS * 95 // 100] * 1000, 1)
    return report


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure()), indent=1))
