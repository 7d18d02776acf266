"""llama.cpp's HTTP server, set up for one person on a machine that has other work."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from vllm_sidecar.weights import Unusable, Weights

_LOG_ERRORS_ONLY = 1
_PROMPT_CACHE_MIB = 1024
_MOST_THREADS = 8
"""Generation waits for memory, not for cores, and the count of cores includes hyperthreads."""


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    context: int
    threads: int | None
    api_key: str | None
    prefix_folder: Path
    """Where a client may have the prompt cache saved."""


def serve(weights: Weights, options: Options) -> Any:
    """The server runs on threads of its own for as long as the returned object lives."""
    # OpenMP reads this when it loads. By default its threads spin while they wait for each other, which on shared
    # cores takes the time that the slowest of them needs.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(weights.path)
    # Mapped weights are paged out while idle, and the next answer would wait for the disk.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    params.model_alias = {weights.name}
    params.chat_template = weights.chat_template or ""
    params.hostnames, params.port = [options.host], options.port
    params.api_keys = [options.api_key] if options.api_key else []
    params.ui = params.endpoint_slots = False
    params.verbosity = _LOG_ERRORS_ONLY
    params.n_ctx, params.n_parallel = options.context, 1
    with suppress(OSError):  # the model may be served from a read-only cache
        options.prefix_folder.mkdir(parents=True, exist_ok=True)
    params.slot_save_path = f"{options.prefix_folder}{os.sep}"
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    # A closed connection is noticed between batches, so small ones let Stop work while a long prompt is read.
    params.n_batch = params.n_ubatch = 128
    # On a CPU it slows short prompts by a third and output by a fifth.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    for cpu in (params.cpuparams, params.cpuparams_batch):
        cpu.n_threads, cpu.poll = options.threads or min(_cores(), _MOST_THREADS), 0
    try:
        return xllamacpp.Server(params)
    except RuntimeError as error:
        raise Unusable(f"llama.cpp could not load it ({error})") from error


def build_of(weights: Weights) -> str:
    """Changes with anything that would change a saved prompt cache."""
    file = weights.path.stat()
    parts = (weights.path.resolve(), file.st_size, file.st_mtime_ns, weights.chat_template, version("xllamacpp"))
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
