"""A token count for servers that cannot give one."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from app.contracts.base import JsonObject

if TYPE_CHECKING:
    from tiktoken import Encoding

# tiktoken downloads its own tables, which fails offline. This one is Whisper's multilingual vocabulary (MIT).
_BUNDLED_VOCABULARY = Path(__file__).with_name("vocabulary.json.gz")
# Digits count singly, as in Qwen and SmolLM. Bounded runs keep the time linear on any text.
_PIECES = r" ?\p{L}{1,64}|\p{N}| ?[^\s\p{L}\p{N}]{1,64}|\s{1,64}"
_TEMPLATE_TOKENS_A_MESSAGE = 8
_TEMPLATE_TOKENS_FOR_TOOLS = 150


def estimate_tokens(prompt: JsonObject, tokenizer: Path | None = None) -> int:
    texts, total = [], _TEMPLATE_TOKENS_A_MESSAGE
    if tools := prompt.get("tools"):
        texts.append(json.dumps(tools, ensure_ascii=False))
        total += _TEMPLATE_TOKENS_FOR_TOOLS
    for message in prompt["messages"]:
        texts.append(str(message.get("content") or ""))
        texts.extend(json.dumps(call, ensure_ascii=False) for call in message.get("tool_calls") or ())
        total += _TEMPLATE_TOKENS_A_MESSAGE
    return total + len(load_encoding(tokenizer).encode_ordinary("\n".join(texts)))


@cache
def load_encoding(tokenizer: Path | None) -> "Encoding":
    """From a Hugging Face `tokenizer.json` with a byte-level BPE vocabulary; anything else is a ValueError."""
    from tiktoken import Encoding

    if tokenizer is None:
        tokens = json.loads(gzip.decompress(_BUNDLED_VOCABULARY.read_bytes()))
    else:
        try:
            vocabulary = json.loads(tokenizer.read_bytes())["model"]["vocab"]
            tokens = sorted(vocabulary, key=vocabulary.get)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("it has no model.vocab table") from error
    byte_of = _byte_alphabet()
    if "Ġ" not in tokens:  # the space
        raise ValueError("its vocabulary is not byte-level BPE")
    spelled = (bytes(map(byte_of.__getitem__, token)) for token in tokens if byte_of.keys() >= set(token))
    # tiktoken needs every single byte, and some vocabularies leave out the ones they never met.
    ordered = dict.fromkeys([*(bytes([byte]) for byte in range(256)), *spelled])
    ranks = {token: rank for rank, token in enumerate(ordered)}
    return Encoding("estimate", pat_str=_PIECES, mergeable_ranks=ranks, special_tokens={})


def _byte_alphabet() -> dict[str, int]:
    """Byte-level vocabularies spell a printable byte as itself, and the others as U+0100 onwards."""
    printable = [byte for byte in range(256) if chr(byte).isprintable() and byte != ord(" ")]
    others = [byte for byte in range(256) if byte not in printable]
    return {chr(byte): byte for byte in printable} | {chr(256 + place): byte for place, byte in enumerate(others)}
