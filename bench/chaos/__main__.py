"""`make chaos`"""

import argparse
import asyncio
import json
import math
import sys
from pathlib import Path

from bench.chaos.run import run_chaos

parser = argparse.ArgumentParser(description="Kill, freeze and silence under load, then audit the database.")
parser.add_argument("--requests", type=int, default=1000, help="in all, shared between the layouts")
parser.add_argument("--kills", type=int, default=6, help="in each layout")
parser.add_argument("--stalls", type=int, default=6, help="frozen processes and silent connections, in each layout")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--layout", choices=["single", "split"], help="default: both at once")
parser.add_argument("--minutes", type=float, default=math.inf, help="send no new request after this long")
parser.add_argument("--logs", type=Path, help="a folder to keep the servers' logs in")
args = parser.parse_args()
layouts = [args.layout] if args.layout else ["single", "split"]


async def passes(layout: str) -> bool:
    requests = math.ceil(args.requests / len(layouts))
    print(f"{layout}: {requests} requests, {args.kills} kills, {args.stalls} stalls…", file=sys.stderr)
    report = await run_chaos(
        requests,
        split=layout == "split",
        seed=args.seed,
        kills=args.kills,
        stalls=args.stalls,
        seconds=args.minutes * 60,
        logs=args.logs and args.logs / layout,
    )
    print(json.dumps({"layout": layout, **report}, ensure_ascii=False), flush=True)
    return not any(report["faults"].values()) and not report["unexpected"]


async def main() -> bool:
    # At once, since a layout that has been dealt a blow leaves the CPU idle.
    return all(await asyncio.gather(*map(passes, layouts)))


sys.exit(not asyncio.run(main()))
