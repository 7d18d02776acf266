"""Serves a language model on the CPU behind the OpenAI-compatible API, as a stand-in for vLLM.

It reports on stdout, one JSON object a line, with `state`: `downloading` (and `progress`), `loading`, `ready` (and
`url`, with the `prefix_folder` and `build` of saved prompt caches) or `down` (and `detail`). If VLLM_SIDECAR_API_KEY is
set, clients must send it as a Bearer token.
"""

import argparse
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from vllm_sidecar.server import Options, build_of, serve
from vllm_sidecar.weights import Unusable, obtain


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m vllm_sidecar", description=__doc__)
    parser.add_argument(
        "models",
        nargs="+",
        metavar="MODEL",
        help="a GGUF file, OWNER/REPO/FILE.gguf on the hub, or a SmolLM folder or repository; the first that works",
    )
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8001, help="0 picks a free one")
    parser.add_argument("--cache-dir", type=Path, default=platformdirs.user_cache_path("chat-agent"))
    parser.add_argument("--context", type=int, default=8192, help="tokens of prompt and answer together")
    parser.add_argument("--threads", type=int, help="by default, one for each core it may use, up to 8")
    parser.add_argument("--nice", type=int, default=0, help="how far to lower its priority")
    return parser.parse_args()


def report(state: str, **fields: object) -> None:
    print(json.dumps({"state": state, **fields}), flush=True)


def lower_priority(steps: int) -> None:
    niceness = os.nice(steps)
    if steps and os.getsid(0) == os.getpid():
        # Where Linux schedules each session as a group, niceness counts only within it: see sched(7).
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(niceness))


def main() -> int:
    args = parse_arguments()
    try:
        # Found out now, not after a download.
        socket.create_server((args.host, args.port)).close()
    except (OSError, OverflowError) as error:
        report("down", detail=f"Cannot listen on {args.host}:{args.port} ({error}). Choose another --port.")
        return 1
    lower_priority(args.nice)
    key, prefixes = os.environ.get("VLLM_SIDECAR_API_KEY"), args.cache_dir.absolute() / "prefixes"
    options = Options(args.host, args.port, args.context, args.threads, key, prefixes)
    # Nothing here needs cleaning up, and Python would handle Ctrl-C only between native calls.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    reasons = []
    for model in args.models:
        try:
            weights = obtain(model, args.cache_dir / "models", report)
            report("loading", name=weights.name, detail="loading the weights")
            server = serve(weights, options)
        except Unusable as reason:
            print(f"Skipping {model}: {reason}.", file=sys.stderr)
            reasons.append(f"{model}: {reason}")
            continue
        report(
            "ready",
            name=weights.name,
            url=server.listening_address,
            prefix_folder=str(prefixes),
            build=build_of(weights),
        )
        while True:
            signal.pause()
    report("down", detail=f"No model could be started ({'; '.join(reasons)}).")
    return 1


if __name__ == "__main__":
    sys.exit(main())
