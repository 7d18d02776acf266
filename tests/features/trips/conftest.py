import pytest

from tests.support.app import App
from tests.support.client import uid


@pytest.fixture(scope="module")
async def app(postgres):
    """With no model, and a new user for each test."""
    settings = {"auth": "proxy", "trusted_proxies": "127.0.0.1", "admins": "chief"}
    async with App(database_url=postgres.new_database(), **settings) as running:
        yield running


@pytest.fixture
async def admin(app):
    async with app.user(headers={"X-Forwarded-User": "chief"}) as chief:
        yield chief


@pytest.fixture
async def pilot(app):
    async with app.user(headers={"X-Forwarded-User": f"pilot-{uid()[:8]}"}) as user:
        yield user
