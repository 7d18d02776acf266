"""Every screen that the sidebar lists, so that a new one is checked as soon as it is added."""

import pytest
from playwright.async_api import expect

from tests.browser.chat import ENDED, ChatPage
from tests.support.browser import assert_accessible, open_page

LOOKS = {
    "wide-en": {},
    "narrow-dark-ru": {"viewport": {"width": 320, "height": 640}, "locale": "ru-RU", "color_scheme": "dark"},
}
SPILLING = """() =>
    [...document.querySelectorAll("html, .panel, .panel-body, .transcript-scroll, .welcome, dialog[open]")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className || box.tagName)"""


@pytest.mark.parametrize("look", LOOKS)
async def test_no_screen_spills_sideways_or_fails_axe(browser, app, model, user, look):
    async def check(name):
        await expect(page.locator("main .loading")).to_have_count(0)
        assert await page.evaluate(SPILLING) == [], name
        await assert_accessible(page)

    async with open_page(browser, app.url, with_map=False, **LOOKS[look]) as page:
        chat = await ChatPage(page).ready()
        await check("welcome")
        for command in (await user.ok("GET", "/core/commands"))["commands"]:
            example = command["examples"][0]["en"] if command["examples"] else f"/{command['name']}"
            await chat.ask(example, status=ENDED)
        await check("the answer to every command")
        links = await page.locator(".sections a").evaluate_all("links => links.map((link) => link.hash)")
        assert "#/plans" in links
        for link in links[1:]:
            await page.evaluate("link => { location.hash = link }", link)
            await expect(page.locator(".workbench")).to_have_attribute("data-view", link.removeprefix("#/"))
            await expect(page.locator("main h1")).to_be_visible()
            await check(link)
            async for number in chat.header_dialogs():
                await check(f"{link}, dialog {number}")
        if await page.locator(".top-bar").count():
            await page.locator(".top-bar > button").first.click()
            await check("menu")
        await page.locator(".sidebar-footer .button").click()
        await check("settings")
