import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as HttpServer

from app.client import api
from app.client.api import ApiClient, Unreachable
from app.client.config import ServerConfig
from app.contracts.base import Ack
from app.contracts.chats import Me
from app.contracts.errors import Refusal
from tests.support.app import free_port
from tests.support.client import eventually

MUTATIONS = ["POST", "PUT", "PATCH", "DELETE"]


def refusal(status, code):
    return web.json_response({"ok": False, "errors": [{"code": code, "message": f"Because of {code}."}]}, status=status)


async def drop(request):
    request.transport.close()
    return web.Response()


class Scripted:
    """Checks the cookie, then gives the next of `answers`, or `{"ok": true}` when they have run out."""

    def __init__(self):
        self.answers, self.handled, self.logins, self.cookie, self.honours_cookies = [], [], 0, None, True

    async def handle(self, request):
        if request.path == "/prefix/core/login":
            if (await request.json())["key"] != "right":
                return refusal(401, "unknown_key")
            self.logins += 1
            self.cookie = f"cookie{self.logins}"
            return web.json_response({}, headers={"Set-Cookie": f"login={self.cookie}; Path=/"})
        if not self.honours_cookies or request.cookies.get("login", "") != self.cookie:
            return refusal(401, "unauthenticated")
        self.handled.append(f"{request.method} {request.path_qs}")
        answer = self.answers.pop(0) if self.answers else web.json_response({"ok": True})
        return answer if isinstance(answer, web.Response) else await answer(request)

    def client(self, key="right", **settings):
        return ApiClient(ServerConfig(url=self.url, key=key, **settings))


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.setattr(api, "FIRST_RETRY_PAUSE_S", 0.001)
    scripted = Scripted()
    application = web.Application()
    application.router.add_route("*", "/{path:.*}", scripted.handle)
    async with HttpServer(application) as running:
        scripted.url = str(running.make_url("/prefix"))
        yield scripted


async def test_it_logs_in_at_the_first_call_and_only_once(server):
    async with server.client() as client:
        assert server.logins == 0
        await asyncio.gather(*(client.get("/a", Ack, {"q": "a&b", "absent": None}) for _ in range(3)))
    assert (server.logins, server.handled) == (1, ["GET /prefix/a?q=a%26b"] * 3)


async def test_an_expired_cookie_costs_one_login_and_each_mutation_runs_once(server):
    async with server.client() as client:
        await client.get("/a", Ack)
        server.cookie, server.handled = "expired", []
        await asyncio.gather(*(client.send(method, "/a", Ack) for method in MUTATIONS))
    assert server.logins == 2
    assert sorted(server.handled) == sorted(f"{method} /prefix/a" for method in MUTATIONS)


async def test_a_second_401_is_final(server):
    server.honours_cookies = False
    async with server.client() as client:
        with pytest.raises(Refusal, match="unauthenticated"):
            await client.get("/a", Ack)
    assert server.logins == 2


async def test_a_wrong_key_is_refused_in_the_servers_words(server):
    async with server.client(key="wrong") as client:
        with pytest.raises(Refusal, match="unknown_key"):
            await client.send("POST", "/a", Ack)
    assert server.handled == []


async def test_a_get_is_retried_after_network_errors_and_5xx(server):
    server.answers = [drop, web.Response(status=502, text="<html>"), refusal(503, "unavailable")]
    async with server.client(retries=3) as client:
        assert (await client.get("/a", Ack)).ok
    assert len(server.handled) == 4


@pytest.mark.parametrize(("status", "tries"), [(503, 3), (404, 1), (429, 1)])
async def test_retries_are_bounded_and_only_for_5xx(server, status, tries):
    server.answers = [refusal(status, "the_cause") for _ in range(5)]
    async with server.client() as client:
        with pytest.raises(Refusal) as refused:
            await client.get("/a", Ack)
    assert (refused.value.code.name, refused.value.code.http_status, len(server.handled)) == (
        "the_cause",
        status,
        tries,
    )


@pytest.mark.parametrize("method", MUTATIONS)
async def test_a_mutation_is_never_repeated(server, method):
    server.answers = [drop, refusal(503, "unavailable")]
    async with server.client() as client:
        with pytest.raises(Unreachable) as lost:
            await client.send(method, "/a", Ack)
        with pytest.raises(Refusal):
            await client.send(method, "/a", Ack)
    assert lost.value.may_have_arrived
    assert len(server.handled) == 2


async def test_a_closed_port_is_unreachable_and_nothing_arrived():
    async with ApiClient(ServerConfig(url=f"http://127.0.0.1:{free_port()}")) as client:
        with pytest.raises(Unreachable, match="Cannot reach") as error:
            await client.send("POST", "/a", Ack)
    assert not error.value.may_have_arrived


@pytest.mark.parametrize("status", [200, 302, 404])
async def test_another_programs_answer_is_unreachable_and_redirects_are_not_followed(server, status):
    server.answers = [web.Response(status=status, text="<html>", headers={"Location": "/prefix/b"})]
    async with server.client() as client:
        with pytest.raises(Unreachable, match="Check `url`"):
            await client.get("/a", Me)
    assert len(server.handled) == 1


def endless(chunk, pause_s):
    async def answer(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(chunk)
            await asyncio.sleep(pause_s)

    return answer


async def test_the_deadline_covers_a_body_that_trickles(server):
    server.answers = [endless(b" ", 0.01)]
    async with server.client(timeout_sec=0.3) as client:
        with pytest.raises(Unreachable, match=r"within 0\.3 s"):
            await client.get("/a", Ack)


async def test_an_endless_body_is_refused_at_the_cap(server):
    server.answers = [endless(b" " * 4096, 0)]
    async with server.client(max_response_bytes=10_000) as client:
        with pytest.raises(Refusal, match="over 10000 bytes"):
            await client.get("/a", Ack)


async def test_mutations_take_turns_while_reads_go_on(server):
    release = asyncio.Event()

    async def held(_):
        await release.wait()
        return web.json_response({"ok": True})

    server.answers = [held, held]
    async with server.client(max_mutations=2) as client:
        mutations = asyncio.gather(*(client.send("POST", "/a", Ack) for _ in range(5)))
        await eventually(lambda: len(server.handled) >= 2)
        await client.get("/b", Ack)
        assert server.handled == ["POST /prefix/a", "POST /prefix/a", "GET /prefix/b"]
        release.set()
        await mutations
    assert len(server.handled) == 6
