"""A small model is asked to put its answer in the person's language and units."""

import pytest

from app.contracts.replies import Step
from app.modules.agent.checks.figures import link_figures
from app.modules.agent.turn.rewording import into_miles, into_russian
from tests.support.app import App
from tests.support.client import uid
from tests.support.model_server import Reply, question, steps

ROUTE = Step(tool="run_code", arguments={"code": "route_preview('OOL')"}, result={"distance_km": 679.888})


@pytest.mark.parametrize(
    ("asked", "answer", "reworded"),
    [
        ("Сколько нужно топлива?", "I do not have data on that.", True),
        ("Где BOS?", "Logan International Airport, в Бостоне.", False),
        ("Какой там код?", "KZN.", False),
        ("Как это по-английски?", "It is a runway.", False),
        ("How far is it to Шереметьево?", "It is not far.", False),
    ],
)
def test_english_is_reworded_only_for_a_russian_question(asked, answer, reworded):
    assert bool(into_russian(asked, answer)) == reworded


@pytest.mark.parametrize(
    ("asked", "answer", "told"),
    [
        ("How far?", "679.888 km.", "Say the same in nautical miles: 367.1 NM."),
        ("Далеко?", "Около 680 километров.", "Повтори ответ в морских милях: 367.1 NM."),
        ("How far in km?", "679.888 km.", None),
        ("How far?", "367 NM, or 680 km.", None),
        ("How far?", "900 km.", None),
    ],
)
def test_kilometres_from_a_result_are_converted_unless_they_were_asked_for(asked, answer, told):
    assert into_miles(asked, answer, link_figures(answer, asked, [ROUTE], [], "", {})) == told


@pytest.fixture(scope="module")
async def small(postgres, model_server):
    async with (
        App(model_server.url, database_url=postgres.new_database(), llm_model="tiny-3b") as app,
        app.user() as user,
    ):
        await user.ok("PUT", "/core/preferences", body={"units": "nm"})
        yield user


async def test_the_reworded_answer_is_given_with_its_figure_linked(small, model):
    def script(body):
        if "nautical" in question(body):
            return Reply(f"It is {question(body).rpartition(': ')[2]}")
        measure = Reply(tool=("run_code", {"code": "route_preview('LED')"}))
        return steps(measure, lambda results: Reply(f"It is {results[0]['distance_km']} km."))(body)

    model.script = script
    reply = await small.say("How far is LED?", uid())
    assert (reply["result"], reply["warnings"]) == ("It is 340.0 NM.", [])
    assert reply["figures"][0]["source"]["path"].endswith("distance_km")


async def test_a_model_that_keeps_to_english_still_answers(small, model):
    model.script = lambda _: Reply("I cannot do that.")
    assert (await small.say("Что ты умеешь?", uid()))["result"] == "I cannot do that."
    assert [body["tool_choice"] for body in model.requests] == ["auto", "none", "none"]


async def test_a_strong_model_chooses_its_own_language(user, model):
    model.script = lambda _: Reply("It is a runway.")
    await user.say("Переведи: это полоса", uid())
    assert len(model.requests) == 1
