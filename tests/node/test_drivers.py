"""The default commands, given to the real Docker programs. A stub stands where the engine would."""

import asyncio
import json
import os
import shutil
from pathlib import Path

import pytest
from aiohttp import web

from app.client.config import load
from app.node.config import PLACEHOLDER, NodeConfig
from app.node.drivers import swarm_commands
from tests.support.app import needs, scratch_folder

ROOT = Path(__file__).parents[2]
VALUES = {"service": "", "lines": "5", "time": "20260101T000000Z"}
STUB_ANSWER = "this engine is a stub"


@pytest.fixture
async def docker():
    """Runs a command that can reach no engine but the stub, which refuses all but a greeting."""

    async def refuse(request):
        if request.path.endswith("/_ping"):
            return web.Response(text="OK", headers={"Api-Version": "1.47", "Ostype": "linux"})
        return web.json_response({"message": STUB_ANSWER}, status=500)

    async def run(command, directory, **variables):
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DOCKER_CONFIG": str(folder),
            "DOCKER_HOST": f"unix://{folder}/engine.sock",
            "GPU_ADDRESS": "127.0.0.1",
            "GPU_API_KEY": "key",
        }
        pipes = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(
            *command, cwd=directory, env=environment | variables, stderr=asyncio.subprocess.STDOUT, **pipes
        )
        return (await process.communicate())[0].decode()

    folder = scratch_folder()
    engine = web.ServerRunner(web.Server(refuse, access_log=None))
    await engine.setup()
    await web.UnixSite(engine, folder / "engine.sock").start()
    yield run
    await engine.cleanup()
    shutil.rmtree(folder)


@pytest.fixture(params=["node-app.toml", "node-gpu.toml"])
def stack(request, monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_NODE_KEY", "key")
    monkeypatch.setenv("GPU_ADDRESS", "127.0.0.1")
    (stack,) = load(ROOT / "docs/examples" / request.param, NodeConfig).stacks.values()
    return stack


def filled(command, service):
    return [PLACEHOLDER.sub(lambda found: VALUES[found[1]] or service, argument) for argument in command]


async def test_compose_accepts_every_command_as_far_as_the_engine(docker, stack):
    compose = needs("docker-compose")
    assert STUB_ANSWER not in await docker([compose, "up", "--no-such-flag"], stack.directory)
    for step, (command,) in stack.steps.items():
        if step != "prune":
            assert command[:2] == ["docker", "compose"]
            arguments = filled(command[2:], stack.services[-1])
            assert STUB_ANSWER in await docker([compose, *arguments], stack.directory), step


async def test_compose_takes_the_version_and_each_variable_as_text(docker, stack):
    variables = {name: f'{name} $(id) ${{HOME}} "it\'s"\n#' for name in (*stack.variables, *stack.secrets)}
    command = [needs("docker-compose"), "config", "--format", "json"]
    services = json.loads(await docker(command, stack.directory, CHAT_AGENT_VERSION="1.2.3", **variables))["services"]
    assert sorted(services) == sorted(stack.services)
    assert all(service["image"].endswith(":1.2.3") for service in services.values())
    seen = [
        value
        for service in services.values()
        for value in (*service.get("environment", {}).values(), *(service.get("command") or ()))
    ]
    for value in variables.values():
        assert value.replace("$", "$$") in seen  # `config` prints a literal $ doubled


async def test_docker_accepts_every_swarm_command_as_far_as_the_engine(docker, tmp_path):
    needs("docker")
    (tmp_path / "compose.yaml").write_text("services:\n  web:\n    image: localhost/web:1\n")
    for step, (command,) in swarm_commands([], "app", "web").items():
        assert STUB_ANSWER in await docker(filled(command, "web"), tmp_path), step
