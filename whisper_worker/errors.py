class Unusable(Exception):
    """The model cannot be had or run. The message says why."""


class Rejected(Exception):
    """A request that is not served, as OpenAI's API would describe it."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
