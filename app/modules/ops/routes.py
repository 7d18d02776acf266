"""`/ops/`: admins ask for tasks, and nodes come to fetch them."""

from typing import Annotated
from uuid import UUID

from litestar import Router, delete, get, patch, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from app.contracts.base import Ack
from app.contracts.ops import (
    Nodes,
    Poll,
    PollAnswer,
    Releases,
    Task,
    TaskBody,
    TaskList,
    TaskResult,
    TaskState,
    Variables,
    VariablesBody,
)
from app.modules.ops.board import TaskBoard
from app.modules.ops.dispatch import Dispatcher
from app.modules.ops.nodes import NodeRegistry
from app.modules.ops.variables import VariableStore
from app.platform.web.access import ADMIN, NODE, Caller

NODE_BODY_BYTES = 4 * 1024 * 1024
"""Room for the output of every task that a node runs at once."""


@get("/nodes", opt=ADMIN)
async def list_nodes(caller: Caller) -> Nodes:
    """The hosts that have called in, and what each one's file allows."""
    return await caller.runtime.get(NodeRegistry).all()


@get("/tasks", opt=ADMIN)
async def list_tasks(
    caller: Caller,
    node: FromQuery[str | None] = None,
    stack: FromQuery[str | None] = None,
    task_state: Annotated[TaskState | None, QueryParameter(name="state")] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
) -> TaskList:
    """The latest tasks, without their output."""
    return await caller.runtime.get(TaskBoard).latest(node=node, stack=stack, state=task_state, limit=limit)


@post("/tasks", opt=ADMIN, status_code=200)
async def submit_task(caller: Caller, data: JSONBody[TaskBody]) -> Task:
    """Queues an action on a stack. A second change to a busy stack is 409."""
    return await caller.runtime.get(TaskBoard).submit(data, caller.user.name)


@get("/tasks/{task_id:str}", opt=ADMIN)
async def get_task(caller: Caller, task_id: FromPath[UUID]) -> Task:
    """A task with its output so far."""
    return await caller.runtime.get(TaskBoard).get(str(task_id))


@delete("/tasks/{task_id:str}", opt=ADMIN, status_code=200)
async def cancel_task(caller: Caller, task_id: FromPath[UUID]) -> Task:
    """Withdraws a queued task. A running one is 409."""
    return await caller.runtime.get(TaskBoard).cancel(str(task_id), caller.user.name)


@get("/releases", opt=ADMIN)
async def list_releases(caller: Caller, node: FromQuery[str], stack: FromQuery[str]) -> Releases:
    """A stack's current version, where a rollback would go, and its rollouts."""
    return await caller.runtime.get(TaskBoard).releases(node, stack)


@get("/variables", opt=ADMIN)
async def get_variables(
    caller: Caller,
    node: FromQuery[str],
    stack: FromQuery[str],
    version: Annotated[int | None, QueryParameter(ge=0, le=2**31 - 1)] = None,
) -> Variables:
    """A stack's variables, latest or at a version, with secrets masked."""
    return await caller.runtime.get(VariableStore).read(node, stack, version)


@patch("/variables", opt=ADMIN)
async def change_variables(caller: Caller, data: JSONBody[VariablesBody]) -> Variables:
    """Stores a new version, for the next deploy or release."""
    return await caller.runtime.get(VariableStore).change(data, caller.user.name)


@post("/node/poll", opt=NODE, status_code=200, request_max_body_size=NODE_BODY_BYTES)
async def poll(caller: Caller, data: JSONBody[Poll]) -> PollAnswer:
    """A node's heartbeat, answered with its next task."""
    return PollAnswer(assignment=await caller.runtime.get(Dispatcher).poll(caller.user.name, data))


@post("/node/result", opt=NODE, status_code=200, request_max_body_size=NODE_BODY_BYTES)
async def report_result(caller: Caller, data: JSONBody[TaskResult]) -> Ack:
    """Ends a node's task. Repeating it is harmless."""
    await caller.runtime.get(Dispatcher).finish(caller.user.name, data)
    return Ack()


ROUTER = Router(
    "/ops",
    tags=["ops"],
    route_handlers=[
        list_nodes,
        list_tasks,
        submit_task,
        get_task,
        cancel_task,
        list_releases,
        get_variables,
        change_variables,
        poll,
        report_result,
    ],
)
