import asyncio

import pytest

from app.evaluation.scenario import load
from tests.support.client import eventually, uid
from tests.support.model_server import REFERENCE_REQUEST, Reply, reference_script


def path(reply, tail="feedback"):
    return f"/core/requests/{reply['request_id']}/{tail}"


async def rate(user, reply, rating, **more):
    return await user.call("PUT", path(reply), body={"session_id": reply["session_id"], "rating": rating, **more})


async def report(user):
    return await user.ok("GET", "/core/feedback/report")


@pytest.fixture
async def chat(user):
    session = uid()
    yield session
    await user.ok("DELETE", f"/core/sessions/{session}")


async def test_admins_count_every_rating_and_read_only_what_was_sent(user, chat):
    private, public = await user.say("/route VKO", chat), await user.say("/route LED", chat)
    await rate(user, private, "down", note="first thought")
    await rate(user, private, "up", note="Quokka")
    await rate(user, public, "down", note="Too far \x00", send=True)

    seen = await report(user)

    assert seen["last_week"] == seen["all_time"] == {"up": 1, "down": 1}
    assert [(sent["question"], sent["note"]) for sent in seen["sent"]] == [("/route LED", "Too far \ufffd")]
    assert [secret for secret in ("VKO", "Quokka", chat) if secret in str(seen)] == []
    own = (await user.ok("GET", "/core/feedback", chat))["feedback"]
    assert {(each["note"], each["send"]) for each in own} == {("Quokka", False), ("Too far \ufffd", True)}


async def test_what_was_sent_can_be_taken_back_in_three_ways(user):
    replies = [await user.say("/route LED", uid()) for _ in range(3)]
    for reply in replies:
        await rate(user, reply, "down", send=True)
    assert (await report(user))["sent_total"] == 3

    await rate(user, replies[0], "down")
    await user.ok("DELETE", path(replies[1]), replies[1]["session_id"])
    await user.ok("DELETE", f"/core/sessions/{replies[2]['session_id']}")

    seen = await report(user)
    assert (seen["sent"], seen["all_time"]) == ([], {"up": 0, "down": 1})
    await user.ok("DELETE", f"/core/sessions/{replies[0]['session_id']}")


async def test_only_a_finished_answer_of_that_chat_can_be_rated(user, chat, model):
    model.script = lambda _: Reply(["Wait", asyncio.Event()])
    running = await user.say("Hello", chat, wait=False)
    await eventually(lambda: model.requests)

    assert (await rate(user, running, "up"))[0] == 409
    assert (await rate(user, running | {"session_id": uid()}, "up"))[0] == 404
    await user.cancel(running)
    assert (await rate(user, running, "up"))[0] == 200


async def test_a_turn_becomes_a_scenario_that_expects_it_again_unless_it_was_rated_down(user, chat, model, tmp_path):
    async def exported():
        (tmp_path / "turn.yaml").write_text(await user.ok("GET", path(reply, "scenario"), chat), encoding="utf-8")
        return load([tmp_path])[0].scenarios[0]

    model.script = reference_script
    await user.confirm(await user.say("/save Юг: AER", chat))
    reply = await user.say(REFERENCE_REQUEST, chat)
    await user.say("/route LED", chat)

    scenario = await exported()
    assert (scenario.language, scenario.ask) == ("ru", [REFERENCE_REQUEST])
    assert (scenario.before, scenario.approve_before) == (["/save Юг: AER"], True)
    assert (scenario.expect.route, scenario.expect.numbers[0].value) == (["SVO"], 20)

    await rate(user, reply, "down", note="no\nkind: \x1b\u2028other")
    scenario = await exported()
    assert (scenario.expect.route, scenario.expect.numbers) == (None, [])
    assert scenario.note.startswith("no\nkind: \x1b\u2028other\nThe answer was: Остаётся 20")
