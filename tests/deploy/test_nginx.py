"""deploy/nginx.conf in a real nginx: TLS, a path prefix, and here a read timeout of two seconds."""

import asyncio
import contextlib
import re
import shutil
import socket
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import expect

from app.platform import children
from tests.browser.chat import ChatPage
from tests.deploy.speech import SAMPLE_WORDS, START, offer_body, sample_frames
from tests.support.app import App, free_port, needs, scratch_folder
from tests.support.browser import launch_chromium, open_page
from tests.support.client import Events, User, eventually, uid
from tests.support.model_server import Reply

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
TEMP_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@dataclass
class Nginx:
    origin: str
    folder: Path

    @property
    def url(self):
        return f"{self.origin}/chat/"

    def cuts(self, path):
        """How often the read timeout has ended a request for that path."""
        return len(re.findall(rf'timed out.*"\w+ /chat/{path}\b', (self.folder / "error.log").read_text()))

    @contextlib.asynccontextmanager
    async def user(self, key=None):
        """Signed in by cookie and sending an Origin, as a browser is."""
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        async with User(self.url) as user:
            await user.http.close()
            user.http = aiohttp.ClientSession(
                self.url,
                headers={"Origin": self.origin},
                cookie_jar=aiohttp.CookieJar(unsafe=True),
                connector=aiohttp.TCPConnector(ssl=trust),
            )
            if key:
                await user.ok("POST", "/core/login", body={"key": key})
            yield user


@contextlib.asynccontextmanager
async def nginx_before(app, read_timeout):
    folder, port = scratch_folder(), free_port()
    # With its commented-out OAuth block switched on, so that nginx checks that too.
    site = re.sub(r"# (.*[{;}])$", r"\1", EXAMPLE.read_text(), flags=re.MULTILINE)
    for shipped, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{app.port}",
        "127.0.0.1:4180": f"127.0.0.1:{free_port()}",
        "/etc/ssl/chat-agent": str(folder),
        "proxy_read_timeout 10m": f"proxy_read_timeout {read_timeout}",
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    temp_paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMP_PATHS)
    process_settings = "daemon off; pid nginx.pid; error_log error.log info; events {}"
    (folder / "nginx.conf").write_text(f"{process_settings} http {{ access_log off; {temp_paths}\n{site}}}")
    make_certificate(folder)

    def listening():
        assert process.poll() is None, (folder / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    async with children.child([needs("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        await eventually(listening)
        yield Nginx(f"https://127.0.0.1:{port}", folder)
    shutil.rmtree(folder)


def make_certificate(folder):
    command = "req -x509 -noenc -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run([needs("openssl"), *f"{command} {files}".split()], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
async def nginx(app):
    async with nginx_before(app, "10m") as running:
        yield running


@pytest.fixture
async def user(nginx, new_key):
    async with nginx.user(await new_key("admin")) as signed_in:
        yield signed_in


async def test_the_page_signs_in_and_streams_and_outlasts_a_short_read_timeout(app, new_key, model):
    go_on = asyncio.Event()
    model.script = lambda _: Reply(["First half, ", go_on, "second half."])
    async with (
        nginx_before(app, "2s") as nginx,
        launch_chromium() as browser,
        open_page(browser, f"{nginx.url}health/live", with_map=False, ignore_https_errors=True) as page,
    ):
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        await page.goto(nginx.url.rstrip("/"))
        await page.get_by_label("Access key").fill(await new_key())
        chat = ChatPage(page)
        await chat.button("Sign in").click()
        await chat.ready()

        await chat.send("Take your time")
        await expect(chat.answer).to_contain_text("First half,")
        cuts_so_far = nginx.cuts("ws")
        await eventually(lambda: nginx.cuts("ws") > cuts_so_far)
        go_on.set()

        await expect(chat.answer).to_have_attribute("data-status", "DONE")
        await expect(chat.answer).to_contain_text("First half, second half.")
        await expect(chat.questions).to_have_count(1)
        assert len(model.requests) == 1
        assert [url for url in requested[1:] if not url.startswith((nginx.url, "blob:", "data:"))] == []
        (cookie,) = await page.context.cookies()
        assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/chat/", True, True)


async def test_a_post_that_the_proxy_cuts_is_answered_once_when_sent_again(app, new_key, model):
    go_on = asyncio.Event()
    model.script = lambda _: Reply([go_on, "Late."])
    body = {"text": "Take your time", "session_id": uid(), "request_id": uid()}
    async with app.user(key := await new_key()) as direct, nginx_before(app, "2s") as nginx, nginx.user(key) as user:
        status, _ = await user.call("POST", "/core/message", body=body)
        assert status == 504
        go_on.set()
        await direct.settled(body)

        assert (await user.ok("POST", "/core/message", body=body))["result"] == "Late."
        assert len(model.requests) == 1


async def test_speech_goes_in_by_the_audio_socket_and_its_answer_comes_out_of_the_event_socket(user, model):
    session = uid()
    async with Events(user, session) as events, user.http.ws_connect("audio/ws") as audio:
        await audio.send_json(START | {"session_id": session})
        assert (await audio.receive_json())["type"] == "ready"
        for frame in sample_frames():
            await audio.send_bytes(frame)
        await audio.send_json({"type": "end"})

        assert (await eventually(lambda: events.of("response_fragment")))[0]["delta"] == "Hello."
    assert [turn["text"] for turn in await user.history(session)] == [SAMPLE_WORDS]


async def test_links_for_chat_clients_and_mcp_keep_the_prefix(nginx, user):
    streamed = {"model": "chat-agent", "stream": True, "messages": [{"role": "user", "content": "/route SVO"}]}
    asking = {"name": "ask", "arguments": {"text": "/route SVO"}}
    called = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": asking}
    accept = {"Accept": "application/json, text/event-stream"}

    for path, body in (("v1/chat/completions", streamed), ("mcp", called)):
        async with user.http.post(path, json=body, headers=accept) as response:
            assert f"{nginx.url}#/chat/" in await response.text()


async def test_webrtc_signalling_passes(user):
    answer = await user.ok("POST", "/core/offer", body=await offer_body(uid()))
    path = f"core/ice/{answer['connection_id']}"

    async with user.http.ws_connect(path) as ice:
        await ice.send_json({"type": "auth", "token": answer["token"]})
        assert await ice.receive_json() == {"type": "ready"}
    await user.ok("DELETE", path)


async def test_an_import_larger_than_the_default_limit_of_nginx_passes(user):
    row = f"XX1,SVO,120,70,30,{'x' * 50_000}\n"
    rows = "".join(row.replace("XX1", f"XX{number}") for number in range(1, 31))
    form = aiohttp.FormData()
    header = "flight_number,to,departure_in_minutes,travel_minutes,buffer_minutes,notes\n"
    form.add_field("file", (header + rows).encode(), filename="flights.csv")

    result = await user.ok("POST", "/core/domain/flights/import", params={"dry_run": "true"}, data=form)

    assert "XX30" in str(result)


async def test_a_client_cannot_name_itself_through_a_trusted_proxy(team_database):
    claim = {"X-Forwarded-User": "anna@example.org"}
    async with (
        App(modules="core", database_url=team_database, auth="proxy", trusted_proxies="127.0.0.1") as app,
        nginx_before(app, "10m") as nginx,
        app.user() as ingress,
        nginx.user() as client,
    ):
        assert (await ingress.ok("GET", "/core/me", headers=claim))["name"] == "anna@example.org"
        assert (await client.call("GET", "/core/me", headers=claim))[0] == 401
