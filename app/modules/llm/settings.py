from pydantic import Field, FilePath, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from app.settings import EnvSettings, Names


class LlmSettings(EnvSettings):
    llm_max_input_tokens: PositiveInt = 6144
    llm_max_output_tokens: PositiveInt = 2048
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

    @property
    def context_tokens(self) -> int:
        return self.llm_max_input_tokens + self.llm_max_output_tokens
