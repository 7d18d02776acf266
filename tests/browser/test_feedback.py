from playwright.async_api import expect

from app.evaluation.scenario import load
from tests.support.browser import assert_accessible


async def test_a_rating_outlives_a_reload_and_only_a_sent_turn_reaches_the_admins(chat):
    page = chat.page
    await chat.ask("/route VKO")
    await chat.answer.get_by_role("button", name="Good answer").click()
    await chat.ask("/route LED")
    await chat.answer.get_by_role("button", name="Bad answer").click()
    await chat.dialog.get_by_label("Note", exact=True).fill("<b>Too far</b>")
    await chat.dialog.get_by_label("Send this question").check()
    async with page.expect_download() as download:
        await chat.dialog.get_by_role("link", name="Download as a test scenario").click()
    assert load([await (await download.value).path()])[0].scenarios[0].ask == ["/route LED"]
    await assert_accessible(page)
    await chat.dialog.get_by_role("button", name="Save").click()
    await expect(chat.dialog).to_be_hidden()

    await page.reload()
    await expect(page.locator(".feedback").get_by_role("button", pressed=True)).to_have_count(2)
    await page.get_by_role("link", name="Feedback").click()
    report = page.locator(".feedback-report")
    await expect(report.locator("blockquote")).to_have_text("<b>Too far</b>")
    await expect(report).not_to_contain_text("VKO")
    await assert_accessible(page)
