import pytest

from tests.modules.llm.harness import RawServer, gateway


@pytest.fixture(autouse=True)
def _short_backoff(monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_LLM_BACKOFF_S", "0.01")


@pytest.fixture
async def agent(model):
    """A gateway on the scripted vLLM."""
    async with gateway(model.url) as asking:
        yield asking


@pytest.fixture
async def raw():
    server = await RawServer().start()
    yield server
    await server.stop()


@pytest.fixture
async def raw_agent(raw):
    async with gateway(raw.url) as asking:
        yield asking
