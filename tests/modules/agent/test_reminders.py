"""A scripted model strays as a small one does. Only a small one is held back."""

import pytest

from app.modules.agent.turn.coaching import REPEATED_CALL
from tests.support.app import App
from tests.support.client import command, uid
from tests.support.layers import upload
from tests.support.model_server import Reply, question

NEAREST = Reply(tool=("run_code", {"code": "airports_nearest(limit=1)"}))


def route(code):
    return Reply(tool=("map_show_route", {"code": code}))


def running(code):
    return Reply(tool=("run_code", {"code": code}))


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


@pytest.mark.parametrize(
    ("text", "stray", "told"),
    [
        ("How far is LED?", "route_preview('LED', origin='GDN')", "earlier ones.\nHow far is LED?"),
        ("Draw the route", "route_preview('TXD')", "Ask which one"),
        ("Сколько ждать?", "82 - 32", "earlier ones.\nСколько ждать?"),
        ("How long to KZN at 450 km/h?", "route_preview('KZN')", "route_preview('KZN', speed_kmh=450)"),
        ("Is UFA farther than KZN?", "route_preview('UFA', via='KZN')", "[route_preview('UFA'), route_preview('KZN')]"),
        ("UFA, KZN: сколько до второго?", "route_preview('KZN', via=['UFA'])", "instead: route_preview('KZN')"),
        ("Nearest?", "airports_nearest(limit=1, radius_km=0, near=True)", "instead: airports_nearest(limit=1)"),
        ("Route and time for TEST123", "route_preview('SVO')", "First run flight_get('TEST123')"),
        ("When is SU5 on 3 March 2031?", "flight_get('SU5')", "flight_get('SU5', '2031-03-03')"),
        ("Какой запасной для KZN?", "airport_get('KZN')", "alternates_find('KZN')"),
        ("An alternate for K14?", "airport_get('K14')", "alternates_find('K14')"),
        ("Will it be foggy at KZN tonight?", "flight_get('KZN')", "Use weather_get for 'KZN'"),
        ("Какой ветер в KZN?", "airport_get('KZN')", "Use weather_get for 'KZN'"),
        ("Когда завтра SU5?", "flight_get('SU5')", "flight_get('SU5', 'завтра')"),
    ],
)
async def test_code_that_strays_from_the_question_is_held(small, model, text, stray, told):
    model.script = in_order(running(stray), Reply("Sorry?"), Reply("Sorry?"))
    assert (await small.say(text, uid()))["steps"] == []
    assert told in question(model.requests[1])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("How far is it from Gdansk to LED?", "route_preview('LED', origin='GDN')"),
        ("What is 82 less 32?", "82 - 32"),
        ("Is UFA much farther via KZN?", "route_preview('UFA', via='KZN')"),
        ("How far is it to KZN first, and UFA last?", "route_preview('UFA', via='KZN')"),
        ("How far is KZN, UFA?", "route_preview('UFA', via='KZN')"),
        ("When is TEST123 on 03/04/2031?", "flight_get('TEST123')"),
    ],
)
async def test_code_that_follows_the_question_runs_at_once(small, model, text, code):
    model.script = in_order(running(code), Reply("Done."), Reply("Done."))
    assert [step["arguments"]["code"] for step in (await small.say(text, uid()))["steps"]] == [code]


async def test_a_plan_is_not_proposed_with_its_one_airport_as_the_start_and_the_flight(small, model):
    plan = {"name": "North", "airport_codes": ["LED"]}
    drafts = [plan | {"flight_number": "LED", "origin": "LED"}, plan | {"origin": "LED"}, plan]
    model.script = in_order(*(Reply(tool=("plan_save", draft)) for draft in drafts))
    assert [step["arguments"] for step in (await small.say("Save LED as North", uid()))["steps"]] == [plan]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("airport_get('KUF', {'full': True})", "Run this instead: airport_get('KUF')"),
        ("airport_get()", "Put that call right, as its error says, and make it again. Answer in the same language."),
        ("airport_get('QQX')", "Tell me of it"),
        ("airport_get('SU5')", "Tell me of it"),
    ],
)
async def test_a_call_that_failed_is_asked_for_again_only_if_it_was_badly_written(small, model, code, told):
    model.script = in_order(running(code), Reply("Sorry."))
    await small.say("Tell me of it", uid())
    assert question(model.requests[1]) == told


async def test_a_layer_that_was_misnamed_is_offered_only_if_its_name_is_close(small, model):
    status, _ = await upload(small, "depots", b"name,lat,lon\nNorth,56,37\n")
    assert status == 200
    for name, told in (("fuel_depot", 'Make the call again with the layer "depots".'), ("hangars", "Nearest?")):
        model.script = in_order(running(f"layer_nearest('{name}')"), Reply("So."))
        await small.say("Nearest?", uid())
        assert question(model.requests[-1]) == told


async def test_a_small_model_that_repeats_a_failed_call_can_only_answer(small, model):
    model.script = in_order(running("airport_get('QQX')"), running("airport_get('QQX')"), Reply("There is no QQX."))
    assert len((await small.say("Where is QQX?", uid()))["steps"]) == 1
    assert [body["tool_choice"] for body in model.requests] == ["auto", "auto", "none"]


@pytest.mark.parametrize("call", [route("TEST123"), running("airport_get('TEST123')")])
async def test_a_flight_taken_for_an_airport_is_told_with_the_call_to_make(small, model, call):
    model.script = in_order(call, Reply("Which airport?"))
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


async def test_a_guess_beside_a_figure_that_was_looked_up_is_only_to_be_left_out(small, model):
    model.script = in_order(running("route_preview('KZN')"), Reply("732 km, 55 minutes."), Reply("732 km."))
    assert (await small.say("How far is KZN?", uid()))["result"] == "732 km."
    assert "No result gave 55. Get it with run_code, or give your answer again" in question(model.requests[2])


async def test_a_small_model_that_repeats_a_call_can_only_answer(small, model):
    model.script = in_order(NEAREST, NEAREST, Reply("VKO."))
    assert len((await small.say("Nearest?", uid()))["steps"]) == 1
    assert [body["tool_choice"] for body in model.requests] == ["auto", "auto", "none"]
