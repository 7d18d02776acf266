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


TRIP = {
    "stops": ["TEB", "MLI", "ASE"],
    "legs": [
        {"distance_km": 1376.2, "minutes": 165, "fuel": 181.5, "depart_at": "2026-12-27T09:00:00-05:00"},
        {"distance_km": 1419.9, "minutes": 171, "fuel": 187.4, "arrive_at": "2026-12-27T13:21:00-07:00"},
    ],
    "fuel_unit": "gal",
    "flight_number": "SU0012",
    "observed_at": "2026-12-27T18:53:00Z",
    "temperature_c": -7,
    "wind_kt": 23,
    "runways": [{"name": "13/31", "length_m": 2440}, {"name": "09L/27R"}],
}


@pytest.mark.parametrize(
    ("answer", "text", "path"),
    [
        ("| Leg | Distance (nm) |\n|---|--:|\n| 1 | 743 |", "743", "legs[0].distance_km"),
        ("| | Первый |\n|-|-|\n| Длина, фт | 8005 |", "8005", "runways[0].length_m"),
        ("**Distance (nm):** 767", "767", "legs[1].distance_km"),
        ("2:45 en route", "2:45", "legs[0].minutes"),
        ("2h51m", "2h51m", "legs[1].minutes"),
        ("off at 9am EST", "9am", "legs[0].depart_at"),
        ("off at 1400Z", "1400", "legs[0].depart_at"),
        ("reported at 11:53 local", "11:53", "observed_at"),
        ("UTC−7", "7", "legs[1].arrive_at"),
        ("27.12.2026", "27.12.2026", "legs[0].depart_at"),
        ("on Dec 27", "Dec 27", "legs[0].depart_at"),
        ("27 декабря 2026 года", "27 декабря 2026", "legs[0].depart_at"),
        ("KASE", "KASE", "stops[2]"),
        ("SU 12", "SU 12", "flight_number"),
        ("8,005 ft", "8,005", "runways[0].length_m"),
        ("runway 13", "13", "runways[0].name"),
        ("09L", "09L", "runways[1].name"),
        ("687 л", "687", "legs[0].fuel"),
        ("19 °F", "19", "temperature_c"),
        ("минус 7 градусов", "7", "temperature_c"),
        ("минус 7", "7", "temperature_c"),
        ("2¾ hours", "2¾", "legs[0].minutes"),
        ("2,4 тыс. м", "2,4 тыс.", "runways[0].length_m"),
        ("12 м/с", "12", "wind_kt"),
        ("[743 nm](https://example.org/1234/ABC)", "743", "legs[0].distance_km"),
    ],
)
def test_links_what_a_careful_writer_has_restated(answer, text, path):
    assert paths(answer, TRIP) == {text: path}


@pytest.mark.parametrize(
    "answer",
    [
        *("$13", "9,000 ft", "13 km", "runway 23", "09:00 UTC", "28.12.2026", "UTC+7", "7 °C", "181.5 kg", "2:55"),
        "| Distance (nm) |\n|---|\n| 1376 |",
        "[800 nm](https://example.org)",
    ],
)
def test_a_value_of_another_kind_is_no_source(answer):
    assert list(paths(answer, TRIP).values()) == [None]


def test_zones_terms_names_and_ordinals_are_not_figures():
    assert paths("EST, UTC, TAF, NOTAM, FBO, ETA, PC-12, Ан-2, Cessna 182, A320, 100LL; Leg 3, the 4th.", TRIP) == {}


@pytest.mark.parametrize(
    ("answer", "text", "formula"),
    [
        ("743 nm and 767 nm, so 1,510 nm in all", "1,510", "743 nm + 767 nm"),
        ("The second leg is 44 km longer.", "44", "1419.9 − 1376.2"),
        ("Off at 09:00, down at 13:21: 6 h 21 min between them.", "6 h 21 min", "13:21 − 09:00"),
        ("743 nm out, so 1,486 nm for the round trip", "1,486", "743 nm + 743 nm"),
        ("743 nm is 97% of 767 nm", "97", "743 nm / 767 nm"),
        ("743 nm is 87% of 767 nm", "87", None),
        ("743 nm and 767 nm, so 1,610 nm in all", "1,610", None),
        ("Off at 09:00 for 165 minutes, we land at 11:45.", "11:45", None),  # the zones differ
    ],
)
def test_a_right_total_or_difference_is_shown_as_such(answer, text, formula):
    source = next(figure.source for figure in link_figures(answer, "", [step(TRIP)], []) if figure.text == text)

    assert (source and (source.kind, source.path)) == (formula and ("calculated", formula))


@pytest.mark.parametrize(
    ("code", "linked"),
    [
        ('{"to": airport_get("SVO")["code"], "km": 512}', False),
        ('km = 512\n{"to": airport_get("SVO")["code"], "km": round(km, 1)}', False),
        ('airport_get("SVO")\n"about 512 km"', False),
        ('[a["distance_km"] for a in airports_nearest(radius_km=512) if a["distance_km"] <= 512]', True),
        ("500 + 12", True),
    ],
)
def test_a_literal_that_code_merely_returned_is_no_source(code, linked):
    (figure,) = link_figures("512 km", "", [step({"km": 512}, code=code)], [])

    assert bool(figure.source) == linked


def test_the_message_the_date_and_another_code_for_a_place_are_sources():
    figures = link_figures("09:00 on 28 December, UUEE", "svo, 9am", [], [], "Tomorrow: 2026-12-28", {"UUEE": "SVO"})

    assert [figure.source.kind for figure in figures] == ["user", "context", "user"]


def test_list_numbers_and_abbreviations_are_not_figures():
    assert paths("1. SVO (IATA)\n  2) the UTC time\n**3. ** GPX", RESULT) == {"SVO": "to"}


def test_offsets_count_code_points_and_the_source_keeps_its_digits():
    (figure,) = link_figures("🛫 Лететь 34 км", "", [step(None), step(33.607)], [])

    assert (figure.start, figure.end) == (9, 11)
    assert figure.source == FigureSource(kind="step", step=1, value="33.607")


def test_looks_in_results_then_the_message_then_earlier_turns():
    earlier = [EarlierTurn("Далеко ли до LED?", [step({"distance_km": 629.7})])]

    figures = link_figures("20 = 120 - 99; SVO; LED, 630 км", "до svo 120 минут, 20?", [step(20)], earlier)

    kinds = {figure.text: figure.source and figure.source.kind for figure in figures}
    assert kinds == {"20": "step", "120": "user", "99": None, "SVO": "user", "LED": "earlier", "630": "earlier"}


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


@given(st.text("0123456789٣²,.:-+/|° \nSVOhkmчминTZ", max_size=40), JSON)
def test_figures_are_ordered_slices_of_any_answer(answer, result):
    figures = link_figures(answer, "", [step(result)], [])

    assert all(answer[figure.start : figure.end] == figure.text != "" for figure in figures)
    assert all(one.end <= following.start for one, following in pairwise(figures))
