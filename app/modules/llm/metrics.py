from prometheus_client import Counter, Histogram

from app.contracts.replies import Usage

STEPS = Counter("chat_agent_llm_steps", "Model steps, by outcome: ok, or an error code", ["outcome"])
RETRIES = Counter("chat_agent_llm_retries", "Requests repeated because the model server was busy or unreachable")
COUNTS = Counter("chat_agent_llm_token_counts", "Prompts measured, by who counted", ["method"])
TRIMS = Counter("chat_agent_llm_trims", "Steps that had to leave out results or old turns")
STEP_SECONDS = Histogram(
    "chat_agent_llm_step_seconds", "Length of a model step", buckets=(0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300)
)

_TOKENS = Counter("chat_agent_llm_tokens", "Tokens the model server reported; cached is part of input", ["kind"])
_INPUT, _CACHED, _OUTPUT = (_TOKENS.labels(kind) for kind in ("input", "cached", "output"))


def record_usage(usage: Usage) -> None:
    _INPUT.inc(usage.input_tokens)
    _CACHED.inc(usage.cached_tokens)
    _OUTPUT.inc(usage.output_tokens)
