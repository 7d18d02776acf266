"""The official MCP client on a real `chat-agent mcp`."""

import asyncio
import contextlib
import json

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from app.platform.database.engine import Database, parse_url
from app.platform.identity.keys import Keys
from tests.support.app import CLI


@contextlib.asynccontextmanager
async def open_keys(database_url):
    """Makes keys without the seconds that `chat-agent keys add` takes to start."""
    database = Database(parse_url(database_url))
    try:
        yield Keys(database), database
    finally:
        await database.close()


class Mcp:
    def __init__(self, client, log_path):
        self.client, self.log_path = client, log_path

    async def ok(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def refused(self, tool, **arguments):
        """Gives the text that the assistant would read."""
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def ended(self, task):
        """Follows a task through as many bounded waits as it takes."""
        async with asyncio.timeout(150):
            while task["state"] in ("queued", "running"):
                task = await self.ok("get_task", task_id=task["task_id"], wait=True)
        return task


@contextlib.asynccontextmanager
async def open_mcp(config_path, env=None, **options):
    """The client lives in a task of its own, since a fixture is set up and torn down in different ones."""
    server = StdioServerParameters(command=str(CLI), args=["mcp", "--config", str(config_path)], env=env)
    log_path = config_path.with_suffix(".log")
    connected, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def hold():
        with log_path.open("a") as log:
            async with Client(stdio_client(server, errlog=log), **options) as client:
                connected.set_result(client)
                await finished.wait()

    holder = asyncio.create_task(hold())
    try:
        await asyncio.wait([connected, holder], return_when=asyncio.FIRST_COMPLETED)
        assert connected.done(), log_path.read_text()
        yield Mcp(connected.result(), log_path)
    finally:
        finished.set()
        await holder
