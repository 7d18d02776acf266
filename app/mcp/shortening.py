"""Fits a result into an assistant's context. It stays JSON, and says what was cut."""

import json

from app.contracts.base import Json, JsonObject

CHARS_PER_ITEM = 40
"""Texts and lists shrink together: room for one more item goes with room for this many more characters."""


def shorten(result: JsonObject, max_chars: int) -> JsonObject:
    size = len(as_text(result))
    if size <= max_chars:
        return result
    note = {"truncated": f"Cut from {size:,} characters to fit max_output_chars ({max_chars:,}). Ask for less."}
    items = max_chars // CHARS_PER_ITEM
    while items >= 3:  # with less room, ids would be cut
        cut: JsonObject = note | {key: _cut(value, items) for key, value in result.items()}
        if len(as_text(cut)) <= max_chars:
            return cut
        items = items * 4 // 5
    # Nested too deeply to keep its shape. Escaping at most doubles text that is already JSON.
    return note | {"text": cut_text(as_text(result), max_chars // 2 - 200)}


def as_text(result: JsonObject) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":"))


def _cut(value: Json, items: int) -> Json:
    if isinstance(value, str):
        return cut_text(value, items * CHARS_PER_ITEM)
    if isinstance(value, dict):
        return {key: _cut(item, items) for key, item in value.items()}
    if isinstance(value, list):
        left_out = [f"[{len(value) - items:,} more items cut]"] if len(value) > items else []
        return [*(_cut(item, items) for item in value[:items]), *left_out]
    return value


def cut_text(text: str, room: int) -> str:
    """Keeps more of the end, where a log has its verdict."""
    if len(text) <= room:
        return text
    head = room // 4
    return f"{text[:head]}\n[{len(text) - room:,} characters cut]\n{text[head - room :]}"
