"""The module on real PostgreSQL, with the test playing the node."""

import asyncio
from datetime import timedelta
from typing import get_args

import pytest
from pydantic import ValidationError
from sqlalchemy import text

from app.contracts.base import new_id
from app.contracts.errors import Refusal
from app.contracts.ops import Action, HeldTask, Poll, StackOffer, TaskBody, TaskFailure, TaskResult, VariablesBody
from app.modules.ops import sweeper
from app.modules.ops.board import TaskBoard
from app.modules.ops.dispatch import Dispatcher
from app.modules.ops.nodes import NodeRegistry
from app.modules.ops.variables import VariableStore

LEASE = timedelta(seconds=60)
APP = StackOffer(
    name="app",
    actions=[action for action in get_args(Action) if action != "prune"],
    services=["web"],
    variables=["LEVEL", "DATABASE_URL", "HF_TOKEN"],
    secrets=["PIN"],
    initial_version="1.0",
)


class Ops:
    def __init__(self, runtime):
        self.database, self.instance_id = runtime.database, new_id()
        self.board, self.dispatcher, self.nodes, self.variables = map(
            runtime.get, (TaskBoard, Dispatcher, NodeRegistry, VariableStore)
        )
        self.sweeper = sweeper.Sweeper(self.database, LEASE, keep=timedelta(days=1))
        self.stacks = [APP, StackOffer(name="other", actions=["deploy"])]

    async def poll(self, *held, node="box", instance_id=None, accepting=True):
        poll = Poll(
            instance_id=instance_id or self.instance_id,
            agent_version="1",
            stacks=self.stacks,
            held=[HeldTask(task_id=task.task_id, output="so far") for task in held],
            accepting=accepting,
        )
        return await self.dispatcher.poll(node, poll)

    async def submit(self, action="deploy", **fields):
        return await self.board.submit(TaskBody(**{"node": "box", "stack": "app", **fields}, action=action), "ada")

    async def finish(self, task, code=None, node="box"):
        error = code and TaskFailure(code=code, message="It broke.")
        await self.dispatcher.finish(node, TaskResult(task_id=task.task_id, error=error, output="the end"))

    async def run(self, action, code=None, **fields):
        await self.submit(action, **fields)
        assignment = await self.poll()
        await self.finish(assignment, code)
        return assignment

    async def set(self, restore=None, **values):
        body = VariablesBody(node="box", stack="app", values=values, restore=restore)
        return await self.variables.change(body, "ada")

    async def outcome(self, task):
        now = await self.board.get(task.task_id)
        return now.error.code if now.error else now.state

    async def let_pass(self, span):
        for table, columns in (("ops_nodes", ["seen_at"]), ("ops_tasks", ["heard_at", "created_at", "finished_at"])):
            shifts = ", ".join(f"{column} = {column} - :span" for column in columns)
            await self.database.run(text(f"UPDATE {table} SET {shifts}"), {"span": span})


@pytest.fixture
async def ops(start_runtime):
    ops = Ops(await start_runtime("ops"))
    await ops.poll()
    return ops


async def test_a_task_is_given_to_its_own_node_and_records_who_asked(ops):
    task = await ops.submit("restart", service="web")
    assert await ops.poll(node="another") is None
    assert await ops.poll(accepting=False) is None
    assignment = await ops.poll()
    assert (assignment.action, assignment.service, assignment.version) == ("restart", "web", "1.0")
    await ops.poll(task)
    assert (await ops.board.get(task.task_id)).output == "so far"
    with pytest.raises(Refusal, match="never given"):
        await ops.finish(task, node="another")
    await ops.finish(task)
    await ops.finish(task, "command_failed")
    done = await ops.board.get(task.task_id)
    assert (done.state, done.asked_by, done.output, done.error) == ("completed", "ada", "the end", None)


async def test_bad_requests_are_refused_and_nothing_is_stored(ops):
    for fields, cause in [
        ({"node": "no\x00pe"}, "There is no node .* The nodes are: box"),
        ({"stack": "nope"}, "has no stack `nope`. It has: app, other"),
        ({"action": "prune"}, "does not allow the action `prune`"),
        ({"action": "logs", "service": "--follow"}, "does not allow the service `--follow`"),
        ({"action": "rollback"}, "no earlier healthy release"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await ops.submit(**fields)
    await ops.let_pass(2 * LEASE)
    with pytest.raises(Refusal, match="is offline"):
        await ops.submit()
    assert (await ops.board.latest(node=None, stack=None, state=None, limit=9)).tasks == []


@pytest.mark.parametrize("version", ["", "1.0; reboot", "$(id)", "../1", "-rf", "1.0\n", "a/b", "v" * 129, "１"])
def test_a_malformed_version_is_refused(version):
    with pytest.raises(ValidationError, match="a version is an image tag"):
        TaskBody(node="box", stack="app", action="release", version=version)


async def test_of_racing_mutations_one_is_accepted(ops):
    outcomes = await asyncio.gather(*(ops.submit() for _ in range(8)), return_exceptions=True)
    codes = sorted(outcome.code.name if isinstance(outcome, Refusal) else outcome.state for outcome in outcomes)
    assert codes == ["queued"] + ["stack_busy"] * 7
    assert (await ops.submit("logs")).state == "queued"
    assert (await ops.submit(stack="other")).state == "queued"


async def test_of_racing_agents_one_gets_the_task(ops):
    await ops.submit()
    assignments = await asyncio.gather(*(ops.poll(instance_id=new_id()) for _ in range(8)))
    assert sum(assignment is not None for assignment in assignments) == 1


async def test_the_same_id_starts_nothing_new(ops):
    done = await ops.run("deploy")
    assert (await ops.submit(task_id=done.task_id)).state == "completed"
    with pytest.raises(Refusal, match="already stands for something else"):
        await ops.submit("down", task_id=done.task_id)
    assert await ops.poll() is None


async def test_a_lost_assignment_is_repeated_only_to_the_process_that_never_saw_it(ops):
    task = await ops.submit()
    first = await ops.poll()
    assert await ops.poll() == first
    assert await ops.poll(task) is None
    assert await ops.poll(instance_id=new_id()) is None


async def test_a_vanished_nodes_task_is_unknown_and_not_run_again_until_its_result_comes(ops):
    running = await ops.submit()
    await ops.poll()
    queued = await ops.submit("logs")
    await ops.sweeper.give_up_on_silent_nodes()
    assert [await ops.outcome(task) for task in (running, queued)] == ["running", "queued"]
    await ops.let_pass(2 * LEASE)
    await ops.sweeper.give_up_on_silent_nodes()
    assert [await ops.outcome(task) for task in (running, queued)] == ["outcome_unknown", "not_started"]
    assert await ops.poll() is None
    await ops.finish(running)
    assert await ops.outcome(running) == "completed"


async def test_the_servers_own_absence_is_not_held_against_a_node(ops, monkeypatch):
    task = await ops.submit()
    await ops.poll()
    await ops.let_pass(100 * LEASE)
    now = sweeper.time.monotonic() + 100 * LEASE.seconds
    outcomes = []
    for seconds in range(0, 80, 11):
        monkeypatch.setattr(sweeper, "time", type("Clock", (), {"monotonic": lambda at=now + seconds: at}))
        await ops.sweeper.sweep()
        outcomes.append(await ops.outcome(task))
    assert outcomes == ["running"] * 6 + ["outcome_unknown"] * 2


async def test_only_a_queued_task_can_be_cancelled(ops):
    cancelled = await ops.board.cancel((await ops.submit()).task_id, "bob")
    assert (cancelled.state, await ops.poll()) == ("failed", None)
    await ops.submit()
    with pytest.raises(Refusal, match="has started"):
        await ops.board.cancel((await ops.poll()).task_id, "bob")


async def test_a_nodes_queue_is_bounded(ops):
    for _ in range(32):
        await ops.submit("status")
    with pytest.raises(Refusal, match="32 tasks already wait"):
        await ops.submit("status")


async def test_releases_set_the_version_that_later_tasks_get(ops):
    await ops.run("release", version="2.0")
    assert (await ops.run("release", "rolled_back", version="3.0")).fallback_version == "2.0"
    assert (await ops.run("release", "unhealthy", version="3.1", restore_on_failure=False)).fallback_version is None
    assert (await ops.run("deploy")).version == "2.0"
    assert (await ops.run("rollback")).version == "2.0"
    await ops.run("release", "not_started", version="4.0")
    assert (await ops.run("rollback")).version == "1.0"
    assert (await ops.nodes.all()).nodes[0].stacks[0].version == "1.0"


async def test_old_reads_are_forgotten_and_changes_are_kept(ops):
    await ops.run("logs")
    await ops.run("release", version="2.0")
    await ops.let_pass(timedelta(days=2))
    await ops.sweeper.forget_old()
    assert (await ops.nodes.all()).nodes == []
    await ops.poll()
    kept = await ops.board.latest(node="box", stack="app", state=None, limit=9)
    assert [task.action for task in kept.tasks] == ["release"]
    assert (await ops.board.releases("box", "app")).current == "2.0"


async def test_variables_are_versioned_and_a_task_keeps_the_version_it_was_asked_with(ops):
    await ops.set(LEVEL="debug", PIN="1111")
    assert (await ops.set(LEVEL="debug")).version == 1
    await ops.set(PIN="2222")
    await ops.submit()
    assert (await ops.set(LEVEL=None)).values == {"PIN": "********"}
    assignment = await ops.poll()
    assert (assignment.variables, assignment.secret_values) == ({"LEVEL": "debug", "PIN": "2222"}, ["1111", "2222"])
    await ops.finish(assignment)
    restored = await ops.set(restore=1)
    assert (restored.version, restored.deployed_version, restored.values["LEVEL"]) == (4, 2, "debug")
    assert [change.changed for change in restored.history] == [["LEVEL", "PIN"], ["LEVEL"], ["PIN"], ["LEVEL", "PIN"]]


async def test_secrets_stay_masked_even_after_the_node_drops_their_names(ops):
    shown = await ops.set(PIN="hunter2", HF_TOKEN="hunter2", DATABASE_URL="postgres://app:hunter2@db/app")
    assert shown.values["DATABASE_URL"] == "postgres://app:********@db/app"
    ops.stacks = [APP.model_copy(update={"secrets": []})]
    await ops.poll()
    assert "hunter2" not in (await ops.variables.read("box", "app", 1)).model_dump_json()
    assert "PIN" not in (await ops.run("deploy")).variables
    assert "PIN" not in (await ops.set(PIN=None)).values


async def test_a_bad_change_of_variables_writes_nothing(ops):
    for change, cause in [
        ({"LEVEL": "info", "PATH": "/tmp"}, "does not allow the variable `PATH`"),
        ({"LEVLE": None}, "does not allow the variable `LEVLE`"),
        ({"PIN": "********"}, "Send the real value"),
        ({"restore": 5}, "no version 5"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await ops.set(**change)
    with pytest.raises(ValidationError, match="cannot hold NUL"):
        await ops.set(LEVEL="a\x00b")
    assert (await ops.variables.read("box", "app", None)).version == 0


async def test_racing_changes_of_variables_all_count(ops):
    await asyncio.gather(ops.set(LEVEL="info"), ops.set(PIN="1"), ops.set(HF_TOKEN="2"))
    shown = await ops.variables.read("box", "app", None)
    assert (shown.version, len(shown.values)) == (3, 3)
