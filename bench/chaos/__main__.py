"""`make chaos`"""

import argparse
import asyncio
import json
import sys

from bench.chaos.run import run_chaos

parser = argparse.ArgumentParser(description="Kill, freeze and silence under load, then audit the database.")
parser.add_argument("--requests", type=int, default=1000)
parser.add_argument("--kills", type=int, default=15)
parser.add_argument("--stalls", type=int, default=6, help="frozen processes and silent connections")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--layout", choices=["single", "split"], help="default: one after the other")
args = parser.parse_args()

failed = False
for layout in [args.layout] if args.layout else ["single", "split"]:
    print(f"{layout}: {args.requests} requests, {args.kills} kills, {args.stalls} stalls…", file=sys.stderr)
    report = asyncio.run(
        run_chaos(args.requests, split=layout == "split", seed=args.seed, kills=args.kills, stalls=args.stalls)
    )
    print(json.dumps({"layout": layout, **report}, ensure_ascii=False))
    failed |= any(report["faults"].values()) or bool(report["unexpected"])
sys.exit(failed)
