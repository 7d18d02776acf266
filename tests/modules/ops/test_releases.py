from types import SimpleNamespace

import pytest

from app.modules.ops.releases import replay


@pytest.mark.parametrize(
    ("history", "current", "rollback_to"),
    [
        ("", "0", None),
        ("release 1", "1", "0"),
        ("release 1, release 1", "1", "0"),
        ("release 1, release 2, rollback 1", "1", "0"),
        ("release 1, release 2, rollback 1, rollback 0", "0", None),
        ("release 1, release 2, release 3, rollback 1", "1", "0"),
        ("release 1, release 2, release 1", "1", "2"),
        ("release 1, rollback 7", "7", "1"),
        ("release 1 failed", "0", "0"),
        ("release 1, release 2 failed, release 3 failed", "1", "1"),
        ("release 1, release 2 failed, rollback 1", "1", "0"),
        ("release 1, release 2 failed, release 3", "3", "1"),
    ],
)
def test_where_a_rollback_goes(history, current, rollback_to):
    rollouts = []
    for words in filter(None, history.split(", ")):
        action, version, state = [*words.split(), "completed"][:3]
        previous = replay(rollouts, "0").current
        rollouts.append(SimpleNamespace(action=action, version=version, previous_version=previous, state=state))
    state = replay(rollouts, "0")
    assert (state.current, state.rollback_to) == (current, rollback_to)
