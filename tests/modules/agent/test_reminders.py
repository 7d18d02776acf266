"""A scripted model strays as a small one does. Only a small one is held back."""

import pytest

from app.modules.agent.turn.coaching import REPEATED_CALL
from tests.support.app import App
from tests.support.client import command, uid
from tests.support.model_server import Reply, question

NEAREST = Reply(tool=("run_code", {"code": "airports_nearest(limit=1)"}))


def route(code):
    return Reply(tool=("map_show_route", {"code": code}))


def in_order(*replies):
    remaining = iter(replies)
    return lambda _: next(remaining)


def routed(reply):
    return [airport["code"] for airport in command(reply, "BUILD_ROUTE")["route"]["airports"]]


@pytest.fixture(scope="module")
async def small(postgres, model_server):
    async with (
        App(model_server.url, database_url=postgres.new_database(), llm_model="tiny-3b") as app,
        app.user() as user,
    ):
        yield user


async def test_a_repeated_call_is_pointed_out(user, model):
    model.script = in_order(NEAREST, NEAREST, Reply("VKO."))
    assert (await user.say("Nearest?", uid()))["result"] == "VKO."
    assert [question(body) for body in model.requests] == ["Nearest?", "Nearest?", REPEATED_CALL]


async def test_a_code_from_nowhere_is_not_drawn_and_the_results_codes_are_offered(small, model):
    model.script = in_order(NEAREST, route("PRG"), route("VKO"), Reply("Done."))
    reply = await small.say("Draw the route to the nearest one", uid())
    assert (routed(reply), len(reply["steps"])) == (["VKO"], 2)
    assert "The results gave VKO." in question(model.requests[2])


async def test_with_no_airport_in_the_chat_the_model_is_told_to_ask(small, model):
    model.script = in_order(route("PRG"), Reply("To which airport?"))
    reply = await small.say("Draw the route", uid())
    assert (reply["result"], reply["client_events"]) == ("To which airport?", [])
    assert "Ask which one" in question(model.requests[1])
    assert [body["tool_choice"] for body in model.requests] == ["auto", "none"]


async def test_a_small_model_may_insist(small, model):
    model.script = in_order(route("PRG"), route("PRG"), Reply("Done."))
    assert routed(await small.say("Draw the route to the Czech capital, not to VIE", uid())) == ["PRG"]


@pytest.mark.parametrize("text", ["Draw the route to led", "Проложи маршрут до Пулкова"])
async def test_a_code_that_was_typed_or_hinted_is_drawn_at_once(small, model, text):
    model.script = in_order(route("LED"), Reply("Done."))
    assert routed(await small.say(text, uid())) == ["LED"]


async def test_a_flight_taken_for_an_airport_is_told_with_the_call_to_make(small, model):
    model.script = in_order(route("TEST123"), Reply("Which airport?"))
    await small.say("Draw the route for TEST123", uid())
    assert "flight_get('TEST123')" in question(model.requests[1])


async def test_a_drawing_that_was_left_out_is_asked_for_and_the_figures_are_kept(small, model):
    model.script = in_order(Reply("You have 20 minutes."), route("SVO"), Reply("Done."))
    reply = await small.say("Show the route to SVO. How long have I got?", uid())
    assert (routed(reply), reply["result"], reply["warnings"]) == (["SVO"], "You have 20 minutes.", [])


@pytest.mark.parametrize(
    ("text", "replies"),
    [
        ("Show the runways of SVO", [Reply("There are three.")]),
        ("Draw the route", [Reply("Name an airport.")]),
        ("How long is the route to SVO", [Reply(tool=("run_code", {"code": "route_preview('SVO')"})), Reply("32 km.")]),
        ("Show the route to QQX", [route("QQX"), Reply("There is no QQX.")]),
    ],
)
async def test_no_drawing_is_asked_for_where_none_is_due(small, model, text, replies):
    model.script = in_order(*replies)
    await small.say(text, uid())
    assert len(model.requests) == len(replies)


async def test_a_strong_model_is_left_to_its_own_judgement(user, model):
    model.script = in_order(route("PRG"), Reply("Done."), Reply("Not now."))
    session = uid()
    assert routed(await user.say("Draw the route to the Czech capital", session)) == ["PRG"]
    assert (await user.say("Show the route to SVO", session))["result"] == "Not now."
    assert len(model.requests) == 3


@pytest.mark.parametrize(("name", "call"), [("KUF", "airport_get('KUF')"), ("SU100", "flight_get('SU100')")])
async def test_a_bare_code_is_told_with_the_call_to_make(user, model, name, call):
    model.script = in_order(Reply(tool=("run_code", {"code": name})), Reply("Sorry."))
    assert (await user.say("What is it?", uid()))["steps"][0]["result"] == {"error": f"Run this instead: {call}"}


async def test_an_outage_after_a_reminder_is_a_warning(small, model):
    model.script = in_order(Reply("You have 20 minutes."), Reply("Dra", cut=True))
    reply = await small.say("Show the route to SVO. How long have I got?", uid())
    assert (reply["result"], [each["code"] for each in reply["warnings"]]) == (
        "You have 20 minutes.",
        ["not_corrected"],
    )


async def test_a_small_model_that_makes_up_a_figure_is_asked_once_for_its_source(small, model):
    model.script = in_order(Reply("The fee is 85 euros."), Reply("I have no data on fees."))
    assert (await small.say("What does landing cost?", uid()))["result"] == "I have no data on fees."
    assert "No result gave 85." in question(model.requests[1])

    model.script = in_order(Reply("The fee is 85 euros."), Reply("It is 90 euros."))
    reply = await small.say("What does landing cost?", uid())
    assert [(figure["text"], figure["source"]) for figure in reply["figures"]] == [("90", None)]


async def test_a_speed_that_was_left_out_is_asked_for(small, model):
    calls = [Reply(tool=("run_code", {"code": f"route_preview('KZN'{more})"})) for more in ("", ", speed_kmh=450")]
    model.script = in_order(calls[0], Reply("732 km."), calls[1], Reply("98 minutes."))
    assert (await small.say("How long to KZN at 450 km/h?", uid()))["result"].endswith("98 minutes.")
    assert "speed_kmh=450" in question(model.requests[2])


async def test_a_small_model_that_repeats_a_call_can_only_answer(small, model):
    model.script = in_order(NEAREST, NEAREST, Reply("VKO."))
    assert len((await small.say("Nearest?", uid()))["steps"]) == 1
    assert [body["tool_choice"] for body in model.requests] == ["auto", "auto", "none"]
