"""Refusals that the framework and Pydantic word, which no reading of our source would find."""

import re

import aiohttp
import pytest

from tests.support.client import uid

FLIGHT = {"to": "SVO", "departure_in_minutes": 120, "travel_minutes": 70, "buffer_minutes": 30}
NOT_JSON = {"data": "{", "headers": {"Content-Type": "application/json"}}
# Three English words in a row. Codes, names and fields stand alone.
ENGLISH = re.compile(r"[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}")


def assert_in_russian(problems):
    assert problems
    for problem in problems:
        assert problem.get("key"), problem
        assert re.search("[а-я]", problem["message_ru"]), problem
        assert not ENGLISH.search(problem["message_ru"]), problem


@pytest.mark.parametrize(
    ("method", "path", "options"),
    [
        ("GET", "/core/nothing", {}),
        ("DELETE", "/core/me", {}),
        ("GET", "/core/history", {}),
        ("GET", "/core/history", {"params": {"session_id": "x"}}),
        ("POST", "/core/message", NOT_JSON),
        ("POST", "/core/message", {"body": {"text": " ", "session_id": uid()}}),
        ("POST", "/core/message", {"body": {"text": "x" * 9_000, "session_id": uid()}}),
        ("POST", "/core/message", {"body": {"text": "x" * 300_000, "session_id": uid()}}),
        ("PUT", "/core/preferences", {"body": {"units": "furlongs"}}),
        ("PUT", "/core/preferences", {"body": {"home": "QQQQ"}}),
        ("PUT", "/core/domain/flights/XX1", {"body": FLIGHT | {"travel_minutes": -1}}),
        ("PUT", "/core/domain/flights/XX1", {"body": FLIGHT | {"departure_at": "2031-01-01T09:00"}}),
        ("PUT", "/core/domain/flights/!", {"body": FLIGHT}),
        ("PATCH", "/core/domain/airports/SVO", {"body": {"lat": 91}}),
        ("POST", "/core/domain/airports", {"body": {"code": "SVO", "name": "Twin", "lat": 1, "lon": 1}}),
        ("POST", "/core/read", {"params": {"session_id": uid()}, "body": {"function": "airport_get"}}),
    ],
)
async def test_a_refusal(user, method, path, options):
    status, body = await user.call(method, path, **options)
    assert 400 <= status < 500
    assert_in_russian(body["errors"])


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02", b"PK\x03\x04", b"flight,airport,departure\nXX1,QQQQ,never\n"]
)
async def test_a_bad_import(user, content):
    form = aiohttp.FormData()
    form.add_field("file", content, filename="flights.csv")
    assert_in_russian((await user.call("POST", "/core/domain/flights/import", data=form))[1]["errors"])


async def test_a_bad_use_of_any_command(user):
    names = [command["name"] for command in (await user.ok("GET", "/core/commands"))["commands"]]
    texts = ["/нет", "/route Москва", *(f"/{name} {rest}" for name in names for rest in ("", "ЪЪЪ: 0", "QQQQ QQQW"))]
    replies = [await user.say(text, uid()) for text in texts]
    assert_in_russian([problem for reply in replies for problem in reply["errors"]])
