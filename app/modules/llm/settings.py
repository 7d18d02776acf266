from typing import Annotated

from pydantic import (
    Field,
    FilePath,
    Json,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)
from pydantic_settings import NoDecode

from app.contracts.base import JsonObject
from app.settings import EnvSettings, Names

DEFAULT_INPUT_TOKENS = 6144
"""For the embedded model, and for a server whose context is unknown."""
_OWN_FIELDS = ("model", "messages", "tools", "stream")


class LlmSettings(EnvSettings):
    llm_max_input_tokens: PositiveInt | None = None
    llm_max_output_tokens: PositiveInt = 2048
    llm_extra_body: Annotated[Json[JsonObject] | None, NoDecode] = None
    llm_retries: NonNegativeInt = 3
    llm_backoff_s: NonNegativeFloat = 0.25
    llm_stall_s: PositiveFloat = 60
    llm_batch_ms: NonNegativeFloat = 50
    llm_tokenizer: FilePath | None = None

    embedded_models: Names = [
        "Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M.gguf",
        "HuggingFaceTB/SmolLM3-3B",
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    ]
    embedded_threads: PositiveInt | None = None
    embedded_nice: int = Field(default=5, ge=0, le=19)
    embedded_prefixes_mb: NonNegativeInt = 4096

    @field_validator("llm_extra_body")
    @classmethod
    def _only_options(cls, fields: JsonObject | None) -> JsonObject | None:
        if taken := [name for name in _OWN_FIELDS if name in (fields or {})]:
            raise ValueError(f"cannot set {', '.join(taken)}")
        return fields

    @property
    def context_tokens(self) -> int:
        """What a server should have, at the least."""
        return (self.llm_max_input_tokens or DEFAULT_INPUT_TOKENS) + self.llm_max_output_tokens
