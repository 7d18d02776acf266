"""Only a person saves a plan, and only the one that they were shown."""

import asyncio

import pytest

from tests.support.client import Events, command, eventually, uid
from tests.support.model_server import Reply, question, steps, tool_results
from tests.support.postgres import query


@pytest.fixture
def propose(user, model):
    async def send(session=None, **plan):
        plan = {"name": uid(), "airport_codes": ["VKO", "SVO"], **plan}
        model.script = lambda body: Reply(tool=("plan_save", plan)) if question(body) == "save" else Reply("Fine.")
        reply = await user.say("save", session or uid())
        assert reply["status"] == "AWAITING_CONFIRMATION"
        return reply

    return send


def card(reply):
    return command(reply, "SHOW_PROPOSAL")["proposal"]


async def versions(user, reply):
    plans = (await user.view(reply["session_id"]))["plans"]
    return [plan["version"] for plan in plans if plan["name"] == card(reply)["name"]]


async def test_fifty_approvals_write_one_version_and_call_no_model(user, model, propose):
    reply = await propose()
    assert await versions(user, reply) == []
    async with Events(user, reply["session_id"]) as events:
        answers = await asyncio.gather(*(user.confirm(reply) for _ in range(50)))
        await eventually(lambda: events.of("request_status"))
    assert answers == [answers[0]] * 50
    status, done = answers[0]
    assert (status, done["status"], command(done, "PROPOSAL_RESOLVED")["outcome"]) == (200, "DONE", "approved")
    assert (await versions(user, reply), len(model.requests)) == ([1], 1)
    assert [event["command"] for event in events.of("client")].count("PROPOSAL_RESOLVED") == 1
    assert (await user.confirm(reply, "reject"))[0] == 409


@pytest.mark.parametrize(("decision", "saved"), [("approve", True), ("reject", False)])
async def test_the_model_sees_a_proposal_only_once_it_is_decided(user, model, propose, decision, saved):
    reply = await propose(notes="the model's notes")
    await user.say("meanwhile", reply["session_id"])
    assert "the model's notes" not in str(model.requests[-1]["messages"])
    await user.confirm(reply, decision)
    await user.say("was it saved?", reply["session_id"])
    assert tool_results({"messages": model.requests[-1]["messages"][:4]})[0]["saved"] is saved
    assert await versions(user, reply) == [1] * saved


async def test_a_stale_approval_writes_nothing_and_shows_what_changed(user, propose):
    reply = await propose()
    await user.move(reply["session_id"], 56.069, 37.6)
    _, stale = await user.confirm(reply)
    assert (stale["status"], card(stale)["version"], await versions(user, reply)) == ("AWAITING_CONFIRMATION", 2, [])
    assert "41" in card(stale)["changes"][0]["message"]
    assert card(stale)["route"]["geometry"][0] == [37.6, 56.069]
    status, refusal = await user.confirm(reply)
    assert (status, refusal["current"]) == (409, stale)
    assert (await user.confirm(stale))[1]["status"] == "DONE"
    assert await versions(user, reply) == [1]


async def test_a_plan_whose_flight_is_gone_fails_and_names_it(user, propose):
    flight = {"to": "SVO", "departure_in_minutes": 90, "travel_minutes": 10, "buffer_minutes": 5}
    await user.ok("PUT", "/core/domain/flights/GN1", body=flight)
    reply = await propose(flight_number="gn 1")
    await user.ok("DELETE", "/core/domain/flights/GN1")
    _, failed = await user.confirm(reply)
    assert (failed["ok"], failed["status"], await versions(user, reply)) == (False, "FAILED", [])
    assert "GN1" in failed["errors"][0]["message"]


async def test_a_new_proposal_supersedes_and_cancel_rejects(user, propose):
    first = await propose()
    second = await propose(first["session_id"])
    assert command(await user.state(first), "PROPOSAL_RESOLVED")["outcome"] == "superseded"
    cancelled = await user.cancel(second)
    assert (cancelled["status"], command(cancelled, "PROPOSAL_RESOLVED")["outcome"]) == ("CANCELLED", "rejected")
    assert [(await user.confirm(reply))[0] for reply in (first, second)] == [409, 409]
    assert await versions(user, first) == await versions(user, second) == []


async def test_an_unknown_airport_never_reaches_a_card(user, model):
    model.script = steps(Reply(tool=("plan_save", {"name": "x", "airport_codes": ["QQQQ"]})), Reply("Which airport?"))
    reply = await user.say("save", uid())
    assert (reply["status"], reply["client_events"]) == ("DONE", [])
    assert "QQQQ" in reply["steps"][0]["result"]["error"]


async def test_a_request_catches_up_with_a_decision_that_it_missed(app, user, propose):
    reply = await propose()
    select = (
        "SELECT status, version, revision, outcome::text, context::text, request_id FROM requests WHERE request_id = %s"
    )
    (before,) = query(app.database_url, select, [reply["request_id"]])
    _, done = await user.confirm(reply)
    # As if the agent had died between the domain's commit and its own.
    undo = (
        "UPDATE requests SET status = %s, version = %s, revision = %s, outcome = %s, context = %s WHERE request_id = %s"
    )
    query(app.database_url, undo, before)
    assert await user.history(reply["session_id"]) == [done]
    assert await versions(user, reply) == [1]
