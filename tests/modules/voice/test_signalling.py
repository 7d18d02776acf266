"""WebRTC on a real server, called by aiortc over loopback."""

import asyncio
import re

import pytest
from aiohttp import WSMsgType

from tests.modules.voice.harness import Peer, all_streams_end, clip, duration, requests, results, silence
from tests.support.client import eventually, uid

SPEECH = clip("nearest_ru")


async def last_word(user, path, *messages):
    async with user.http.ws_connect(path) as ws:
        for message in messages:
            await (ws.send_bytes if isinstance(message, bytes) else ws.send_json)(message)
        return [message.json() async for message in ws if message.type == WSMsgType.TEXT][-1]


async def test_no_ice_server_is_used_unless_set(user):
    assert (await user.ok("GET", "/core/rtc-capabilities"))["ice_servers"] == []


@pytest.mark.parametrize("trickle", [False, True])
async def test_speech_over_webrtc_becomes_a_request(user, session, events, asr, trickle):
    async with Peer(silence(0.5) + SPEECH + silence(1.2)) as peer:
        await peer.offer(user, session, trickle=trickle)
        if trickle:
            await peer.trickle(user)
        await peer.connect()
        assert await requests(user, session, 1) == ["Hello"]
        await user.ok("DELETE", peer.path)

    assert asr.finals[-1].seconds >= duration(SPEECH)
    assert events.of("transcript")[-1]["stream_id"] == peer.answer["connection_id"]
    ((address, port),) = re.findall(r"a=candidate:\S+ 1 udp \d+ (\S+) (\d+)", peer.answer["sdp"])
    assert address == "127.0.0.1"
    assert 41000 <= int(port) <= 41199
    await all_streams_end(user)


@pytest.mark.parametrize(("query", "result"), [({}, ("final", "Hello")), ({"abort": "true"}, ("rejected", ""))])
async def test_hanging_up_finishes_the_phrase_unless_told_to_abort(user, session, events, query, result):
    async with Peer(SPEECH * 10) as peer:
        await peer.offer(user, session, pause_ms=10_000)
        await peer.connect()
        await eventually(lambda: events.of("transcript"))
        await user.ok("DELETE", peer.path, params=query)
        assert await results(events, 1) == [result]
        await all_streams_end(user)
        assert (await user.call("DELETE", peer.path))[0] == 404


async def test_a_caller_that_closes_in_mid_phrase_sends_nothing(user, session, events):
    async with Peer(SPEECH * 10) as peer:
        await peer.offer(user, session, hold=True)
        await peer.connect()
        await eventually(lambda: events.of("transcript"))
    assert await results(events, 1) == [("rejected", "")]
    await all_streams_end(user)
    assert await user.history(session) == []


async def test_an_abort_that_follows_the_close_still_drops_a_phrase_being_transcribed(user, session, events, asr):
    asr.script = lambda upload: "Hello" if upload.partial else asyncio.Future()
    async with Peer(SPEECH + silence(1.5)) as peer:
        await peer.offer(user, session)
        await peer.connect()
        await peer.track.played.wait()
        await eventually(lambda: asr.finals)
    await user.ok("DELETE", peer.path, params={"abort": "true"})
    assert await results(events, 1) == [("rejected", "")]
    await all_streams_end(user)


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: "hello",
        lambda sdp: sdp.replace("m=audio", "m=video"),
        lambda sdp: sdp + sdp[sdp.index("m=audio") :],
        lambda sdp: re.sub("m=audio .*", "m=audio x", sdp),
        lambda sdp: re.sub("a=ice-pwd.*\n", "", sdp),
        lambda sdp: re.sub("a=fingerprint.*\n", "", sdp),
        lambda sdp: re.sub(r"(a=rtpmap:\d+) \w+", r"\1 unheard", sdp),
        lambda sdp: sdp.replace("a=sendrecv", "a=recvonly"),
    ],
    ids=["text", "video", "two tracks", "media line", "password", "fingerprint", "codecs", "no audio"],
)
async def test_a_bad_offer_is_refused_and_holds_nothing(user, session, damage):
    async with Peer() as peer:
        offer = {"sdp": damage(peer.sdp), "type": "offer", "session_id": session}
        status, body = await user.call("POST", "/core/offer", body=offer)
    assert (status, body["errors"][0]["code"]) == (400, "bad_sdp")
    await all_streams_end(user)


async def test_faults_on_the_ice_socket_are_named_and_spare_the_connection(user, session, events):
    async with Peer(SPEECH) as peer:
        await peer.offer(user, session, trickle=True)
        auth = {"type": "auth", "token": peer.answer["token"]}
        for messages, code in [
            ([auth | {"token": "wröng"}], "bad_token"),
            ([{"type": "end"}], "bad_token"),
            ([auth, {"type": "candidate", "candidate": "candidate:nonsense"}], "bad_candidate"),
            ([auth, {"type": "candidate", "candidate": "1 1 udp 1 127.0.0.1 99999 typ host"}], "bad_candidate"),
            ([auth, bytes(640)], "bad_message"),
        ]:
            assert (await last_word(user, peer.path, *messages))["code"] == code
        assert (await last_word(user, f"core/ice/{uid()}", auth))["code"] == "not_found"

        await peer.trickle(user)
        await peer.connect()
        # The caller falls silent in mid-phrase, with no goodbye.
        assert await requests(user, session, 1) == ["Hello"]
        await user.ok("DELETE", peer.path)
