"""Which servers the MCP server talks to, and its limits."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, PositiveFloat, model_validator

from app.client.config import Section, ServerConfig, load, validate

SERVER_NAME = r"[A-Za-z0-9_-]{1,40}"
_LOCAL_DEFAULT = {"servers": {"local": {"url": "http://127.0.0.1:8000", "key": "${CHAT_AGENT_KEY:-}"}}}


class McpConfig(Section):
    servers: dict[Annotated[str, Field(pattern=f"^{SERVER_NAME}$")], ServerConfig] = Field(min_length=1)
    default_server: str | None = None
    """The first one unless set."""
    ops_server: str | None = None
    """The default of the operator tools, for an `ops` module that runs on its own."""
    task_poll_max_sec: PositiveFloat = 60
    max_output_chars: int = Field(30_000, ge=2000)

    @model_validator(mode="after")
    def _defaults_exist(self) -> Self:
        for setting, name in (("default_server", self.default_server), ("ops_server", self.ops_server)):
            if name is not None and name not in self.servers:
                raise ValueError(f"{setting} must be one of: {', '.join(self.servers)}")
        return self

    @property
    def secrets(self) -> list[str]:
        return [secret for server in self.servers.values() for secret in server.secrets]


def load_config(path: Path | None) -> McpConfig:
    return load(path, McpConfig) if path else validate(_LOCAL_DEFAULT, McpConfig, source="CHAT_AGENT_KEY")
