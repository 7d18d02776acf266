"""A server that takes a task and then drops the connection, which a real one cannot be made to do on cue."""

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from mcp import Client, MCPError

from app.mcp.config import McpConfig
from app.mcp.server import ChatAgentServer


@pytest.mark.parametrize(
    ("tool", "arguments", "task_id"),
    [
        ("ask", {"text": "Hello"}, "ask:main:{session_id}:{request_id}"),
        ("down", {"node": "box", "stack": "app"}, "ops:main:{task_id}"),
    ],
)
async def test_a_lost_answer_names_the_task_to_look_up_and_is_not_sent_again(tool, arguments, task_id):
    received = []

    async def take_and_drop(request):
        received.append(await request.json())
        request.transport.close()
        return web.Response()

    async with RawTestServer(take_and_drop) as server:
        config = McpConfig(servers={"main": {"url": str(server.make_url(""))}})
        async with Client(ChatAgentServer(config)) as client:
            with pytest.raises(MCPError, match="may have been accepted") as error:
                await client.call_tool(tool, arguments)
    (body,) = received
    assert f"get_task with {task_id.format(**body)} " in str(error.value)
