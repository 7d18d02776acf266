import pytest

from tests.modules.voice.harness import ScriptedAsr
from tests.support.app import App
from tests.support.client import Events, uid


@pytest.fixture(scope="package")
async def asr_server():
    async with ScriptedAsr() as server:
        yield server


@pytest.fixture
def asr(asr_server):
    asr_server.reset()
    return asr_server


@pytest.fixture(scope="package")
async def app(postgres, model_server, asr_server):
    settings = {"asr_url": asr_server.url, "asr_api_key": "speech-key", "rtc_ports": "41000-41199"}
    async with App(model_server.url, database_url=postgres.new_database(), **settings) as running:
        yield running


@pytest.fixture
def session():
    return uid()


@pytest.fixture
async def events(user, session, asr, model):
    async with Events(user, session) as listening:
        yield listening


@pytest.fixture(autouse=True)
def _callers_stay_on_loopback(monkeypatch):
    monkeypatch.setattr("aioice.ice.get_host_addresses", lambda **_: ["127.0.0.1"])
