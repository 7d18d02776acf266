"""The package in examples/, installed as a user would install it."""

import asyncio
import contextlib
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.app import App, NatsServer
from tests.support.client import command, uid
from tests.support.model_server import Reply, steps

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("site-packages")
    install = [ROOT / ".tools/bin/uv", "pip", "install", "--system-certs", "--python", sys.executable]
    subprocess.run([*install, "--quiet", "--target", target, ROOT / "examples/lending"], check=True)
    return target


@pytest.fixture(scope="module", params=["one process", "split"])
async def app(request, installed, postgres, model_server):
    settings = {"database_url": postgres.new_database()}
    async with contextlib.AsyncExitStack() as stack:
        if request.param == "split":
            settings["nats_url"] = (await stack.enter_async_context(NatsServer())).url
        parts = ["core,agent,llm", "domain"] if request.param == "split" else [None]
        apps = [App(model_server.url, part, **settings) for part in parts]
        # Split, only the domain has the package.
        apps[-1].env["PYTHONPATH"] = str(installed)
        await asyncio.gather(*map(stack.enter_async_context, apps))
        yield apps[0]


async def call(user, model, tool, **arguments):
    model.script = steps(Reply(tool=(tool, arguments)), Reply("Done."))
    return await user.say("About the bookshelf", uid())


async def test_the_read_is_described_to_the_model_and_runs_in_the_sandbox(user, model):
    reply = await call(user, model, "run_code", code="books_search('MIDDLE')")

    assert [book["title"] for book in reply["steps"][0]["result"]] == ["Middlemarch"]
    run_code = model.requests[0]["tools"][0]["function"]["description"]
    assert "books_search(words): The books whose title holds the words, with the copies left." in run_code


async def test_the_tool_has_a_schema_and_draws_its_result(user, model):
    reply = await call(user, model, "book_show", title="middlemarch")

    assert [(each["kind"], each["title"]["en"]) for each in reply["results"]] == [("book", "Middlemarch")]
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in model.requests[0]["tools"]}
    assert schemas["book_show"] == {
        "type": "object",
        "properties": {"title": {"type": "string"}},
        "required": ["title"],
    }


async def test_a_card_goes_stale_when_its_book_changes_and_is_then_approved_once(user, model):
    mine, theirs = [await call(user, model, "book_borrow", book="dubliners") for _ in range(2)]
    assert command(mine, "SHOW_PROPOSAL")["proposal"]["title"] == {
        "en": "Borrow “Dubliners”",
        "ru": "Взять «Dubliners»",
    }
    await user.confirm(theirs)

    _, stale = await user.confirm(mine)
    card = command(stale, "SHOW_PROPOSAL")["proposal"]
    assert (stale["status"], card["version"]) == ("AWAITING_CONFIRMATION", 2)
    assert [change["message"] for change in card["changes"]] == ["Copies of “Dubliners” left: 2."]
    assert stale["revision"] > mine["revision"]

    for _ in range(2):
        assert (await user.confirm(stale))[1]["status"] == "DONE"
    read = {"function": "books_search", "arguments": {"words": "dub"}}
    assert (await user.ok("POST", "/core/read", body=read))["value"] == [{"title": "Dubliners", "left": 1}]


async def test_the_last_copy_is_lent_to_one_of_two_who_approve_at_once(user, model):
    cards = [await call(user, model, "book_borrow", book="Middlemarch") for _ in range(2)]
    decided = {reply["status"]: reply for _, reply in await asyncio.gather(*map(user.confirm, cards))}

    assert decided.keys() == {"DONE", "FAILED"}
    assert decided["FAILED"]["errors"][0]["message_ru"] == "Все экземпляры «Middlemarch» на руках."
