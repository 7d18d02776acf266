from playwright.async_api import expect

from tests.support.app import App
from tests.support.browser import assert_accessible, build_page, launch_chromium, open_page
from tests.support.client import uid
from tests.support.mcp_client import open_keys

MARKUP = '<img src="x" onerror="document.title = 1">'
STACK = {"name": "models", "actions": ["release", "down"], "initial_version": "1.0"}


async def test_the_page_follows_nodes_and_tasks_with_the_ops_module_alone(database_url):
    build_page()
    async with open_keys(database_url) as (keys, _):
        node_key = await keys.add("gpu", "node")
    async with (
        App(modules="ops", database_url=database_url) as app,
        app.user() as admin,
        app.user(node_key) as node,
        launch_chromium() as browser,
        open_page(browser, f"{app.url}/#/admin", with_map=False) as page,
    ):
        await expect(page.get_by_text("No node has called in")).to_be_visible()
        poll = {"instance_id": uid(), "agent_version": "0.1.0", "stacks": [STACK], "held": [], "accepting": True}
        target = {"node": "gpu", "stack": "models"}
        await node.ok("POST", "/ops/node/poll", body=poll)
        release = await admin.ok("POST", "/ops/tasks", body=target | {"action": "release", "version": "2.0"})
        await node.ok("POST", "/ops/node/poll", body=poll)
        await node.ok("POST", "/ops/node/result", body={"task_id": release["task_id"], "output": MARKUP})
        down = await admin.ok("POST", "/ops/tasks", body=target | {"action": "down"})

        await expect(page.get_by_role("list", name="Nodes")).to_contain_text("models2.0")
        await expect(page.get_by_role("row", name="release 2.0")).to_contain_text("Completeduser123")
        await assert_accessible(page)
        await page.get_by_role("button", name="release 2.0").click()
        await expect(page.get_by_label("Output")).to_have_value(MARKUP)
        await page.keyboard.press("Escape")

        await page.get_by_role("button", name="down", exact=True).click()
        await page.get_by_role("button", name="Cancel the task").click()
        await expect(page.get_by_role("dialog")).to_contain_text("Cancelled by user123")
        assert (await admin.ok("GET", f"/ops/tasks/{down['task_id']}"))["state"] == "failed"
