"""Starting, stopping and dying, with the embedded PostgreSQL."""

import asyncio
import signal

import pytest

from tests.support.app import App, free_port
from tests.support.client import eventually, uid
from tests.support.model_server import Reply, question, steps


@pytest.fixture(scope="module")
async def app(model_server):
    async with App(model_server.url, lease_s=2, drain_s=3, max_attempts=2, max_active=2) as running:
        yield running


async def test_a_second_start_says_what_is_in_the_way(app):
    same_port, same_folder, exposed = await asyncio.gather(
        app.run("serve", "--port", app.port),
        app.run("serve", "--port", free_port()),
        app.run("serve", "--host", "0.0.0.0", "--port", free_port()),
    )
    for result, words in [
        (same_port, "--port"),
        (same_folder, "CHAT_AGENT_DATA_DIR"),
        (exposed, "CHAT_AGENT_AUTH=keys"),
    ]:
        assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (1, True, False)


async def test_a_bad_setting_is_named():
    app = App(llm_url="gpu-box:8000", deadline_s="soon")
    result = await app.run("serve")
    await app.__aexit__()
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [
        " CHAT_AGENT_LLM_URL",
        " CHAT_AGENT_DEADLINE_S",
    ]


async def test_after_kill_9_requests_run_again_with_their_snapshot_but_not_for_ever(app, user, model):
    survivor_may_go, session = asyncio.Event(), uid()
    latitude = steps(
        Reply([survivor_may_go], tool=("run_code", {"code": "position_get()['lat']"})), lambda r: Reply(str(r))
    )
    model.script = lambda body: Reply([asyncio.Event()]) if question(body) == "doomed" else latitude(body)
    card = await user.say("/save Kept: SVO", uid())
    doomed = await user.say("doomed", uid(), wait=False)
    await eventually(lambda: model.requests)
    await app.kill()
    await app.start()
    survivor = await user.say("survivor", session, wait=False)
    await user.move(session, 1, 1)
    await eventually(lambda: len(model.requests) == 3)
    await app.kill()
    survivor_may_go.set()
    await app.start()
    assert (await user.settled(survivor))["result"] == "[55.7]"
    assert (await user.settled(doomed))["errors"][0]["code"] == "interrupted"
    assert (await user.confirm(card))[1]["status"] == "DONE"
    assert (await app.run("keys", "add", "beside-a-running-server")).stdout.startswith("ca_")


async def test_sigterm_finishes_what_it_can_and_hands_over_the_rest(app, user, model):
    holds = {"quick": asyncio.Event(), "slow": asyncio.Event()}
    model.script = lambda body: Reply([holds[question(body)], "Finished."])
    quick = asyncio.create_task(user.say("quick", uid()))
    slow = await user.say("slow", uid(), wait=False)
    await eventually(lambda: len(model.requests) == 2)
    assert (await user.say("/nearest", uid()))["status"] == "DONE", "a command needs no place at the model"
    app.process.send_signal(signal.SIGTERM)
    await eventually(lambda: '"stopping"' in app.log)
    holds["quick"].set()
    assert (await quick)["result"] == "Finished."
    await app.stop()
    assert app.process.returncode == 0
    holds["slow"].set()
    await app.start()
    assert (await user.settled(slow))["result"] == "Finished."


async def test_the_deadline_ends_a_stalled_request_and_a_dead_model_is_named(database_url, model):
    model.script = lambda _: Reply(["Thinking", asyncio.Event()])
    async with App(model.url, database_url=database_url, deadline_s=1) as app, app.user() as user:

        async def times_out_at_the_model():
            """On a busy machine the second may be over before the model is asked."""
            assert (await user.say("tell", uid()))["errors"][0]["code"] == "deadline"
            return model.requests

        await eventually(times_out_at_the_model)
        await eventually(lambda: model.aborted == len(model.requests))
    async with App(f"http://127.0.0.1:{free_port()}", database_url=database_url) as app, app.user() as user:
        assert (await user.say("tell", uid()))["errors"][0]["code"] == "model_unavailable"
        assert (await user.say("/route SVO", uid()))["status"] == "DONE"
