"""How far the model is from ready. It is served at /health, and each change is a line of JSON on stdout."""

import json
from dataclasses import dataclass, field
from typing import Literal

State = Literal["downloading", "loading", "ready", "down"]


@dataclass
class Status:
    model: str
    url: str
    current: dict[str, object] = field(default_factory=dict)

    def report(self, state: State, *, progress: float | None = None, detail: str | None = None) -> None:
        self.current = {"state": state, "model": self.model, "progress": progress, "detail": detail}
        print(json.dumps(self.current | {"url": self.url}), flush=True)
