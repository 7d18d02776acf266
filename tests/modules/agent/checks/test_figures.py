from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.contracts.replies import FigureSource, Step
from app.modules.agent.checks.figures import EARLIER_TURNS, EarlierTurn, link_figures


def step(result, **arguments):
    return Step(tool="run_code", arguments=arguments, result=result)


def paths(answer, result):
    return {f.text: f.source and f.source.path for f in link_figures(answer, "", [step(result)], [])}


RESULT = {
    "to": "SVO",
    "flight_number": "TEST123",
    "legs": [{"distance_km": 33.607, "bearing_deg": 337.2}, {"distance_km": 1432.24}],
    "travel_minutes": 90,
    "minutes_left": -12,
    "elevation_m": 190,
    "lon": -73.7787,
    "local_time": "2030-03-14T21:30:05+03:00",
}


@pytest.mark.parametrize(
    ("answer", "text", "path"),
    [
        ("33.607 km", "33.607", "legs[0].distance_km"),
        ("33,607 км", "33,607", "legs[0].distance_km"),
        ("около 33,6 км", "33,6", "legs[0].distance_km"),
        ("**34** km", "34", "legs[0].distance_km"),
        ("just over 33km", "33", "legs[0].distance_km"),
        ("33,607 m", "33,607", "legs[0].distance_km"),
        ("18.1 nautical miles", "18.1", "legs[0].distance_km"),
        ("21 миля", "21", "legs[0].distance_km"),
        ("1,432 km", "1,432", "legs[1].distance_km"),
        ("1 432,2 км", "1 432,2", "legs[1].distance_km"),
        ("about 1400 km", "1400", "legs[1].distance_km"),
        ("курс 337°", "337", "legs[0].bearing_deg"),
        ("1.5 hours", "1.5", "travel_minutes"),
        ("1 ч 30 мин", "1 ч 30 мин", "travel_minutes"),
        ("1 hour and 30 minutes", "1 hour and 30 minutes", "travel_minutes"),
        ("a 90-minute drive", "90", "travel_minutes"),
        ("12 minutes late", "12", "minutes_left"),
        ("623 ft", "623", "elevation_m"),
        ("73.78° W", "73.78", "lon"),
        ("в 21:30", "21:30", "local_time"),
        ("at 9:30 pm", "9:30 pm", "local_time"),
        ("on 2030-03-14", "2030-03-14", "local_time"),
        ("to SVO.", "SVO", "to"),
        ("рейс TEST123", "TEST123", "flight_number"),
        ("2 legs", "2", "len(legs)"),
    ],
)
def test_links_through_rounding_and_units(answer, text, path):
    assert paths(answer, RESULT) == {text: path}


@pytest.mark.parametrize(
    "answer", ["35 km", "33.8 km", "30 km", "1000 km", "90 km", "34 minutes", "2 km", "DME", "TEST124", "123", "9:30"]
)
def test_a_figure_that_no_result_holds_has_no_source(answer):
    assert list(paths(answer, RESULT).values()) == [None]


def test_list_numbers_and_abbreviations_are_not_figures():
    assert paths("1. SVO (IATA)\n  2) the UTC time\n**3. ** GPX", RESULT) == {"SVO": "to"}


def test_offsets_count_code_points_and_the_source_keeps_its_digits():
    (figure,) = link_figures("🛫 Лететь 34 км", "", [step(None), step(33.607)], [])

    assert (figure.start, figure.end) == (9, 11)
    assert figure.source == FigureSource(kind="step", step=1, value="33.607")


def test_looks_in_results_then_the_message_then_earlier_turns():
    earlier = [EarlierTurn("Далеко ли до LED?", [step({"distance_km": 629.7})])]

    figures = link_figures("20 = 120 - 100; SVO; LED, 630 км", "до svo 120 минут, 20?", [step(20)], earlier)

    kinds = {figure.text: figure.source and figure.source.kind for figure in figures}
    assert kinds == {"20": "step", "120": "user", "100": None, "SVO": "user", "LED": "earlier", "630": "earlier"}


def test_old_turns_are_not_searched():
    earlier = [EarlierTurn("77", []), *[EarlierTurn("", [])] * EARLIER_TURNS]
    assert link_figures("77", "", [], earlier)[0].source is None


def test_what_the_model_made_up_is_no_source_for_itself():
    failed = step({"error": "Line 1: unknown airport QQX. Close matches: QQS."}, code='airport_get("QQX")')
    echoed = step({"distance_km": 512}, code='{"distance_km": 512}')

    figures = link_figures("QQX or QQS, 1, 512 km", "", [failed, echoed], [])

    assert [figure.text for figure in figures if figure.source] == ["QQS"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats(allow_nan=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


@given(st.text("0123456789٣²,.:- \nSVOhkmчминT", max_size=40), JSON)
def test_figures_are_ordered_slices_of_any_answer(answer, result):
    figures = link_figures(answer, "", [step(result)], [])

    assert all(answer[figure.start : figure.end] == figure.text != "" for figure in figures)
    assert all(one.end <= following.start for one, following in pairwise(figures))
