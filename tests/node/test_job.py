"""Jobs with real commands and no server."""

import asyncio
import contextlib
import subprocess

import psutil
import pytest

from app.client.config import validate
from app.contracts.base import new_id
from app.contracts.ops import MAX_OUTPUT_CHARS, Assignment
from app.node import runner
from app.node.config import NodeConfig
from app.node.job import Job
from app.node.journal import Journal
from app.node.runner import TaskFailed
from app.node.transcript import CUT_NOTE, Transcript
from tests.support.client import eventually

SHELL_SYNTAX = '$(touch pwned); `touch pwned` | "it\'s" ${HOME} {version} \\\n> pwned'


def sh(script):
    return ["sh", "-c", script]


@pytest.fixture
def run(tmp_path):
    async def run(action, commands, stack=None, /, **assignment):
        """Gives the failure, if any, and the output."""
        stack = {
            "driver": "commands",
            "directory": str(tmp_path),
            "actions": [action],
            "commands": commands,
            "health_interval_sec": 0.001,
            "health_timeout_sec": 0.001,
            **(stack or {}),
        }
        settings = {"server": {"url": "https://ops.example.org", "key": "node-key"}, "stacks": {"app": stack}}
        task = Assignment(**{"stack": "app", **assignment}, task_id=new_id(), action=action)
        with contextlib.closing(Transcript(tmp_path, task.secret_values)) as transcript:
            try:
                await Job(validate(settings, NodeConfig, source="test"), task, Journal(tmp_path), transcript).run()
            except TaskFailed as failure:
                return failure, transcript.tail()
            return None, transcript.tail()

    return run


@pytest.mark.parametrize(
    ("stack", "assignment", "cause"),
    [
        ({}, {"stack": "other"}, "no stack `other`"),
        ({"actions": []}, {}, "does not allow the action `restart`"),
        ({}, {"variables": {"PATH": "."}}, "does not allow the variable `PATH`"),
        ({}, {"service": "db"}, "does not allow the service `db`"),
        ({"services": ["db"]}, {"service": "db"}, "acts on the whole stack"),
        ({}, {}, "no version yet"),
    ],
)
async def test_the_nodes_file_overrules_the_server(run, tmp_path, stack, assignment, cause):
    failure, _ = await run("restart", {"restart": [["touch", "ran"], ["echo", "{version}"]]}, stack, **assignment)
    assert (failure.code, cause in str(failure)) == ("not_started", True)
    assert not (tmp_path / "ran").exists()


async def test_shell_syntax_stays_text_in_the_environment_and_the_env_file(run, tmp_path):
    stack = {"variables": ["NOTE"], "env_file": str(tmp_path / "stack.env")}
    _, output = await run("deploy", {"deploy": ["printenv", "NOTE"]}, stack, variables={"NOTE": SHELL_SYNTAX})
    assert output == f"$ printenv NOTE\n{SHELL_SYNTAX}\n"
    read_back = await asyncio.to_thread(subprocess.check_output, sh('. ./stack.env; printf %s "$NOTE"'), cwd=tmp_path)
    assert read_back.decode() == SHELL_SYNTAX
    assert (tmp_path / "stack.env").stat().st_mode & 0o077 == 0
    assert not (tmp_path / "pwned").exists()


async def test_commands_never_get_the_nodes_key(run, monkeypatch):
    monkeypatch.setenv("ANY_NAME", "node-key")
    monkeypatch.setenv("KEPT", "kept")
    _, output = await run("status", {"status": sh('echo "[$ANY_NAME][$KEPT]"')})
    assert output.endswith("[][kept]\n")


@pytest.mark.parametrize(("service", "lines"), [(None, ["web:7", "db:7"]), ("db", ["db:7"])])
async def test_a_service_command_runs_for_one_service_or_for_each(run, service, lines):
    commands = {"logs": ["echo", "{service}:{lines}"]}
    _, output = await run("logs", commands, {"services": ["web", "db"]}, service=service, lines=7)
    assert output.splitlines()[1::2] == lines


@pytest.mark.parametrize(
    ("version", "fallback", "code", "deployed"),
    [
        ("good2", "good1", None, "good2"),
        ("absent", "good1", "command_failed", ""),
        ("bad", "good1", "rolled_back", "bad good1"),
        ("bad", None, "unhealthy", "bad"),
        ("bad", "worse", "restore_failed", "bad worse"),
    ],
)
async def test_a_release_is_checked_and_put_back(run, tmp_path, version, fallback, code, deployed):
    (tmp_path / "deployed").touch()
    commands = {
        "pull": ["test", "{version}", "!=", "absent"],
        "deploy": sh("echo $CHAT_AGENT_VERSION >> deployed"),
        "health": sh("tail -1 deployed | grep -q good"),
    }
    failure, _ = await run("release", commands, version=version, fallback_version=fallback)
    assert (failure and failure.code, (tmp_path / "deployed").read_text().split()) == (code, deployed.split())


async def test_a_service_that_passes_once_and_then_dies_is_unhealthy(run):
    failure, _ = await run("deploy", {"deploy": ["true"], "health": ["mkdir", "only-once"]})
    assert failure.code == "unhealthy"


async def test_a_failed_command_ends_the_task(run, tmp_path):
    failure, output = await run("down", {"down": [sh("printf 'no \\377\\000' >&2; exit 3"), ["touch", "ran"]]})
    assert (str(failure), "no \ufffd" in output) == ("`sh` exited with 3. See the output.", True)
    assert not (tmp_path / "ran").exists()
    failure, _ = await run("down", {"down": ["no-such-program"]})
    assert "Cannot run `no-such-program`" in str(failure)


async def test_a_stuck_command_is_stopped_with_its_children(run, tmp_path):
    failure, _ = await run("down", {"down": sh("sleep 600 & echo $! > pid; wait")}, {"timeout_sec": 2})
    assert failure.code == "command_timeout"

    def gone():
        with contextlib.suppress(psutil.NoSuchProcess):
            return psutil.Process(int((tmp_path / "pid").read_text())).status() == psutil.STATUS_ZOMBIE
        return True

    await eventually(gone)


async def test_endless_output_is_stopped_and_cut(run, monkeypatch):
    monkeypatch.setattr(runner, "MAX_WRITTEN_BYTES", 200_000)
    failure, output = await run("logs", {"logs": sh("while :; do echo строка; done")})
    assert "stopped after writing" in str(failure)
    assert (output.startswith(CUT_NOTE), len(output)) == (True, MAX_OUTPUT_CHARS)


async def test_a_daemon_holds_up_neither_its_task_nor_the_next(run, tmp_path):
    try:
        assert (await run("deploy", {"deploy": sh("sleep 600 & echo $! > pid")}))[0] is None
        assert (await run("down", {"down": ["true"]}, {"timeout_sec": 20}))[0] is None
    finally:
        psutil.Process(int((tmp_path / "pid").read_text())).kill()


def test_no_part_of_a_secret_survives_a_cut(tmp_path):
    secret = "Ж" * 99 + "Z"
    with contextlib.closing(Transcript(tmp_path, [secret])) as transcript:
        transcript.note(secret * 3000)
        transcript.file.write(secret[:10].encode())
        assert set(transcript.tail(whole_lines=True).removeprefix(CUT_NOTE)) <= set("*\n")
        transcript.note(secret[10:])
        assert set(transcript.tail().removeprefix(CUT_NOTE)) == set("*\n")
