"""How long a stream's text gathers before the next fragment."""

import contextlib
from collections.abc import Iterator

# A fragment costs the same however much text it holds, so a crowd gets fewer and longer ones.
_STREAMS_AT_FULL_PACE = 16
_MAX_STRETCH = 4


class Pace:
    def __init__(self, batch_ms: float) -> None:
        self._batch_s = batch_ms / 1000
        self._streams = 0

    @contextlib.contextmanager
    def streaming(self) -> Iterator[None]:
        self._streams += 1
        try:
            yield
        finally:
            self._streams -= 1

    @property
    def pause_s(self) -> float:
        return self._batch_s * min(max(self._streams / _STREAMS_AT_FULL_PACE, 1), _MAX_STRETCH)
