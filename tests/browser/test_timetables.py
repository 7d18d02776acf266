"""The wiring of the import dialog and of editing together. The rules are tested beside the features."""

import io

from playwright.async_api import expect

from tests.support.browser import assert_accessible

FLIGHT = {"to": "BER", "departure_at": "2030-03-14T09:30", "travel_minutes": 70, "buffer_minutes": 30}
BOARD = b"Vol,From,To,Departure,Gate\nYY8,BOS,DUB,2030-01-12 18:20,E5\nYY9,BOS,DUB,2030-01-12 21:00,E7\n"


async def save(chat):
    await chat.dialog.get_by_role("button", name="Save").click()


async def test_an_import_is_corrected_previewed_and_undone(chat, user):
    await user.ok("PUT", "/core/domain/flights/YY8", body=FLIGHT | {"to": "BOS", "departure_at": "2030-01-11T18:20"})
    await user.ok("PUT", "/core/domain/flights/YY9", body=FLIGHT | {"to": "BOS", "departure_at": "2030-01-12T20:15"})
    await chat.go_to("Flights")
    await chat.button("Import").click()
    await chat.dialog.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": BOARD})
    await chat.dialog.get_by_label("Read “Vol” as").select_option("flight")
    await chat.dialog.get_by_label("Travel, minutes").fill("70")
    await chat.dialog.get_by_label("Buffer, minutes").fill("30")
    await expect(chat.dialog.get_by_role("row", name="YY9").locator("del").last).to_contain_text("20:15")
    await expect(chat.dialog.get_by_label("Read “Gate” as")).to_have_value("skip")
    await assert_accessible(chat.page)
    await chat.button("Import 2 flights").click()
    await expect(chat.dialog).to_be_hidden()
    await expect(chat.page.get_by_role("row", name="YY8")).to_have_count(2)
    await chat.button("Undo").click()
    await expect(chat.page.get_by_role("row", name="YY8")).to_have_count(1)


async def test_cancel_stops_an_import_that_is_under_way(chat, user, app):
    await chat.go_to("Flights")
    await chat.button("Import").click()
    table = b"Flight,From,To,Departure,Travel,Buffer\nYY7,BOS,DUB,2030-01-12 18:20,70,30\n"
    await chat.dialog.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": table})
    await expect(chat.button("Import 1 flight")).to_be_enabled()
    held = []
    await chat.page.route("**/flights/import?*", lambda route: held.append(route.request))
    await chat.button("Import 1 flight").click()
    await expect(chat.dialog.get_by_role("progressbar")).to_be_visible()
    await chat.dialog.get_by_role("button", name="Cancel").click()
    await expect(chat.page.get_by_text("The import was cancelled")).to_be_visible()
    # The upload reaches the server only now.
    late = await user.call("POST", held[0].url.removeprefix(app.url), data={"file": io.BytesIO(table)})
    assert late[1]["errors"][0]["code"] == "import_cancelled"
    assert (await user.call("GET", "/core/domain/flights/YY7"))[0] == 404


async def test_the_second_editor_sees_both_versions_and_keeps_the_first_ones_move(chat, user):
    await user.ok("PUT", "/core/domain/flights/YY1", body=FLIGHT)
    await chat.go_to("Flights")
    await chat.button("Edit YY1").click()
    await user.ok("PUT", "/core/domain/flights/YY1", body=FLIGHT | {"departure_at": "2030-03-14T11:00"})
    await chat.dialog.get_by_label("Buffer, minutes").fill("45")
    await save(chat)
    await expect(chat.dialog.get_by_role("row", name="Departure")).to_contain_text("11:00")
    await assert_accessible(chat.page)
    await save(chat)
    await expect(chat.dialog).to_be_hidden()
    flight = await user.ok("GET", "/core/domain/flights/YY1")
    assert (flight["departure_at"], flight["buffer_minutes"]) == ("2030-03-14T11:00:00+01:00", 45)


async def test_a_repeated_hour_is_asked_about(chat, user):
    await user.ok("PUT", "/core/domain/flights/YY2", body=FLIGHT)
    await chat.go_to("Flights")
    await chat.button("Edit YY2").click()
    await chat.dialog.get_by_label("Date and time").fill("2030-10-27T02:30")
    await save(chat)
    await chat.dialog.get_by_label("after the change").check()
    await save(chat)
    await expect(chat.page.get_by_role("row", name="YY2")).to_contain_text("02:30 UTC+1")


async def test_a_corrected_zone_is_asked_about_and_undone_from_the_history(chat, user):
    await user.ok("POST", "/core/domain/airports", body={"code": "STRIP7", "name": "Seven", "lat": 55.1, "lon": 37.1})
    await user.ok("PUT", "/core/domain/flights/YY3", body=FLIGHT | {"to": "STRIP7"})
    await chat.go_to("Airports")
    await chat.page.get_by_label("Code, name or city").fill("STRIP7")
    await chat.page.keyboard.press("Enter")
    card = chat.page.get_by_role("region", name="STRIP7")
    await card.get_by_role("button", name="Edit").click()
    await chat.dialog.get_by_label("Time zone", exact=True).fill("Europe/Samara")
    await save(chat)
    await chat.dialog.get_by_label("Keep the clock times").check()
    await save(chat)
    await expect(card).to_contain_text("UTC+4")
    assert (await user.ok("GET", "/core/domain/flights/YY3"))["departure_at"] == "2030-03-14T09:30:00+04:00"
    await chat.button("History").click()
    await chat.button("Undo: Edited STRIP7").click()
    await expect(chat.dialog.get_by_text("Undone: Edited STRIP7")).to_be_visible()
    await assert_accessible(chat.page)
    assert (await user.ok("GET", "/core/domain/flights/YY3"))["departure_at"] == "2030-03-14T09:30:00+03:00"
