"""Nothing that one message does can spoil its chat."""

import asyncio
import json

from tests.support.client import eventually, uid
from tests.support.model_server import Reply
from tests.support.postgres import query


async def test_a_message_that_races_its_chats_deletion_leaves_no_orphan(app, user, model):
    async def race():
        await user.say("/help", session := uid())
        body, at_once = {"text": "/help", "session_id": session}, {"Prefer": "respond-async"}
        sent, _ = await asyncio.gather(
            user.call("POST", "/core/message", body=body, headers=at_once),
            user.ok("DELETE", f"/core/sessions/{session}"),
        )
        assert sent[0] in (202, 404)

    for _ in range(15):
        await race()
    orphans = "SELECT count(*) FROM requests LEFT JOIN chats USING (session_id) WHERE chats.user_id IS NULL"
    assert query(app.database_url, orphans) == [(0,)]


async def test_an_answer_of_12000_numbers_is_whole_and_its_chat_opens(user, model):
    numbers = [f"{number} km, " for number in range(10_000, 22_000)]
    model.script = lambda _: Reply(["".join(numbers[at : at + 1000]) for at in range(0, 12_000, 1000)])
    reply = await user.say("Count", session := uid())

    assert (reply["status"], reply["result"].strip()) == ("DONE", "".join(numbers).strip())
    assert [warning["code"] for warning in reply["warnings"]] == ["figures_unchecked"]
    assert await user.history(session) == [reply]
    model.script = lambda _: Reply("Hello.")
    assert (await user.say("Hi", session))["result"] == "Hello."


async def test_a_reply_that_was_stored_too_large_opens_with_a_warning(app, user):
    reply = await user.say("/help", uid())
    figures = [{"text": "100000 km", "start": at, "end": at + 9, "source": None} for at in range(30_000)]
    outcome = json.dumps({"format": 1, "result": "Long", "figures": figures})
    query(app.database_url, "UPDATE requests SET outcome = %s WHERE request_id = %s", [outcome, reply["request_id"]])

    (turn,) = await user.history(reply["session_id"])
    assert (turn["result"], [warning["code"] for warning in turn["warnings"]]) == ("Long", ["reply_shortened"])


async def test_what_was_written_before_stop_can_be_continued(user, model):
    held = asyncio.Event()
    model.script = lambda _: Reply(["First, take", held, " the train."])
    reply = await user.say("How do I get there?", session := uid(), wait=False)

    async def has_begun():
        return (await user.state(reply))["partial_text"]

    written = await eventually(has_begun)
    assert (await user.cancel(reply))["result"] == written
    held.set()
    model.script = lambda _: Reply(" the train.")
    await user.say("Continue", session)
    assert model.requests[-1]["messages"][-2] == {"role": "assistant", "content": written}


async def test_the_person_is_told_when_the_start_of_a_chat_no_longer_fits(user, model):
    model.script = lambda _: Reply("word " * 3000)
    session, warnings = uid(), []

    while not warnings and len(model.requests) < 20:
        warnings = (await user.say("I fly a Cessna" if not model.requests else "Go on", session))["warnings"]
        assert ("I fly a Cessna" in str(model.requests[-1])) == (not warnings)

    assert [warning["code"] for warning in warnings] == ["history_trimmed"]
