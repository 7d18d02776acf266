import asyncio
from xml.etree import ElementTree

from playwright.async_api import expect

from tests.support.browser import assert_accessible
from tests.support.model_server import Reply, steps

FLIGHTS = """Рейс;Аэропорт;Вылет;Дорога, мин;Запас, мин
XX 101;SVO;14.03.2030 09:30;70;30
XX 202;LED;25.03.2030 18:05;45;40
"""
NEAREST = "airports_nearest(limit=3, min_runway_m=2500, paved=True)"


async def plans_named(user, chat, name):
    return [plan for plan in (await user.view(chat.session))["plans"] if plan["name"] == name]


async def test_a_card_survives_a_reload_and_a_double_click_saves_once(chat, user):
    await chat.ask("/save Alternates: VKO DME", status="AWAITING_CONFIRMATION")
    await chat.page.reload()
    await expect(chat.card).to_contain_text("Domodedovo")
    await expect(chat.caption).to_contain_text("proposed")
    assert not await plans_named(user, chat, "Alternates")

    await chat.button("Approve and save").dblclick()
    await expect(chat.card).to_contain_text("Saved")
    assert [plan["version"] for plan in await plans_named(user, chat, "Alternates")] == [1]

    await chat.ask("/save Alternates: SVO", status="AWAITING_CONFIRMATION")
    await chat.button("Reject").click()
    await expect(chat.card).to_contain_text("Rejected")
    assert [plan["airport_codes"] for plan in await plans_named(user, chat, "Alternates")] == [["VKO", "DME"]]


async def test_a_stale_card_says_what_changed_and_asks_again(chat, model, user):
    plan = {"name": "North", "airport_codes": ["SVO"], "notes": "A short hop."}
    model.script = lambda _: Reply(tool=("plan_save", plan))
    await chat.ask("Save it", status="AWAITING_CONFIRMATION")
    await chat.set_position(55.3313, 37.6)
    await chat.button("Approve and save").click()

    await expect(chat.card).to_contain_text("moved 41 km")
    await expect(chat.card).to_contain_text("These notes were written before the changes.")
    assert not await plans_named(user, chat, "North")
    await assert_accessible(chat.page)
    await chat.button("Approve and save").click()
    await expect(chat.card).to_contain_text("Saved")
    assert len(await plans_named(user, chat, "North")) == 1


def comparison(results):
    rows = [f"| {airport['code']} | {airport['distance_km']} |" for airport in results[0]]
    return Reply("\n".join(["| Airport | km |", "| - | -: |", *rows]))


async def import_flights(chat, text):
    file = {"name": "today.csv", "mimeType": "text/csv", "buffer": text.encode("cp1251")}
    await chat.dialog.locator("input[type=file]").set_input_files(file)


async def test_the_whole_job_from_a_spreadsheet_to_kml(chat_with_map, model, user):
    chat, page = chat_with_map, chat_with_map.page
    await chat.go_to("Flights")
    await chat.button("Import").click()
    await import_flights(chat, FLIGHTS.replace(";45;", ";soon;"))
    await expect(chat.dialog.get_by_role("alert")).to_contain_text("ow 3")
    await import_flights(chat, FLIGHTS)
    await expect(chat.dialog.get_by_role("row", name="XX202")).to_contain_text("18:05")
    assert (await user.call("GET", "/core/domain/flights/XX202"))[0] == 404
    await chat.button("Import 2 flights").click()
    await expect(chat.dialog).to_be_hidden()
    await expect(page.get_by_role("row", name="XX202")).to_contain_text("LED")

    await chat.go_to("Chat")
    await page.get_by_role("combobox", name="Find an airport").fill("Vnukovo")
    await page.get_by_role("option", name="VKO").click()
    await chat.button("Mark closed").click()
    await expect(chat.button("Mark open")).to_be_visible()
    await chat.button("Close").click()

    model.script = steps(
        Reply(tool=("run_code", {"code": f"[{{k: a[k] for k in ('code', 'distance_km')}} for a in {NEAREST}]"})),
        lambda results: Reply(tool=("map_show_points", {"codes": [airport["code"] for airport in results[0]]})),
        comparison,
    )
    await chat.ask("Compare the three nearest open airports with a paved runway of 2,500 m or more")
    codes = await chat.answer.locator(".result td:first-child").all_inner_texts()
    assert len(codes) == 3
    assert {"SVO", "DME"} < set(codes)
    assert "VKO" not in codes
    await expect(page.locator(".pin")).to_have_text(codes)

    model.script = lambda _: Reply(tool=("plan_save", {"name": "Nearest <three>", "airport_codes": codes}))
    await chat.ask("Save them as a plan", status="AWAITING_CONFIRMATION")
    await chat.button("Approve and save").click()
    await page.get_by_role("link", name="Open plans").click()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Export: KML").click()
    kml = await asyncio.to_thread(ElementTree.parse, await (await download.value).path())
    names = " ".join(element.text for element in kml.iterfind(".//{*}name"))
    assert all(word in names for word in ["Nearest <three>", *codes])

    await chat.go_to("Airports")
    await chat.button("Undo changes: VKO").click()
    await chat.dialog.get_by_role("button", name="Undo changes").click()
    await expect(chat.button("Undo changes: VKO")).to_be_hidden()
    assert (await user.ok("GET", "/core/domain/airports/VKO"))["status"] == "open"


async def test_a_plan_keeps_its_versions_until_it_is_deleted(chat, user):
    session = chat.session
    for codes in ("LED", "KZN"):
        await user.confirm(await user.say(f"/save Twice: {codes}", session))
    await chat.go_to("Plans")
    plan = chat.page.get_by_role("region", name="Twice")
    await plan.get_by_label("Version").select_option("1")
    await expect(plan.locator(".itinerary")).to_contain_text("LED")
    await assert_accessible(chat.page)

    await plan.get_by_role("button", name="Delete").click()
    await chat.dialog.get_by_role("button", name="Delete").click()
    await expect(plan).to_be_hidden()
    assert "Twice" not in [plan["name"] for plan in (await user.view(session))["plans"]]
