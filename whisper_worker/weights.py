"""Turns a hub name or a folder into a CTranslate2 model on this machine. One that is here needs no network."""

import fcntl
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from whisper_worker.errors import Unusable
from whisper_worker.status import Status

_WEIGHTS = "model.bin"


def obtain(model: str, cache: Path, status: Status) -> Path:
    local = Path(model).expanduser()
    if (local / _WEIGHTS).is_file():
        if not (local / "tokenizer.json").is_file():
            raise Unusable(f"{local} has no tokenizer.json")
        return local
    if not local.is_dir() and (local.is_absolute() or model.startswith(".") or len(local.parts) != 2):
        raise Unusable("it is neither a folder nor a hub name such as openai/whisper-base")
    home = cache / "--".join(local.resolve().parts[1:] if local.is_dir() else local.parts)
    ready = home / "ctranslate2"
    if ready.is_dir():
        return ready

    def fetch(name: str) -> Path:
        return local / name if local.is_dir() else _download(model, name, home / "downloads", status)

    try:
        home.mkdir(parents=True, exist_ok=True)
        # Two workers may share the cache.
        with (home / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not ready.is_dir():
                _prepare(fetch, home / "unfinished", status).rename(ready)
                shutil.rmtree(home / "downloads", ignore_errors=True)
    except (OSError, ValueError) as error:
        raise Unusable(str(error)) from error
    return ready


def _prepare(fetch: Callable[[str], Path], folder: Path, status: Status) -> Path:
    from whisper_worker.convert import convert

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    config = json.loads(fetch("config.json").read_text())
    shutil.copy(fetch("tokenizer.json"), folder)
    if config.get("model_type") == "whisper":
        shutil.copy(fetch("preprocessor_config.json"), folder)
        generation, tensors = json.loads(fetch("generation_config.json").read_text()), fetch("model.safetensors")
        status.report("loading", detail="converting the weights, once")
        convert(config, generation, tensors, folder)
    elif "suppress_ids" in config:
        # Already converted. Older conversions have a plain-text vocabulary and the default 80 mel bands.
        for name in ("preprocessor_config.json", "vocabulary.json", "vocabulary.txt"):
            try:
                shutil.copy(fetch(name), folder)
            except FileNotFoundError:
                continue
        for name in ("config.json", _WEIGHTS):
            shutil.copy(fetch(name), folder)
    else:
        raise Unusable("it is not a Whisper model")
    return folder


def _download(repository: str, name: str, folder: Path, status: Status) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(mininterval=0.5, leave=False, disable=False)
            super().__init__(**options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.total and name.startswith("model."):
                status.report("downloading", progress=round(min(1, self.n / self.total), 3))

    if isinstance(shared := try_to_load_from_cache(repository, name), str):
        return Path(shared)
    try:
        return Path(hf_hub_download(repository, name, local_dir=folder, tqdm_class=Progress))
    except RemoteEntryNotFoundError:
        raise FileNotFoundError(f"its repository has no {name}") from None
    except Exception as error:  # the hub client lets errors of its HTTP and storage libraries through
        raise Unusable(f"it could not be downloaded: {str(error.__cause__ or error).splitlines()[0]}") from error
