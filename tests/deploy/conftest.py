"""One server as a team would run it: with keys, voice and every module."""

import pytest

from app.bootstrap import MODULES
from app.platform.database.engine import Database, parse_url
from app.platform.identity.keys import Keys
from tests.deploy.speech import TranscriptionServer
from tests.support.app import App
from tests.support.client import uid


@pytest.fixture(scope="package")
async def transcription_server():
    async with TranscriptionServer() as server:
        yield server


@pytest.fixture(scope="package")
def team_database(postgres):
    return postgres.new_database()


@pytest.fixture(scope="package")
async def app(team_database, model_server, transcription_server):
    async with App(
        model_server.url,
        modules=",".join(MODULES),
        database_url=team_database,
        asr_url=transcription_server.url,
        auth="keys",
        rtc_addresses="127.0.0.1",
        messages_per_minute=10_000,
    ) as running:
        yield running


@pytest.fixture(scope="package")
async def new_key(team_database):
    """`await new_key(role)` gives the key of someone new."""
    database = Database(parse_url(team_database))

    async def add(role="user"):
        return await Keys(database).add(f"{role}-{uid()[:8]}", role)

    yield add
    await database.close()
