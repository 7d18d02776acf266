"""Variables at rest, across restarts of the module on one database."""

import contextlib

import pytest
from pydantic import ValidationError
from sqlalchemy import text

from app.bootstrap import open_runtime
from app.modules.ops.settings import OpsSettings
from app.platform.errors import StartupError
from app.settings import Settings
from tests.modules.ops.test_tasks import Ops

OLD, NEW = "old-" * 8, "new-" * 8
VALUES = {"PIN": "пароль-hunter2", "DATABASE_URL": "postgres://app:hunter3@db/app"}


@pytest.fixture
def started(database_url, monkeypatch):
    @contextlib.asynccontextmanager
    async def start(key):
        monkeypatch.setenv("CHAT_AGENT_OPS_SECRET_KEY", key)
        async with open_runtime(Settings(_env_file=None, database_url=database_url), ["ops"]) as runtime:
            ops = Ops(runtime)
            await ops.poll()
            yield ops

    return start


async def stored(ops):
    return " ".join(row[0] for row in await ops.database.run(text("SELECT v::text FROM ops_variables v")))


async def test_a_key_encrypts_what_was_stored_without_one_and_what_follows(started):
    async with started("") as ops:
        assert not (await ops.set(**VALUES)).encrypted
        assert "hunter2" in await stored(ops)
    async with started(OLD) as ops:
        assert (await ops.set(PIN="hunter4")).encrypted
        assert "hunter" not in await stored(ops)
        await ops.set(restore=1)
        assignment = await ops.run("deploy")
    assert (assignment.variables, assignment.secret_values) == (VALUES, ["hunter4", VALUES["PIN"]])


async def test_a_wrong_key_stops_the_start_and_a_new_one_takes_over(started):
    async with started(OLD) as ops:
        await ops.set(**VALUES)
    for key in ("", NEW):
        with pytest.raises(StartupError, match="CHAT_AGENT_OPS_SECRET_KEY"):
            await started(key).__aenter__()
    for keys in (f"{NEW}, {OLD}", NEW):
        async with started(keys) as ops:
            assert (await ops.run("deploy")).variables == VALUES


def test_a_short_key_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_OPS_SECRET_KEY", "hunter2")
    with pytest.raises(ValidationError, match="at least 32") as refused:
        OpsSettings(_env_file=None)
    assert "hunter2" not in str(refused.value)
