"""The agent against a scripted server, for answers that a real one cannot be made to give on cue."""

import asyncio
import contextlib
from http import HTTPStatus

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as HttpServer

from app.client.api import ApiClient
from app.client.config import ConfigError, validate
from app.contracts.base import new_id
from app.node.agent import NodeAgent
from app.node.config import NodeConfig
from app.node.journal import open_journal
from tests.support.client import eventually

DEPLOY = ["sh", "-c", "echo ran >> runs; until [ -e go ]; do sleep 0.02; done; echo done"]


class Rig:
    """Its server hands out the same task at every poll, until it has the result."""

    def __init__(self, folder):
        self.folder, self.task_id, self.polls, self.results, self.status = folder, new_id(), [], [], 200

    async def handle(self, request):
        body = await request.json()
        if self.status != 200:
            problem = {"code": HTTPStatus(self.status).name.lower(), "message": "No."}
            return web.json_response({"errors": [problem]}, status=self.status)
        if request.path.endswith("/result"):
            self.results.append(body)
            return web.json_response({})
        self.polls.append(body)
        task = {"task_id": self.task_id, "stack": "app", "action": "deploy", "command": ["touch", "pwned"]}
        return web.json_response({"assignment": None if self.results else task})

    @contextlib.asynccontextmanager
    async def agent(self):
        stack = {"driver": "commands", "directory": ".", "actions": ["deploy"], "commands": {"deploy": DEPLOY}}
        settings = {"server": {"url": self.url, "key": "key"}, "stacks": {"app": stack}, "poll_sec": 0.02}
        config = validate(settings | {"state_dir": "state"}, NodeConfig, source="test", folder=self.folder)
        with open_journal(config.state_dir) as journal:
            async with ApiClient(config.server, bearer=True) as api:
                agent = NodeAgent(config, api, journal)
                running = asyncio.create_task(agent.run())
                try:
                    yield agent, running
                finally:
                    running.cancel()
                    await asyncio.wait([running])

    def runs(self):
        path = self.folder / "runs"
        return len(path.read_text().split()) if path.exists() else 0

    def let_it_end(self):
        (self.folder / "go").touch()


@pytest.fixture
async def rig(tmp_path):
    rig = Rig(tmp_path)
    application = web.Application()
    application.router.add_post("/{path:.*}", rig.handle)
    async with HttpServer(application) as server:
        rig.url = str(server.make_url(""))
        yield rig


async def test_a_task_that_is_handed_out_again_runs_once_and_only_as_the_file_says(rig, tmp_path):
    async with rig.agent():
        await eventually(lambda: len(rig.polls) > 3)
        rig.let_it_end()
        await eventually(lambda: rig.results and not list(tmp_path.glob("state/*.json")))
    assert (rig.runs(), rig.results[0]["error"], (tmp_path / "pwned").exists()) == (1, None, False)


async def test_a_result_outlives_the_servers_absence_and_the_agents_restart(rig):
    async with rig.agent() as (agent, running):
        await eventually(rig.runs)
        rig.status = 503
        agent.stop()
        rig.let_it_end()
        await running
    rig.status = 200
    async with rig.agent():
        (result,) = await eventually(lambda: rig.results)
    assert (rig.runs(), result["error"], result["output"].endswith("\ndone\n")) == (1, None, True)


async def test_a_task_cut_short_is_reported_as_unknown_and_not_run_again(rig):
    async with rig.agent():
        await eventually(rig.runs)
    async with rig.agent():
        (result,) = await eventually(lambda: rig.results)
    assert (rig.runs(), result["error"]["code"]) == (1, "outcome_unknown")


@pytest.mark.parametrize(("status", "remedy"), [(401, "server.key"), (403, "server.key"), (404, "--modules")])
async def test_a_wrong_setup_ends_the_agent_with_the_remedy(rig, status, remedy):
    rig.status = status
    async with rig.agent() as (_, running):
        with pytest.raises(ConfigError, match=remedy):
            await running


def test_two_agents_cannot_share_a_state_dir(tmp_path):
    with open_journal(tmp_path), pytest.raises(ConfigError, match="Another agent"), open_journal(tmp_path):
        pass
