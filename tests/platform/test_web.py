import asyncio
import socket

import psutil
import pytest

from app.modules.core.events.hub import Hub
from app.platform.bus import open_bus
from app.platform.web.application import _security_headers
from app.settings import Settings
from tests.support.client import eventually, uid
from tests.support.model_server import Reply


@pytest.mark.parametrize(
    ("body", "english", "russian"),
    [
        ({"lat": 91, "lon": 0, "revision": 0}, "lat: must be at most 90.", "Поле lat: не больше 90."),
        ({"lat": "north", "lon": 0, "revision": 0}, "lat: must be a number.", "Поле lat: нужно число."),
        ({"lat": 1, "lon": 0}, "revision: a value is required.", "Поле revision: нужно указать значение."),
    ],
)
async def test_a_bad_field_is_explained_in_both_languages(user, body, english, russian):
    _, refusal = await user.call("PUT", "/core/domain/position", uid(), body)
    [problem] = refusal["errors"]
    assert (problem["message"], problem["message_ru"]) == (english, russian)
    assert problem["details"].startswith(("Input should", "Field required"))


def test_only_a_configured_tile_server_learns_the_site():
    def policy(**settings):
        return _security_headers(Settings(_env_file=None, **settings))["Referrer-Policy"]

    assert policy() == "same-origin"
    assert policy(map_style_url="https://tiles.example.org/style.json") == "strict-origin-when-cross-origin"


async def test_a_client_that_hangs_up_in_mid_body_is_no_error_in_the_log(app, user):
    before = len(app.log)
    reader, writer = await asyncio.open_connection("127.0.0.1", app.port)
    writer.write(b"PUT /core/preferences HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n")
    writer.write(b"Content-Length: 50\r\nExpect: 100-continue\r\n\r\n")
    assert b"100 Continue" in await reader.readline()
    writer.close()
    await writer.wait_closed()
    await user.say("/cards", uid())
    assert "request failed" not in app.log[before:]


async def test_a_dropped_reader_loses_its_tcp_connection(app, user, model):
    model.script = lambda _: Reply("слово " * 15_000)
    async with user.http.ws_connect("ws") as deaf:
        deaf.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        port, server = deaf.get_extra_info("sockname")[1], psutil.Process(app.process.pid)
        await deaf.send_bytes(b"".join(b"SUB nats.events.user123 %d\r\n" % sid for sid in range(4)))

        async def gone():
            await user.say("hi", uid())
            return not any(link.raddr and link.raddr.port == port for link in server.net_connections("tcp"))

        await eventually(gone)


async def test_a_replica_hears_only_users_who_have_a_socket_on_it(monkeypatch):
    heard, delivered = [], []
    async with open_bus() as bus:
        hub = Hub(bus)
        deliver = hub.on_event
        monkeypatch.setattr(hub, "on_event", lambda subject, event: (heard.append(event), deliver(subject, event)))
        async with hub.listening("nats.events.anna", None, delivered.append):
            async with hub.listening("nats.events.anna", None, lambda _: None):
                await bus.publish_bytes("nats.events.boris", b"his")
            await bus.publish_bytes("nats.events.anna", b"hers")
        await bus.publish_bytes("nats.events.anna", b"late")
        await asyncio.sleep(0)
    assert heard == delivered == [b"hers"]
