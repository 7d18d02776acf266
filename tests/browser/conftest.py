"""One server and one Chromium for the whole folder. Each test gets a new browser profile, and so a new chat."""

import pytest

from tests.browser.chat import ChatPage
from tests.support.app import App
from tests.support.browser import build_page, launch_chromium, open_page


@pytest.fixture(scope="package")
async def browser():
    build_page()
    async with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
async def app(browser, postgres, model_server):
    async with App(model_server.url, database_url=postgres.new_database()) as running:
        yield running


@pytest.fixture
async def chat(browser, app, model):
    """The page without WebGL, which most tests do not need and which is slow in software."""
    async with open_page(browser, app.url, with_map=False) as page:
        yield await ChatPage(page).ready()


@pytest.fixture
async def chat_with_map(browser, app, model):
    async with open_page(browser, app.url) as page:
        yield await ChatPage(page).ready()


@pytest.fixture(autouse=True)
async def newcomer(user):
    """Every test of the folder is the same person, who has chosen nothing yet."""
    await user.ok("PUT", "/core/preferences", body=dict.fromkeys(("home", "units", "timezone", "aircraft")))
