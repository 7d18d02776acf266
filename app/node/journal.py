"""What this node has started and not yet reported. It is written before a command runs and outlives the agent."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.client.config import ConfigError
from app.contracts.ops import OUTCOME_UNKNOWN, TaskFailure, TaskResult
from app.node.files import replace_file, try_lock

_INTERRUPTED = TaskFailure(
    code=OUTCOME_UNKNOWN,
    message="The node's agent stopped while it ran this task: outcome unknown. "
    "It will not be run again; look at the stack before you repeat it.",
)


class Journal:
    """One file a task, which always holds the result to report if the agent dies now."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def begin(self, task_id: str) -> None:
        self.record(TaskResult(task_id=task_id, error=_INTERRUPTED))

    def record(self, result: TaskResult) -> None:
        replace_file(self._path(result.task_id), result.model_dump_json())

    def forget(self, task_id: str) -> None:
        self._path(task_id).unlink(missing_ok=True)

    def unreported(self) -> list[TaskResult]:
        results = []
        for path in sorted(self.folder.glob("*.json")):
            try:
                results.append(TaskResult.model_validate_json(path.read_bytes()))
            except ValueError:
                raise ConfigError(f"{path} is not a task's result. Move it out of `state_dir`.") from None
        return results

    def stack_lock_path(self, stack: str) -> Path:
        return self.folder / f"stack-{stack}.lock"

    def _path(self, task_id: str) -> Path:
        return self.folder / f"{task_id}.json"


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "agent.lock").open("ab")
    except OSError as error:
        raise ConfigError(f"Cannot use {folder} as `state_dir`: {error.strerror}.") from None
    with lock:
        if not try_lock(lock):
            raise ConfigError(f"Another agent is using {folder}. Stop it, or give this one its own `state_dir`.")
        yield Journal(folder)
