"""The OpenAI-compatible front: chat clients talk to the agent as if it were a model."""
