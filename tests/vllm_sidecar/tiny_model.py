"""Models of SmolLM's architectures, small enough to convert and serve in a test. They always say "a"."""

import json

import numpy as np

from app.modules.llm.estimate import _byte_alphabet

SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TOKENS = [*SPECIAL, *_byte_alphabet(), "th"]
WIDTH = 256
"""One block of a K-quant."""
MATRICES = [f"self_attn.{name}_proj" for name in "qkvo"] + [f"mlp.{name}_proj" for name in ("gate", "up", "down")]


def tensors():
    embeddings = np.full((len(TOKENS), WIDTH), 0.125)
    embeddings[TOKENS.index("a")] = 1
    layer = {name: np.zeros((WIDTH, WIDTH)) for name in MATRICES}
    layer["self_attn.q_proj"][:, 0] = np.arange(WIDTH)
    layer |= {name: np.ones(WIDTH) for name in ("input_layernorm", "post_attention_layernorm")}
    named = {"embed_tokens": embeddings, "norm": np.ones(WIDTH)} | {f"layers.0.{k}": v for k, v in layer.items()}
    return {f"model.{name}.weight": values for name, values in named.items()}


def safetensors(named=None):
    index, data = {}, b""
    for name, values in (named or tensors()).items():
        raw = (values.astype("<f4").view("<u4") >> 16).astype("<u2").tobytes()
        index[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [len(data), len(data) + len(raw)]}
        data += raw
    header = json.dumps(index).encode()
    return len(header).to_bytes(8, "little") + header + data


def files(**changes):
    config = {
        "model_type": "llama",
        "torch_dtype": "bfloat16",
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": 8,
        "num_key_value_heads": 8,
        "max_position_embeddings": 8192,
        "rms_norm_eps": 1e-5,
        "rope_theta": 130000,
        "bos_token_id": 1,
        "eos_token_id": 2,
    }
    tokenizer = {
        "added_tokens": [{"id": number, "content": token, "special": True} for number, token in enumerate(SPECIAL)],
        "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "model": {"vocab": {token: number for number, token in enumerate(TOKENS)}, "merges": ["t h"]},
    }
    return {
        "config.json": json.dumps(config | changes).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors": safetensors(),
    }


def smollm3_files():
    """In two shards, and with a call marker that the vocabulary itself lacks."""
    made = files(model_type="smollm3")
    tokenizer = json.loads(made["tokenizer.json"])
    tokenizer["pre_tokenizer"]["pretokenizers"][0]["type"] = "Split"
    tokenizer["added_tokens"].append({"id": len(TOKENS), "content": "<tool_call>", "special": False})
    named, embeddings = tensors(), "model.embed_tokens.weight"
    shards = {"1.safetensors": {embeddings: np.vstack([named.pop(embeddings), np.full(WIDTH, 0.125)])}}
    shards["2.safetensors"] = named
    index = {"weight_map": {name: file for file, held in shards.items() for name in held}}
    return {
        "config.json": made["config.json"],
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors.index.json": json.dumps(index).encode(),
    } | {file: safetensors(held) for file, held in shards.items()}


def write_folder(folder, contents=None):
    folder.mkdir()
    for name, content in (contents or files()).items():
        (folder / name).write_bytes(content)
    return folder
