"""/audio/ws on a real server, with real speech detection and a scripted transcriber. Audio is sent all at once."""

import asyncio

import pytest
from aiohttp import WSMsgType, web

from tests.modules.voice.harness import (
    AudioSocket,
    all_streams_end,
    clip,
    duration,
    metric,
    requests,
    results,
    silence,
    start_message,
    white_noise,
)
from tests.support.client import eventually, uid

YES, LONG = clip("yes_ru"), clip("route_svo_ru")
PAUSE = silence(1)


def by_length(upload):
    return "long" if upload.seconds > 2 else "short"


@pytest.mark.parametrize("rate", [8000, 44100, 48000])
async def test_a_phrase_becomes_the_request_that_typing_would(user, session, events, asr, rate):
    asr.script = lambda _: " Покажи маршрут до эс вэ о для тест сто двадцать три\n"
    speech = clip("route_svo_ru", rate)
    async with AudioSocket(user, session, sample_rate=rate) as audio:
        await audio.send(speech, silence(1, rate))
        assert await requests(user, session, 1) == ["Покажи маршрут до SVO для TEST123"]

    assert await results(events, 1) == [("final", "Покажи маршрут до SVO для TEST123")]
    final = events.of("transcript")[-1]
    assert (final["version"], final["session_id"], final["stream_id"]) == (1, session, audio.stream_id)
    upload = asr.finals[-1]
    assert duration(speech, rate) <= upload.seconds <= duration(speech, rate) + 0.5
    assert (upload.key, upload.fields["model"]) == ("Bearer speech-key", "scripted-whisper")


async def test_doubtful_words_are_scored_only_by_a_server_that_gives_log_probabilities(user, session, asr, model):
    words = {"Маршрут": -0.01, " до": -0.01, " эфарей": -4}

    def whisper_worker(upload):
        if not upload.candidates:
            tokens = [{"token": token, "logprob": logprob} for token, logprob in words.items()]
            return web.json_response({"text": "".join(words), "logprobs": tokens})
        scored = [[{"token": text, "logprob": -0.1 if "F-R-A" in text else -27}] for text in upload.candidates]
        return web.json_response({"text": "", "candidates": [{"logprobs": tokens} for tokens in scored]})

    async with AudioSocket(user, session) as audio:
        asr.script = lambda _: web.json_response({"text": "".join(words), "logprobs": "of another kind"})
        await audio.send(LONG, then="end")
        await requests(user, session, 1)
        assert len(asr.finals) == 1
        asr.script = whisper_worker
        await audio.send(LONG, then="end")
        assert await requests(user, session, 2) == ["Маршрут до эфарей", "Маршрут до FRA"]
    # The worker finds the encoder's output by the audio.
    assert asr.finals[-1].pcm == asr.finals[-2].pcm


async def test_words_appear_while_the_person_speaks(user, session, events, asr):
    asr.script = lambda upload: "Покажи" if upload.partial else "Покажи маршрут"
    async with AudioSocket(user, session, pause_ms=10_000) as audio:
        await audio.send(LONG[: len(LONG) // 4 * 2])
        await eventually(lambda: events.of("transcript"))
        assert await user.history(session) == []
        await audio.send(LONG[len(LONG) // 4 * 2 :], then="end")
        await results(events, 1)

    first, *_, last = seen = events.of("transcript")
    assert (first["result_type"], first["text"], last["result_type"]) == ("partial", "Покажи", "final")
    assert [t["revision"] for t in seen] == list(range(1, len(seen) + 1))
    assert len({t["phrase_id"] for t in seen}) == 1


async def test_the_decode_starts_in_the_pause_and_is_the_only_one(user, session, events, asr):
    async with AudioSocket(user, session, pause_ms=10_000) as audio:
        await audio.send(YES, silence(0.6))
        await eventually(lambda: asr.finals)
        assert await user.history(session) == []
        await audio.send(then="end")
        assert await requests(user, session, 1) == ["Hello"]
    assert len(asr.finals) == 1


async def test_an_early_decode_is_dropped_when_speech_resumes(user, session, events, asr):
    async def script(upload):
        return "long" if upload.seconds > 3 or upload.partial else await asyncio.Future()

    asr.script = script
    async with AudioSocket(user, session, pause_ms=10_000) as audio:
        await audio.send(YES, silence(0.6))
        (early,) = await eventually(lambda: asr.finals)
        await audio.send(LONG, then="end")
        assert await requests(user, session, 1) == ["long"]
    await eventually(lambda: early in asr.abandoned)


async def test_a_late_transcript_keeps_its_place_and_a_stale_partial_is_dropped(user, session, events, asr):
    second_answered = asyncio.Event()

    async def script(upload):
        if by_length(upload) == "short" and not upload.partial:
            second_answered.set()
        else:
            await second_answered.wait()
            await asyncio.sleep(0.1)
        return "stale" if upload.partial else by_length(upload)

    asr.script = script
    async with AudioSocket(user, session, pause_ms=5000) as audio:
        await audio.send(LONG[:120_000])
        await eventually(lambda: asr.uploads)
        await audio.send(LONG[120_000:], then="end")
        await audio.send(PAUSE, YES, then="end")
        assert await requests(user, session, 2) == ["long", "short"]
    assert await results(events, 2) == [("final", "long"), ("final", "short")]
    assert "stale" not in [t["text"] for t in events.of("transcript")]


async def test_the_same_words_twice_are_two_requests_and_end_twice_adds_none(user, session, events):
    async with AudioSocket(user, session) as audio:
        await audio.send(YES, PAUSE, YES, then="end")
        await audio.send(then="end")
        assert await results(events, 3) == [("final", "Hello"), ("final", "Hello"), ("rejected", "")]
    assert await requests(user, session, 2) == ["Hello", "Hello"]


async def test_silence_and_noise_never_reach_whisper(user, session, events, asr):
    async with AudioSocket(user, session) as audio:
        await audio.send(silence(2), white_noise(3), then="end")
        assert await results(events, 1) == [("rejected", "")]
    assert (asr.uploads, await user.history(session)) == ([], [])


async def test_subtitle_credits_make_no_request(user, session, events, asr):
    asr.script = lambda _: "Субтитры создавал DimaTorzok"
    async with AudioSocket(user, session) as audio:
        await audio.send(LONG, PAUSE)
        assert await results(events, 1) == [("rejected", "")]
    assert (len(events.of("transcript")), await user.history(session)) == (1, [])


async def test_a_phrase_ends_when_packets_stop(user, session, events):
    async with AudioSocket(user, session) as audio:
        await audio.send(LONG[:200_000])
        assert await requests(user, session, 1) == ["Hello"]


async def test_a_fast_sender_loses_nothing_and_a_long_phrase_is_split(user, session, events, asr):
    speech, lost = LONG * 11, await metric(user, 'packets_total{fate="lost"}')
    async with AudioSocket(user, session) as audio:
        await audio.send(speech, then="end")
        await requests(user, session, 2)
    longest = max(upload.seconds for upload in asr.finals)
    assert 25 <= longest <= 30 < duration(speech)
    assert await metric(user, 'packets_total{fate="lost"}') == lost


async def test_abort_drops_the_phrase_and_the_stream_goes_on(user, session, events, asr):
    asr.script = by_length
    async with AudioSocket(user, session) as audio:
        await audio.send(LONG, then="abort")
        await audio.send(PAUSE, YES, then="end")
        assert await results(events, 2) == [("rejected", ""), ("final", "short")]
    assert await requests(user, session, 1) == ["short"]


async def test_a_closed_tab_keeps_its_finished_phrase_and_frees_the_stream(user, session, events, asr):
    asr.script = by_length
    async with AudioSocket(user, session) as audio:
        await audio.send(YES, PAUSE, LONG)
    await all_streams_end(user)
    assert await requests(user, session, 1) == ["short"]


async def test_two_tabs_in_one_chat_do_not_hear_each_other(user, session, events, asr):
    asr.script = by_length
    async with AudioSocket(user, session) as one, AudioSocket(user, session) as other:
        await asyncio.gather(one.send(LONG, PAUSE), other.send(YES, PAUSE))
        assert sorted(await requests(user, session, 2)) == ["long", "short"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 400, "text": '{"error": {"message": "No such model"}}'}, "HTTP 400: No such model"),
        ({"status": 401}, "ASR_API_KEY"),
        ({"status": 502, "text": "<html>Bad gateway</html>", "headers": {"Retry-After-Ms": "1"}}, "HTTP 502"),
        ({"text": "<html>Sign in</html>"}, "ASR_URL"),
        ({"text": '{"text": 5}', "content_type": "application/json"}, "ASR_URL"),
    ],
)
async def test_a_failing_server_is_reported_and_the_next_phrase_works(user, session, events, asr, answer, cause):
    asr.script = lambda _: web.Response(**answer)
    async with AudioSocket(user, session) as audio:
        await audio.send(YES, PAUSE)
        error = await audio.ws.receive_json()
        assert (error["type"], error["code"]) == ("error", "asr_unavailable")
        assert cause in error["message"]
        assert await results(events, 1) == [("error", error["message"])]

        asr.reset()
        await audio.send(YES, PAUSE)
        assert await requests(user, session, 1) == ["Hello"]


START = start_message(uid())


@pytest.mark.parametrize(
    ("messages", "code", "names"),
    [
        ([b"\0\0"], "not_started", "start"),
        ([{"type": "end"}], "not_started", "start"),
        (["hello"], "bad_message", "JSON"),
        ([{"type": "sing"}], "bad_message", "sing"),
        ([START | {"session_id": "mine"}], "bad_message", "session_id"),
        ([START | {"format": "opus"}], "bad_format", "pcm16le"),
        ([START | {"channels": 2}], "bad_format", "channels"),
        ([START | {"sample_rate": 0}], "bad_format", "8000"),
        ([START | {"sample_rate": 10**12}], "bad_format", "sample_rate"),
        ([START, bytes(8194)], "frame_too_large", "8,192"),
        ([START, b"", bytes(641)], "bad_frame", "16-bit"),
    ],
)
async def test_bad_input_is_named_and_frees_the_stream(user, messages, code, names):
    async with user.http.ws_connect("audio/ws") as ws:
        for message in messages:
            await {bytes: ws.send_bytes, str: ws.send_str, dict: ws.send_json}[type(message)](message)
        error = [message.json() async for message in ws if message.type == WSMsgType.TEXT][-1]
    assert (error["type"], error["code"]) == ("error", code)
    assert names in error["message"]
    await all_streams_end(user)
