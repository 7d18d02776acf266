import re
from datetime import UTC, datetime

import pytest

from app.evaluation.scenario import BUILT_IN, cases, load, sample
from app.evaluation.setup import Call
from app.platform.errors import StartupError

FILES = load([BUILT_IN])
SCENARIOS = [scenario for file in FILES for scenario in file.scenarios]


def test_half_are_russian_and_a_third_of_each_half_is_held_out():
    russian = [scenario for scenario in SCENARIOS if scenario.language == "ru"]

    assert len(SCENARIOS) >= 120
    assert 0.45 <= len(russian) / len(SCENARIOS) <= 0.55
    assert sum(scenario.held_out for scenario in russian) * 3 >= len(russian)
    assert sum(scenario.held_out for scenario in SCENARIOS) * 3 >= len(SCENARIOS)


def test_each_is_worded_twice_in_its_language_and_the_quick_sample_spares_the_held_out():
    for scenario in SCENARIOS:
        assert len(set(scenario.ask)) >= 2, scenario.id
        assert {bool(re.search("[а-я]", text)) for text in scenario.ask} == {scenario.language == "ru"}, scenario.id
        assert not (scenario.quick and scenario.held_out), scenario.id


def test_held_out_cases_and_first_wordings_come_first():
    order = [(not case.scenario.held_out, case.paraphrase) for case in cases(FILES)]

    assert order == sorted(order)
    assert len(cases(FILES, paraphrases=1)) == len(SCENARIOS)


def test_a_sample_takes_each_kind_in_each_language_before_any_twice_and_depends_only_on_its_seed():
    every = cases(FILES)
    groups = {(case.file.kind, case.scenario.language) for case in every}

    few = sample(every, len(groups), seed=1)

    assert {(case.file.kind, case.scenario.language) for case in few} == groups
    assert few == sample(every, len(every), seed=1)[: len(few)] != sample(every, len(few), seed=2)
    assert len({case.scenario.id for case in sample(every, len(SCENARIOS), seed=1)}) == len(SCENARIOS)


def test_a_setup_call_has_its_times_filled_in():
    body = {"at": ["${now+1d-20m}"], "raw": "UWKD ${now-3h:%d%H%M}Z", "price": "$5 {now}", "count": 2}
    call = Call(call="PUT /core/days/${now:%Y-%m-%d}", body=body)

    method, path, options = call.request(datetime(2027, 3, 1, 1, 30, tzinfo=UTC))

    assert (method, path) == ("PUT", "/core/days/2027-03-01")
    assert options["json"] == body | {"at": ["2027-03-02T01:10:00+00:00"], "raw": "UWKD 282230Z"}


ONE = "{id: one, language: en, ask: Hello, expect: {}}"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"kind: [", "is not valid YAML"),
        ("kind: план".encode("cp1251"), "is not valid YAML"),
        (b"", "the file: Input should be"),
        (b"kind: a\nscenarios: [{id: a, language: en, ask: Hi, expect: {number: 1}}]", "scenarios.0.expect.number"),
        (f"kind: a\nscenarios: [{ONE}, {ONE}]".encode(), "these repeat: one"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    path = tmp_path / "mine.yaml"
    if content is not None:
        path.write_bytes(content)

    with pytest.raises(StartupError, match=message):
        load([path])
