"""Converts OpenAI's own Whisper weights to CTranslate2, without torch or transformers."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray

_TYPES = {"F32": "<f4", "F16": "<f2"}
_TIMESTAMP_STEP_S = 0.02


class _Tensors:
    """A safetensors file: the length of a JSON index, the index, then the data."""

    def __init__(self, path: Path) -> None:
        file = np.memmap(path, mode="r")
        data_start = 8 + int.from_bytes(file[:8].tobytes(), "little")
        self._index = json.loads(file[8:data_start].tobytes())
        self._data = file[data_start:]

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        entry = self._index.get(f"model.{name}")
        if entry is None or entry["dtype"] not in _TYPES:
            raise ValueError(f"its weights have no float32 or float16 {name}")
        start, end = entry["data_offsets"]
        return np.array(self._data[start:end].view(_TYPES[entry["dtype"]]), np.float32).reshape(entry["shape"])

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def fill_linear(self, spec: Any, *names: str) -> None:
        """Several projections are stacked into one. Whisper's keys have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def fill_attention(self, spec: Any, name: str, stacks: tuple[str, ...]) -> None:
        for linear, stack in zip(spec.linear, stacks, strict=True):
            self.fill_linear(linear, *(f"{name}.{part}_proj" for part in stack.split()))
        self.fill_norm(spec.layer_norm, f"{name}_layer_norm")


def convert(config: dict[str, Any], generation: dict[str, Any], safetensors: Path, folder: Path) -> None:
    """`folder` holds tokenizer.json. The result is float16, which the engine quantises as it loads."""
    tensors = _Tensors(safetensors)
    spec = WhisperSpec(
        *(config[f"{side}_{size}"] for side in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    )
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        tensors.fill_norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            tensors.fill_attention(layer.self_attention, f"{name}.self_attn", ("q k v", "out"))
            if side == "decoder":
                tensors.fill_attention(layer.attention, f"{name}.encoder_attn", ("q", "k v", "out"))
            tensors.fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            tensors.fill_linear(layer.ffn.linear_1, f"{name}.fc2")
            tensors.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
    tensors.fill_linear(spec.encoder.conv1, "encoder.conv1")
    tensors.fill_linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = tensors["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = tensors["decoder.embed_tokens.weight"]

    spec.register_vocabulary(_vocabulary(folder / "tokenizer.json", config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="float16")
    spec.save(str(folder))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = json.loads(tokenizer_file.read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    # Older tokenizers leave out the timestamps, which come last.
    return [*sorted(ids, key=ids.__getitem__), *(f"<|{n * _TIMESTAMP_STEP_S:.2f}|>" for n in range(size - len(ids)))]
