"""The whole chain in real processes: MCP client, `chat-agent mcp`, `serve --modules ops`, `chat-agent node`."""

import asyncio
import json
import signal
import sys

import aiohttp
import pytest

from app.platform import children
from tests.mcp import service_manager
from tests.support.app import CLI, App, free_port
from tests.support.client import User, eventually, uid
from tests.support.mcp_client import open_keys, open_mcp

APP = {"node": "box", "stack": "app"}
SLOW = {"node": "box", "stack": "slow"}
SHELL_SYNTAX = '$(touch pwned); `touch pwned` "it\'s" > pwned'
HELD_COMMAND = [
    "sh",
    "-c",
    "echo began >> runs; echo working; until [ -e go ]; do sleep 0.05; done; echo ended >> runs",
]

NODE_FILE = """
poll_sec = 0.2
state_dir = "state"
server = {{ url = "{ops_url}", key = "{key}" }}

[stacks.app]
driver = "commands"
directory = "."
actions = ["status", "logs", "deploy", "restart", "down", "migrate", "release", "rollback"]
initial_version = "1.0"
variables = ["CHAT_AGENT_MAP_ATTRIBUTION"]
secrets = ["CHAT_AGENT_DATABASE_URL"]
health_urls = ["{app_url}/health/ready"]
health_interval_sec = 0.05
health_timeout_sec = 20

[stacks.app.commands]
status = ["cat", "pid"]
logs = [["tail", "-n", "{{lines}}", "log"], ["printenv", "CHAT_AGENT_DATABASE_URL"]]
pull = ["test", "-x", "releases/{{version}}"]
deploy = ["{python}", "{manager}", "start"]
restart = ["{python}", "{manager}", "start"]
down = ["{python}", "{manager}", "stop"]
migrate = ["{cli}", "migrate"]

[stacks.slow]
driver = "commands"
directory = "."
actions = ["deploy", "update_front", "backup", "prune"]

[stacks.slow.commands]
deploy = {held}
update_front = ["echo", "front"]
backup = ["echo", "backup-{{time}}.zip"]
prune = ["sh", "-c", "echo pruned >> runs"]
"""


class Host:
    def __init__(self, ops, keys):
        self.ops, self.keys, self.dir, self.port = ops, keys, ops.dir / "host", free_port()
        self.app_url = f"http://127.0.0.1:{self.port}"
        (self.dir / "releases").mkdir(parents=True)
        # Releases differ in a setting that the server reports. With the last one's it refuses to start.
        for version, text_limit in {"1.0": 1000, "2.0": 2000, "3.0": -1}.items():
            launcher = self.dir / "releases" / version
            serve = f"'{CLI}' serve --port {self.port} --modules core"
            launcher.write_text(f"#!/bin/sh\nCHAT_AGENT_MAX_TEXT_CHARS={text_limit} exec {serve}\n")
            launcher.chmod(0o755)
        programs = {"python": sys.executable, "manager": service_manager.__file__, "cli": CLI}
        addresses = {"ops_url": ops.url, "app_url": self.app_url, "key": keys["node"]}
        (self.dir / "node.toml").write_text(NODE_FILE.format(**programs, **addresses, held=json.dumps(HELD_COMMAND)))
        self.mcp_config = self.dir / "mcp.toml"
        self.mcp_config.write_text(f"""
            ops_server = "ops"
            servers.as_user = {{ url = "{ops.url}", key = "{keys["user"]}" }}
            servers.ops = {{ url = "{ops.url}", key = "{keys["admin"]}" }}
        """)

    async def start_node(self):
        env = {name: value for name, value in self.ops.env.items() if not name.startswith("CHAT_AGENT_")}
        env |= {"CHAT_AGENT_LLM_URL": "off", "CHAT_AGENT_ASR_URL": "off"}
        log = self.dir / "node.log"
        with log.open("w") as file:
            self.node = children.spawn([CLI, "node", "--config", self.dir / "node.toml"], env=env, stderr=file)
        await eventually(lambda: "connected to" in log.read_text() or self.node.poll() is not None)
        assert self.node.poll() is None, log.read_text()

    async def served(self):
        """What the second chat-agent says of itself, and its process id."""
        async with User(self.app_url) as user:
            status = await user.ok("GET", "/core/status")
        return status | {"pid": service_manager.running(self.dir / "pid").pid}

    def runs(self):
        return (self.dir / "runs").read_text().split()

    def let_it_end(self):
        (self.dir / "go").touch()


@pytest.fixture(scope="module")
async def host(postgres):
    database_url = postgres.new_database()
    async with App(modules="ops", database_url=database_url, auth="keys", ops_lease_s=6) as ops:
        async with open_keys(database_url) as (keys, _):
            names = {"admin": "ada", "user": "bob", "node": "box"}
            host = Host(ops, {role: await keys.add(name, role) for role, name in names.items()})
        try:
            await host.start_node()
            yield host
        finally:
            host.let_it_end()
            await children.stop(host.node)
            await asyncio.to_thread(service_manager.stop, host.dir / "pid")


@pytest.fixture(scope="module")
async def mcp(host):
    async with open_mcp(host.mcp_config) as mcp:
        yield mcp


@pytest.fixture
def held(host):
    """Until `let_it_end`, a deploy of the `slow` stack keeps running."""
    (host.dir / "go").unlink(missing_ok=True)
    (host.dir / "runs").write_text("")
    yield
    host.let_it_end()


async def completed(mcp, tool, **arguments):
    task = await mcp.ended(await mcp.ok(tool, **arguments))
    assert task["state"] == "completed", task
    return task


async def shows(mcp, task, words):
    async def check():
        return words in (await mcp.ok("get_task", task_id=task["task_id"]))["output"]

    await eventually(check)


@pytest.mark.timeout(400)
async def test_a_second_chat_agent_is_deployed_released_rolled_back_and_taken_down(mcp, host, database_url):
    values = {"CHAT_AGENT_DATABASE_URL": database_url, "CHAT_AGENT_MAP_ATTRIBUTION": SHELL_SYNTAX}
    stored = await mcp.ok("set_variables", **APP, values=values)
    assert stored["values"] == values | {"CHAT_AGENT_DATABASE_URL": "********"}
    await completed(mcp, "migrate", **APP)

    assert (await completed(mcp, "deploy", **APP, wait=True))["asked_by"] == "ada"
    deployed = await host.served()
    assert (deployed["max_text_chars"], deployed["map_attribution"]) == (1000, SHELL_SYNTAX)
    assert not (host.dir / "pwned").exists()
    assert (await mcp.ok("get_variables", **APP))["deployed_version"] == 1
    assert "# healthy" in (await completed(mcp, "list_services", **APP))["output"]
    logs = (await completed(mcp, "get_logs", **APP))["output"]
    assert ("is ready at" in logs, logs.endswith("\n********\n")) == (True, True)

    await completed(mcp, "restart", **APP)
    assert (await host.served())["pid"] != deployed["pid"]

    await completed(mcp, "release", **APP, version="2.0")
    assert (await host.served())["max_text_chars"] == 2000

    bad = await mcp.ended(await mcp.ok("release", **APP, version="3.0"))
    assert (bad["state"], bad["error"]["code"]) == ("failed", "rolled_back")
    assert "CHAT_AGENT_MAX_TEXT_CHARS" in bad["output"]
    assert (await host.served())["max_text_chars"] == 2000

    await completed(mcp, "rollback", **APP, version="1.0")
    assert (await host.served())["max_text_chars"] == 1000
    releases = await mcp.ok("list_releases", **APP)
    assert (releases["current"], [task["version"] for task in releases["releases"]]) == ("1.0", ["1.0", "3.0", "2.0"])

    await completed(mcp, "down", **APP)
    with pytest.raises(aiohttp.ClientConnectionError):
        await host.served()
    assert "# not healthy" in (await completed(mcp, "list_services", **APP))["output"]


async def test_the_overview_shows_servers_nodes_and_the_latest_tasks(mcp):
    assert (await completed(mcp, "update_front", **SLOW))["output"].endswith("\nfront\n")
    backup = await completed(mcp, "backup", **SLOW)
    assert "backup-20" in backup["output"]
    overview = await mcp.ok("overview")
    assert [server["role"] for server in overview["servers"]] == ["user", "admin"]
    assert [(node["name"], node["online"]) for node in overview["nodes"]] == [("box", True)]
    assert overview["tasks"][0]["task_id"] == backup["task_id"]


async def test_bad_input_is_refused_and_nothing_runs(mcp):
    before = await mcp.ok("list_tasks")
    for tool, arguments, cause in [
        ("deploy", APP | {"node": "nope"}, "unknown_node"),
        ("deploy", APP | {"stack": "../app"}, "unknown_stack"),
        ("list_tasks", {"node": "no\x00pe"}, "unknown_node"),
        ("get_task", {"task_id": f"ops:ops:{uid()}"}, "unknown_task"),
        ("release", APP | {"version": "2.0; touch pwned"}, "a version is an image tag"),
        ("set_variables", APP | {"values": {"PATH": "."}}, "does not allow the variable `PATH`"),
        ("prune", APP, "does not allow the action `prune`"),
        ("restart", APP | {"servce": "web"}, "no argument 'servce'"),
        ("down", APP | {"server": "as_user"}, "admin"),
        ("get_variables", APP | {"server": "as_user"}, "admin"),
    ]:
        assert cause in await mcp.refused(tool, **arguments)
    assert await mcp.ok("list_tasks") == before


async def test_each_key_opens_only_its_own_routes(host):
    for_admins = ["GET nodes", "GET tasks", "POST tasks", f"GET tasks/{uid()}", f"DELETE tasks/{uid()}"]
    for_admins += ["GET releases", "GET variables", "PATCH variables"]
    for_nodes = ["POST node/poll", "POST node/result"]
    closed = {"node": for_admins, "admin": for_nodes, "user": for_admins + for_nodes, None: for_admins + for_nodes}
    for role, routes in closed.items():
        async with host.ops.user(host.keys.get(role)) as caller:
            for method, path in map(str.split, routes):
                assert (await caller.call(method, f"/ops/{path}"))[0] == (403 if role else 401), (role, path)


async def test_a_task_outlives_the_mcp_server_that_started_it(mcp, host, held):
    async with open_mcp(host.mcp_config) as first:
        task = await first.ok("deploy", **SLOW)
        await shows(first, task, "\nworking\n")
    assert "stack_busy" in await mcp.refused("deploy", **SLOW)
    assert "has started" in await mcp.refused("cancel_task", task_id=task["task_id"])
    host.let_it_end()
    assert ((await mcp.ended(task))["state"], host.runs()) == ("completed", ["began", "ended"])


async def test_a_result_and_a_wait_outlast_the_servers_death(mcp, host, held):
    task = await mcp.ok("deploy", **SLOW)
    await shows(mcp, task, "\nworking\n")
    polled = asyncio.Event()

    async def on_progress(*_):
        polled.set()

    arguments = {"task_id": task["task_id"], "wait": True}
    waiting = asyncio.create_task(mcp.client.call_tool("get_task", arguments, progress_callback=on_progress))
    await polled.wait()
    await host.ops.kill()
    host.let_it_end()
    await eventually(lambda: "ended" in host.runs())
    await host.ops.start()

    async def back_online():
        return (await mcp.ok("list_nodes"))["nodes"][0]["online"]

    assert (await mcp.ended((await waiting).structured_content))["state"] == "completed"
    await eventually(back_online)
    assert host.runs() == ["began", "ended"]


async def test_a_killed_nodes_task_is_unknown_and_is_neither_repeated_nor_overlapped(mcp, host, held):
    task = await mcp.ok("deploy", **SLOW)
    await shows(mcp, task, "\nworking\n")
    await children.stop(host.node, signal.SIGKILL)
    lost = await mcp.ended(task)
    assert (lost["state"], "outcome unknown" in lost["error"]["message"]) == ("failed", True)
    assert "node_offline" in await mcp.refused("deploy", **SLOW)

    await host.start_node()
    following = await mcp.ok("prune", **SLOW)
    await shows(mcp, following, "waiting for an earlier command")
    host.let_it_end()
    assert (await mcp.ended(following))["state"] == "completed"
    assert host.runs() == ["began", "ended", "pruned"]
    still = await mcp.ok("get_task", task_id=task["task_id"])
    assert (still["error"]["code"], still["output"]) == ("outcome_unknown", lost["output"])
