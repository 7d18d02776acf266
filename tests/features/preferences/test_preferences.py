import pytest

from tests.support.app import App
from tests.support.client import uid


@pytest.fixture(scope="module")
async def app(postgres, model_server):
    async with App(model_server.url, database_url=postgres.new_database(), home="KZN") as running:
        yield running


async def choose(user, **fields):
    return await user.ok("PUT", "/core/preferences", body=fields)


async def latitude(user, session):
    return round((await user.view(session))["position"]["lat"])


async def test_a_new_chat_starts_at_home_and_a_used_one_stays_where_it_is(user):
    await choose(user, home=None)
    used, opened = uid(), uid()
    await user.say("/help", used)
    assert [await latitude(user, each) for each in (used, opened)] == [56, 56]

    assert (await choose(user, home="yssy"))["home"] == "SYD"
    assert [await latitude(user, each) for each in (used, opened, uid())] == [56, -34, -34]


async def test_what_is_left_out_is_kept_and_the_model_and_commands_are_told(user, model):
    await choose(user, home="SYD", units="nm")
    chosen = await choose(user, timezone="australia/sydney")
    assert (chosen["home"], chosen["units"], chosen["timezone"]) == ("SYD", "nm", "Australia/Sydney")
    assert await user.ok("GET", "/core/preferences") == chosen

    assert " NM" in (await user.say("/route MEL", uid()))["result"]
    await user.say("Hello", uid())
    system, *_, question = (message["content"] for message in model.requests[0]["messages"])
    assert "Australia/Sydney; aircraft at -33.95, 151.18; units NM, ft, kt; home SYD" in question
    assert "Sydney" not in system


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"home": "QQQQ"}, "QQQQ"),
        ({"timezone": "../etc"}, "../etc"),
        ({"units": "miles"}, "units"),
        ({"hom": "SVO"}, "hom"),
    ],
)
async def test_a_bad_choice_is_named_and_changes_nothing(user, fields, cause):
    before = await user.ok("GET", "/core/preferences")
    status, body = await user.call("PUT", "/core/preferences", body={"units": "km"} | fields)
    assert status in (400, 404)
    assert cause in body["errors"][0]["message"]
    assert await user.ok("GET", "/core/preferences") == before
