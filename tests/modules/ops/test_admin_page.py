"""The admin page in both languages, with the ops module alone and the test playing the node."""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.support.app import App
from tests.support.browser import assert_accessible, build_page, launch_chromium, open_page
from tests.support.client import uid
from tests.support.mcp_client import open_keys

MARKUP = '<img src="x" onerror="document.title = 1">'
STACK = {
    "name": "models",
    "actions": ["release", "rollback", "down"],
    "variables": ["LEVEL"],
    "secrets": ["PIN"],
    "initial_version": "1.0",
}
WORDS = {
    "en": {
        "locale": "en-US",
        "release": "Release",
        "version": "Version",
        "output": "Output",
        "done": "Completed",
        "roll_back": "Roll back",
        "down": "Shut down",
        "cancel": "Cancel the task",
        "cancelled": "Cancelled",
        "variables": "Variables",
        "save": "Save",
        "busy": "is busy with",
        "failure": "It broke.",
    },
    "ru": {
        "locale": "ru-RU",
        "release": "Выпустить",
        "version": "Версия",
        "output": "Вывод",
        "done": "Готово",
        "roll_back": "Откатить",
        "down": "Остановить",
        "cancel": "Отменить задачу",
        "cancelled": "Отменена",
        "variables": "Переменные",
        "save": "Сохранить",
        "busy": "занят",
        "failure": "завершилась с ошибкой",
    },
}


@pytest.fixture(scope="module")
async def server(postgres):
    build_page()
    database_url = postgres.new_database()
    async with open_keys(database_url) as (keys, _):
        node_keys = {language: await keys.add(language, "node") for language in WORDS}
    async with App(modules="ops", database_url=database_url) as app, launch_chromium() as browser:
        yield app, browser, node_keys


@pytest.mark.parametrize("language", WORDS)
async def test_an_admin_starts_follows_and_cancels_tasks(server, language):
    (app, browser, node_keys), words = server, SimpleNamespace(**WORDS[language])
    hello = {"instance_id": uid(), "agent_version": "0.1.0", "stacks": [STACK], "accepting": True}
    async with (
        app.user(node_keys[language]) as node,
        open_page(browser, f"{app.url}/#/admin", with_map=False, locale=words.locale) as page,
    ):
        stack, dialog = page.get_by_role("region", name=f"{language} / models"), page.get_by_role("dialog")
        output = dialog.get_by_label(words.output, exact=True)

        async def poll(*held):
            return (await node.ok("POST", "/ops/node/poll", body=hello | {"held": held}))["assignment"]

        async def press(place, name):
            await place.get_by_role("button", name=name, exact=True).click()

        await poll()
        await press(stack, words.variables)
        await dialog.get_by_label("PIN").fill("hunter2")
        await assert_accessible(page)
        await press(dialog, words.save)

        await press(stack, words.release)
        await dialog.get_by_label(words.version, exact=True).fill("2.0")
        assert await poll() is None, "nothing starts before it is confirmed"
        await press(dialog, words.release)
        await expect(dialog.get_by_role("button", name=words.cancel)).to_be_visible()
        task = await poll()
        assert (task["version"], task["fallback_version"], task["variables"]) == ("2.0", "1.0", {"PIN": "hunter2"})
        await poll({"task_id": task["task_id"], "output": "Pulling"})
        await expect(output).to_have_value("Pulling")
        await page.keyboard.press("Escape")

        await press(stack, words.down)
        await press(dialog, words.down)
        await expect(dialog.get_by_role("alert")).to_contain_text(words.busy)
        await page.keyboard.press("Escape")
        await node.ok("POST", "/ops/node/result", body={"task_id": task["task_id"], "output": MARKUP})
        await page.get_by_role("row").filter(has_text=f"{language} / models").click()
        await expect(dialog).to_contain_text(words.done)
        await expect(output).to_have_value(MARKUP)
        await assert_accessible(page)
        await page.keyboard.press("Escape")

        await press(stack, words.roll_back)
        await expect(dialog.get_by_label(words.version, exact=True)).to_have_value("1.0")
        await press(dialog, words.roll_back)
        await press(dialog, words.cancel)
        await expect(dialog.locator(".badge")).to_have_text(words.cancelled)
        await expect(dialog.get_by_role("alert")).to_have_count(0)
        await page.keyboard.press("Escape")

        await press(stack, words.down)
        await press(dialog, words.down)
        await expect(dialog.get_by_role("button", name=words.cancel)).to_be_visible()
        failure = {"code": "command_failed", "message": "It broke."}
        await node.ok("POST", "/ops/node/result", body={"task_id": (await poll())["task_id"], "error": failure})
        await expect(dialog.get_by_role("alert")).to_contain_text(words.failure)
        await page.keyboard.press("Escape")
        await expect(stack).to_contain_text("2.0")
        await assert_accessible(page)
