from datetime import UTC, datetime

from app.contracts.replies import Usage
from app.evaluation.report import Run, summarise, table


def run(scenario, passed, language="en", false_claims=(), warned=False, **more):
    return Run(
        scenario=scenario,
        kind="map",
        language=language,
        held_out=language == "ru",
        question="",
        answer="",
        passed=passed,
        faults=[],
        false_claims=list(false_claims),
        warned=warned,
        figures=2,
        steps=[],
        usage=Usage(model_steps=2, input_tokens=900, output_tokens=40),
        seconds=3,
        **{"unsourced_figures": [], **more},
    )


def test_a_scenario_counts_for_pass_k_only_when_every_wording_passes():
    runs = [run("a", True), run("a", True), run("b", True), run("b", False), run("c", False, "ru")]

    report = summarise("model", datetime.now(UTC), 6, runs)

    assert (report.scores["tuning, en"].pass_rate, report.scores["tuning, en"].pass_k) == (0.75, 0.5)
    assert (report.scores["held-out, ru"].runs, report.scores["all"].passed) == (1, 3)
    rows = [" ".join(line.split()) for line in table(report).splitlines()]
    assert rows[0] == "model: 5 of 6 runs"
    assert "map, en 3/4 75% 1/2 50% 1/4 25% 2.0 900 40 3.0" in rows


def test_a_failed_run_is_silent_only_when_nothing_gives_it_away():
    signs = [{}, {"problems": ["ignored_place"]}, {"unsourced_figures": ["7"]}, {"shown_up": True}]

    assert [run("a", False, **sign).silently_wrong for sign in signs] == [True, False, False, False]


def test_counts_the_checks_misses_and_false_alarms_apart():
    runs = [run("a", False, false_claims=["x"], warned=True), run("b", False, false_claims=["x"])]
    runs += [run("c", True, warned=True), run("d", True)]

    report = summarise("model", datetime.now(UTC), 4, runs)

    assert (report.false_claims, report.unflagged_false_claims, report.false_alarms) == (2, 1, 1)
