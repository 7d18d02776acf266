"""`make chaos`, in short."""

import pytest

from bench.chaos.run import run_chaos


@pytest.mark.parametrize(("split", "kills"), [(False, 3), (True, 5)], ids=["one process", "split"])
async def test_nothing_is_lost_doubled_or_stuck(split, kills):
    report = await run_chaos(160, split=split, seed=1, kills=kills, stalls=1)
    assert report["faults"] == {"lost": [], "doubled": [], "stuck": [], "wrong": [], "overwritten": []}
    assert report["unexpected"] == []
    assert report["statuses"]["DONE"] > 80
    assert report["plans_saved"] > 0
