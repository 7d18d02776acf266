"""From a message to its answer, through the tools."""

import asyncio
import itertools

import pytest

from tests.support.client import Events, command, eventually, uid
from tests.support.model_server import (
    REFERENCE_REQUEST,
    Reply,
    question,
    reference_script,
    steps,
    tool_results,
    without_circumstances,
)
from tests.support.postgres import query


def code(source):
    return Reply(tool=("run_code", {"code": source}))


async def test_the_reference_request(user, model):
    model.script, session = reference_script, uid()
    async with Events(user, session) as events:
        reply = await user.say(REFERENCE_REQUEST, session)
        await eventually(lambda: events.of("request_status")[-1]["status"] == "DONE")
    route = command(reply, "BUILD_ROUTE")["route"]
    assert reply["result"] == f"Остаётся 20 минут, {route['distance_km']} км."
    assert (route["geometry"][0], route["demo"], reply["warnings"]) == ([37.6, 55.7], True, [])
    assert [step["tool"] for step in reply["steps"]] == ["run_code", "map_show_route"]
    assert (reply["figures"][0]["text"], reply["figures"][0]["source"]["path"]) == ("20", "minutes_left")
    fragments = events.of("response_fragment")
    assert "".join(fragment["delta"] for fragment in fragments) == reply["result"]
    assert [fragment["sequence"] for fragment in fragments] == list(range(1, len(fragments) + 1))
    assert events.of("client")[0]["artifacts"]["payload"]["ui"]["data"]["route"] == route
    assert await user.history(session) == [reply]
    view = await user.view(session)
    assert (view["map"]["route"], view["position"]["lat"]) == (route, 55.7)


async def test_running_and_queued_requests_keep_the_snapshot_they_arrived_with(user, model):
    flight = {"to": "SVO", "departure_in_minutes": 500, "buffer_minutes": 0}
    await user.ok("PUT", "/core/domain/flights/FZ1", body=flight | {"travel_minutes": 10})
    held, session = asyncio.Event(), uid()
    look = ("run_code", {"code": "[position_get()['lat'], flight_get('FZ1')['travel_minutes']]"})
    model.script = steps(Reply([held], tool=look), lambda results: Reply(str(results[0])))
    earlier = [await user.say("look", session, wait=False) for _ in range(2)]
    await user.move(session, 10, 10)
    await user.ok("PUT", "/core/domain/flights/FZ1", body=flight | {"travel_minutes": 99})
    held.set()
    assert [(await user.settled(reply))["result"] for reply in earlier] == ["[55.7, 10]"] * 2
    assert (await user.say("look", session))["result"] == "[10.0, 99]"


async def test_every_prompt_begins_with_the_one_before(user, model):
    model.script, session = reference_script, uid()
    for _ in range(3):
        await user.say(REFERENCE_REQUEST, session)
    assert len(model.requests) == 9
    assert model.counts <= 9
    for earlier, later in itertools.pairwise(model.requests):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
        assert later["tools"] == earlier["tools"]


async def test_a_long_chat_drops_whole_old_turns_and_rarely(user, model):
    session = uid()
    for number in range(30):
        assert (await user.say(f"{number} " + "word " * 300, session))["status"] == "DONE"
    first_questions = [body["messages"][1] for body in model.requests]
    assert all(model.count(body) <= 6144 for body in model.requests)
    assert {message["role"] for message in first_questions} == {"user"}
    trimmed = [now for before, now in itertools.pairwise(model.requests) if before["messages"][1] != now["messages"][1]]
    halfway = (model.count(model.requests[0]) + 6144) / 2
    assert trimmed
    assert all(model.count(body) <= halfway for body in trimmed), "a trim must free half of the room"


async def test_history_comes_in_pages(user, model):
    session = uid()
    for number in range(52):
        await user.say(f"/route SVO via {'VKO' if number else 'DME'}", session)
    latest = await user.ok("GET", "/core/history", session)
    earlier = await user.ok("GET", "/core/history", session, params={"before": latest["before"]})
    assert (len(latest["turns"]), len(earlier["turns"]), earlier["before"]) == (50, 2, None)
    assert earlier["turns"][0]["text"].endswith("DME")


async def test_a_tool_s_error_goes_back_to_the_model(user, model):
    model.script = steps(
        code("airport_get('SVOX9')"), Reply(tool=("map_show_route", {"code": "QQQQ"})), Reply("Unknown.")
    )
    reply = await user.say("where?", uid())
    first, second = tool_results(model.requests[-1])
    assert "SVO" in first["error"]
    assert "QQQQ" in second["error"]
    assert (reply["status"], reply["client_events"]) == ("DONE", [])


async def test_a_large_result_is_an_artifact_of_its_own_chat_until_that_is_deleted(app, user, model):
    session = uid()
    model.script = steps(code("[{'n': n} for n in range(5000)]"), Reply("Stored."))
    summary = (await user.say("many", session))["steps"][0]["result"]
    assert (summary["count"], summary["preview"][0]) == (5000, {"n": 0})
    model.script = steps(code(f"artifact_read({summary['artifact_id']!r}, offset=4998, limit=5)"), Reply("Read."))
    assert (await user.say("more", session))["steps"][0]["result"] == [{"n": 4998}, {"n": 4999}]
    assert "no artifact" in (await user.say("more", uid()))["steps"][0]["result"]["error"]
    await user.ok("DELETE", f"/core/sessions/{session}")
    assert query(app.database_url, "SELECT 1 FROM artifacts WHERE session_id = %s", [session]) == []


@pytest.mark.parametrize(
    "tool", [("run_code", '{"code": "BROKEN'), ("run_code", {"BROKEN": 1}), ("BROKEN", {})], ids=str
)
async def test_a_call_that_cannot_run_is_retried_a_few_times_and_never_stored(user, model, tool):
    model.script, session = lambda _: Reply(tool=tool), uid()
    reply = await user.say("try", session)
    assert (reply["ok"], reply["status"], reply["steps"], len(model.requests)) == (False, "FAILED", [], 3)
    model.reset(lambda body: Reply(tool=tool) if question(body) == "again" else Reply("Fine."))
    assert (await user.say("again", session))["result"] == "Fine."
    await user.say("next", session)
    assert [without_circumstances(message["content"]) for message in model.requests[-1]["messages"][1:]] == [
        "again",
        "Fine.",
        "next",
    ]


@pytest.mark.parametrize(
    ("script", "error"),
    [
        (lambda _: code("1"), "step_limit"),
        (lambda _: Reply("Half an", cut=True), "model_failed"),
        (lambda _: Reply("Half an", error={"message": "out of memory"}), "model_failed"),
        (lambda _: Reply([]), "model_failed"),
    ],
)
async def test_failure_is_reported_as_failure_and_the_next_message_works(user, model, script, error):
    model.script, session = script, uid()
    reply = await user.say("try", session)
    assert (reply["ok"], reply["status"], reply["errors"][0]["code"]) == (False, "FAILED", error)
    assert len(model.requests) <= 10
    model.reset()
    assert (await user.say("again", session))["result"] == "Hello."


async def test_an_answer_cut_at_the_length_limit_is_kept_with_a_warning(user, model):
    model.script = lambda _: Reply("The beginning", finish="length")
    reply = await user.say("tell", uid())
    assert (reply["result"], [warning["code"] for warning in reply["warnings"]]) == ("The beginning", ["truncated"])


CLAIM = "I have drawn the route to SVO on the map. You have 20 minutes."


async def test_a_false_claim_is_challenged_once_and_then_flagged(user, model):
    model.script = lambda _: Reply(CLAIM)
    reply = await user.say("Show the route to SVO", uid())
    assert (reply["status"], reply["result"], len(model.requests)) == ("DONE", CLAIM, 2)
    assert [warning["code"] for warning in reply["warnings"]] == ["unsupported_claim"]


async def test_a_claim_made_true_keeps_the_rest_of_its_answer(user, model):
    replies = iter([Reply(CLAIM), Reply(tool=("map_show_route", {"code": "SVO"})), Reply("Done.")])
    model.script = lambda _: next(replies)
    reply = await user.say("Show the route to SVO", uid())
    assert (reply["result"], reply["warnings"]) == (CLAIM, [])
    assert command(reply, "BUILD_ROUTE")


async def test_commands_use_the_tools_and_no_model(user, model):
    session = uid()
    nearest = await user.say("/nearest 2 2500", session)
    assert [airport["code"] for airport in command(nearest, "SET_AIRPORTS")["airports"]] == ["VKO", "SVO"]
    assert nearest["source"] == "command"
    assert [[row["cells"][0] for row in table["rows"]] for table in nearest["results"]] == [["VKO", "SVO"]]
    assert "**20 min**" in (await user.say("/flight test-123", session))["result"]
    route = await user.say("/route Пулково через DME", session)
    assert [airport["code"] for airport in command(route, "BUILD_ROUTE")["route"]["airports"]] == ["DME", "LED"]
    assert route["result"].startswith("Маршрут до LED")
    for text in ["/route", "/nearest many", "/nearest 0", "/save nameless", "/unknown", "/flight x') or ('TEST123"]:
        assert (await user.say(text, session))["status"] == "FAILED", text
    assert "/nearest" in (await user.say("/help", session))["result"]
    assert model.requests == []
    await user.say("and the second one?", session)
    assert "VKO" in str(model.requests[0]["messages"])
