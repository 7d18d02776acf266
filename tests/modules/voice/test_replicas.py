"""Two voice replicas over real NATS, with keys."""

import asyncio
import contextlib

import pytest

from app.platform.identity.keys import Keys
from tests.modules.voice.harness import AudioSocket, Peer, all_streams_end, clip, requests, silence, start_message
from tests.support.app import App, NatsServer

SPEECH = clip("nearest_ru") + silence(1.2)
LIMITS = {"voice_max_streams_per_user": 1, "socket_silence_s": 3, "rtc_addresses": "127.0.0.1"}


@pytest.fixture(scope="module")
async def database_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
async def replicas(database_url, model_server, asr_server):
    """The second runs voice alone, and gives up on a silent connection quickly."""
    async with NatsServer() as nats:
        shared = {"database_url": database_url, "nats_url": nats.url, "asr_url": asr_server.url, **LIMITS}
        async with (
            App(model_server.url, auth="keys", rtc_timeout_s=600, **shared) as first,
            App(modules="voice", auth="keys", rtc_timeout_s=1, rtc_announced_ip="127.0.0.2", **shared) as second,
        ):
            yield first, second


@pytest.fixture
async def keys(start_runtime):
    return Keys((await start_runtime()).database)


@pytest.fixture
async def sign_in(replicas, keys, asr, model):
    """Gives a new admin's client of each replica."""
    async with contextlib.AsyncExitStack() as stack:

        async def new_user(name):
            key = await keys.add(name, "admin")
            return [await stack.enter_async_context(replica.user(key)) for replica in replicas]

        yield new_user


async def test_calls_reach_the_replica_that_holds_the_connection_and_only_for_its_owner(sign_in, session):
    (here, there), (_, stranger) = await asyncio.gather(sign_in("ann"), sign_in("bob"))
    async with Peer(SPEECH) as peer:
        await peer.offer(here, session, trickle=True)

        assert (await stranger.call("DELETE", peer.path))[0] == 404
        for path, message in [
            (peer.path, {"type": "auth", "token": peer.answer["token"]}),
            ("audio/ws", start_message(session)),
        ]:
            async with stranger.http.ws_connect(path) as ws:
                await ws.send_json(message)
                assert (await ws.receive_json())["code"] == "not_found"
        second_offer = {"sdp": peer.sdp, "type": "offer", "session_id": session}
        assert (await here.call("POST", "/core/offer", body=second_offer))[0] == 429

        await peer.trickle(there)
        await peer.connect()
        await requests(here, session, 1)
        await there.ok("DELETE", peer.path)
        await all_streams_end(here)

    async with AudioSocket(there, session) as audio:
        await audio.send(SPEECH)
        assert (await audio.ws.receive_json())["code"] == "idle"
    await all_streams_end(there)
    assert await requests(here, session, 2) == ["Hello", "Hello"]

    # A caller that never connects is forgotten.
    async with Peer() as peer:
        await peer.offer(there, session)
        assert " 127.0.0.2 " in peer.answer["sdp"]
        await all_streams_end(there)


async def test_revoking_a_key_ends_its_webrtc_connection(keys, sign_in, session):
    (leaver, _), (watcher, _) = await asyncio.gather(sign_in("eve"), sign_in("dan"))
    async with Peer(silence(300)) as peer:
        await peer.offer(leaver, session)
        await peer.connect()
        await keys.revoke("eve")
        await all_streams_end(watcher)
