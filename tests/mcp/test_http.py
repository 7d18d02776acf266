"""The official client over Streamable HTTP, against a real server with keys, an extension and a scripted model."""

import contextlib
from types import SimpleNamespace

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult

from tests.support.app import App, scratch_folder
from tests.support.mcp_client import Mcp, open_keys, open_mcp
from tests.support.model_server import Reply, steps

EXTENSION = '''
from app.kit import Extension, World

extension = Extension("fuel")


@extension.read
async def fuel_price(world: World, code: str) -> dict[str, float]:
    """The price of a litre at an airport."""
    return {code: 1.5}
'''
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.fixture(scope="module")
async def site(postgres, model_server):
    url, extension = postgres.new_database(), scratch_folder() / "fuel.py"
    extension.write_text(EXTENSION)
    settings = {"database_url": url, "auth": "keys", "extensions": extension}
    async with App(model_server.url, "domain,llm,agent,core,ops", **settings) as app, open_keys(url) as (keys, _):
        made = {
            name: await keys.add(name, role) for name, role in (("ada", "user"), ("bob", "user"), ("root", "admin"))
        }
        yield SimpleNamespace(app=app, **made)


@contextlib.asynccontextmanager
async def over_http(site, key, **options):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}"}, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{site.app.url}/mcp", http_client=http), **options) as client,
    ):
        yield Mcp(client, None)


async def tools(mcp):
    return {tool.name: tool for tool in (await mcp.client.list_tools()).tools}


async def test_http_has_the_tools_of_stdio_and_only_an_admin_sees_the_operators(site):
    config = site.app.dir / "mcp.toml"
    config.write_text(f'servers.main = {{ url = "{site.app.url}", key = "{site.ada}" }}')
    async with over_http(site, site.ada) as ada, over_http(site, site.root) as root, open_mcp(config) as stdio:
        assert await tools(ada) == await tools(stdio)
        assert len((await tools(root)).keys() - (await tools(ada)).keys()) == 17
        assert "Only an admin" in await ada.refused("list_nodes")
        assert await root.ok("list_nodes") == {"nodes": []}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_invented_figure_arrives_marked_and_only_its_owner_can_read_the_task(site, model, mode):
    model.script = steps(Reply(tool=("map_show_route", {"code": "SVO"})), Reply("It is 999 km to SVO."))
    async with over_http(site, site.ada, mode=mode) as ada, over_http(site, site.bob, mode=mode) as bob:
        task = await ada.ended(await ada.ok("ask", text="Route to SVO", wait=True))
        (turn,) = (await ada.ok("get_history", session_id=task["session_id"]))["turns"]
        assert "not_found" in await bob.refused("get_task", task_id=task["task_id"])
    (figure,) = [figure for figure in task["figures"] if figure["source"] is None]
    assert task["unsourced"] == turn["unsourced"] == [figure["text"]]
    assert "999" in figure["text"]
    assert "32.4 km" in task["results"][0]
    assert task["link"] == f"{site.app.url}/#/chat/{task['session_id']}"


async def test_read_functions_and_an_extensions_work_with_no_model(site, model):
    async with over_http(site, site.ada) as ada:
        listed = (await tools(ada))["fuel_price"]
        assert (listed.description, listed.annotations.read_only_hint) == ("The price of a litre at an airport.", True)
        assert await ada.ok("fuel_price", code="SVO") == {"value": {"SVO": 1.5}}
        assert (await ada.ok("route_preview", code="SVO"))["value"]["distance_km"] == 32.447
        chat = (await ada.ok("set_position", lat=59.5, lon=30))["session_id"]
        assert (await ada.ok("position_get", session_id=chat))["value"]["lat"] == 59.5
        assert "kode" in await ada.refused("fuel_price", code="SVO", kode="SVO")
        assert "unknown_airport" in await ada.refused("airport_get", code="QQQQQ")
        assert "Unknown tool" in await ada.refused("plan_save", name="Mine", airport_codes=["SVO"])
    async with over_http(site, site.bob) as bob:
        assert "not_found" in await bob.refused("position_get", session_id=chat)
        assert (await bob.ok("list_chats"))["sessions"] == []
    assert model.requests == []


async def test_a_proposal_is_saved_only_by_the_persons_answer(site):
    async def approve(_context, params):
        assert "Over HTTP" in params.message
        return ElicitResult(action="accept", content={"decision": "approve"})

    async with over_http(site, site.ada, mode="legacy", elicitation_callback=approve) as older:
        task = await older.ended(await older.ok("ask", text="/save Over HTTP: DME", wait=True))
        assert task["link"] in await older.refused("confirm_proposal", task_id=task["task_id"])
    async with over_http(site, site.ada, elicitation_callback=approve) as ada:
        assert (await ada.ok("list_plans"))["plans"] == []
        assert (await ada.ok("confirm_proposal", task_id=task["task_id"]))["resolved"]["outcome"] == "approved"
        assert len((await ada.ok("list_plans"))["plans"]) == 1


async def test_it_wants_a_key_and_the_pages_own_origin(site):
    async with site.app.user() as nobody, site.app.user(site.ada) as ada:
        assert (await nobody.call("POST", "/mcp", body=LISTING))[0] == 401
        assert (await ada.call("POST", "/mcp", body=LISTING, headers={"Origin": "https://elsewhere.example"}))[0] == 403
        assert (await ada.call("POST", "/mcp", body=LISTING | {"params": {"x": "x" * 300_000}}))[0] == 413
