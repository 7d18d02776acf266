import contextlib

import pytest

from app.modules.llm.pacing import Pace


@pytest.mark.parametrize(("streams", "pause_s"), [(1, 0.05), (16, 0.05), (32, 0.1), (64, 0.2), (500, 0.2)])
def test_a_crowd_stretches_the_pause_while_it_lasts(streams, pause_s):
    pace = Pace(batch_ms=50)
    with contextlib.ExitStack() as crowd:
        for _ in range(streams):
            crowd.enter_context(pace.streaming())
        assert pace.pause_s == pytest.approx(pause_s)
    assert pace.pause_s == pytest.approx(0.05)
