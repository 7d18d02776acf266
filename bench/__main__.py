"""`make bench`. Run it on an otherwise idle machine; results go to bench/results/."""

import argparse
import asyncio
import json
import os
import sys
from typing import Any

from bench import comparison, fuel_stops, layers, scale
from bench.contenders import CONTENDERS
from bench.plot import plot
from bench.processes import ROOT, install_peers, listening

RESULTS = ROOT / "bench/results"
PARTS = ("compare", "sweep", "growth", "crowd", "layers", "trips")


async def run(part: str, args: argparse.Namespace) -> Any:
    async with listening([sys.executable, "-m", "bench.model", "PORT"], PYTHONPATH=str(ROOT)) as (_, url):
        match part:
            case "compare":
                return await comparison.compare(f"{url}/v1", args.only, args.runs)
            case "sweep":
                return await comparison.sweep(f"{url}/v1", args.only)
            case "growth":
                return await scale.growth(f"{url}/v1")
            case "trips":
                return await asyncio.to_thread(fuel_stops.measure)
            case "layers":
                return await layers.measure()
            case _:
                return await scale.crowd(f"{url}/v1", args.turns)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure chat-agent beside Chainlit and stock Pydantic AI.")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--turns", type=int, default=10_000, help="how many turns the memory check takes")
    args = parser.parse_args()
    if {"compare", "sweep"} & set(args.parts) and {"Chainlit", "Pydantic AI"} & set(args.only):
        install_peers()
    RESULTS.mkdir(exist_ok=True)
    for part in args.parts:
        print(f"{part} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
        results = asyncio.run(run(part, args))
        print(json.dumps(results, ensure_ascii=False), flush=True)
        (RESULTS / f"{part}.json").write_text(json.dumps(results, indent=1))
        if part == "sweep":
            (RESULTS / "latency.svg").write_text(plot(results))


main()
