from hypothesis import given, settings
from hypothesis import strategies as st

from app.mcp.shortening import as_text, shorten

TEXTS = st.builds(lambda unit, times: unit * times, st.sampled_from('я"\n\\a'), st.integers(0, 5000))
VALUES = st.recursive(
    TEXTS | st.integers(),
    lambda inner: (
        st.lists(inner, max_size=4).map(lambda items: items * 3) | st.dictionaries(st.text(max_size=3), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=40)
@given(VALUES)
def test_a_result_fits_and_says_so_exactly_when_it_was_cut(value):
    result = {"value": value}
    short = shorten(result, 2000)
    assert len(as_text(short)) <= 2000
    assert ("truncated" in short) == (len(as_text(result)) > 2000) == (short != result)


def test_a_long_log_keeps_its_task_and_both_ends():
    short = shorten({"task_id": "t" * 120, "output": "first" + "." * 9000 + "last", "items": list(range(900))}, 2000)
    assert (short["task_id"], short["output"][:5], short["output"][-4:]) == ("t" * 120, "first", "last")
    assert "characters cut]" in short["output"]
    assert short["items"][-1] == f"[{901 - len(short['items'])} more items cut]"
