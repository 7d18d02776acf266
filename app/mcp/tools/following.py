"""Starting, following and cancelling tasks of either kind."""

import asyncio
import contextlib
from collections.abc import Iterator

from app.client.api import Unreachable
from app.contracts.base import JsonObject
from app.contracts.errors import Refusal
from app.mcp.tasks import AskTask, OpsTask, find_task
from app.mcp.tools.toolset import DESTRUCTIVE, READ_ONLY, Call, ServerName, Toolset, Wait, servers_of

TOOLS = Toolset()
FIRST_PAUSE_S = 0.05
LONGEST_PAUSE_S = 1.0


@TOOLS.tool(READ_ONLY)
async def get_task(call: Call, task_id: str, wait: Wait = False, server: ServerName = None) -> JsonObject:
    """A task's state (queued, running, completed or failed) with its answer or output."""
    task = find_task(servers_of(call), task_id, server)
    return await follow(call, task, await task.read(), wait)


@TOOLS.tool(DESTRUCTIVE)
async def cancel_task(call: Call, task_id: str, server: ServerName = None) -> JsonObject:
    """Cancel a question, or reject its waiting proposal. An operator's task can be cancelled only while queued."""
    return await find_task(servers_of(call), task_id, server).cancel()


@contextlib.contextmanager
def starting(task: AskTask | OpsTask) -> Iterator[None]:
    """The id is chosen before the task is sent, so a lost answer can be looked up instead of repeated."""
    advice = f"It may have been accepted: call get_task with {task.id} before trying again."
    try:
        yield
    except Unreachable as error:
        if error.may_have_arrived:
            raise Unreachable(f"{error} {advice}") from None
        raise
    except Refusal as refusal:
        if refusal.code.http_status >= 500:
            raise Refusal(refusal.code, f"{refusal} {advice}") from None
        raise


async def follow(call: Call, task: AskTask | OpsTask, shown: JsonObject, wait: bool) -> JsonObject:
    """Rides out a server that is away, since the task may be what restarts it."""
    if not wait:
        return shown
    limit_s = servers_of(call).config.task_poll_max_sec
    clock = asyncio.get_running_loop().time
    started, pause = clock(), FIRST_PAUSE_S
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(limit_s):
            while shown["state"] in ("queued", "running"):
                await asyncio.sleep(pause)
                pause = min(pause * 1.5, LONGEST_PAUSE_S)
                await call.report_progress(clock() - started, limit_s, shown["state"])
                try:
                    shown = await task.read()
                except (Unreachable, Refusal) as error:
                    shown = shown | {"stale": f"This is the last state seen. {error}"}
                    if isinstance(error, Refusal) and error.code.http_status < 500:
                        break
    return shown
