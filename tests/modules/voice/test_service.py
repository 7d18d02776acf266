"""The module in this process: its status, and what it puts on the bus."""

import asyncio
from importlib import metadata

import pytest
from pydantic import ValidationError

from app.contracts.base import Traced
from app.contracts.errors import RATE_LIMITED, UNAVAILABLE, Refusal
from app.contracts.events import SUBMIT_UTTERANCE, Transcript
from app.contracts.llm import GET_ASR_STATUS
from app.contracts.snapshots import ChatRef
from app.contracts.voice import HEAR_SAMPLE
from app.modules.voice import envelope
from app.modules.voice.service import Voice
from app.modules.voice.settings import VoiceSettings
from tests.modules.voice.harness import RATE, clip, duration, silence
from tests.support.app import free_port
from tests.support.client import eventually

SPEECH = clip("nearest_ru")


async def status(runtime):
    return await runtime.bus.call(GET_ASR_STATUS, Traced())


class Core:
    """Stands in for the front door. It refuses with each of `refusals` first, and then with a rate limit."""

    def __init__(self, *refusals):
        self.refusals, self.utterances, self.transcripts = list(refusals), [], []

    async def listen(self, runtime, session):
        async def submit(utterance):
            self.utterances.append(utterance)
            raise Refusal(self.refusals.pop() if self.refusals else RATE_LIMITED, "Slow down.")

        await runtime.bus.serve(SUBMIT_UTTERANCE, submit)
        await runtime.bus.subscribe_bytes(
            f"webrtc.komaroff.asr.text.{session}",
            lambda _, data: self.transcripts.append(Transcript.model_validate_json(data)),
        )
        return await runtime.get(Voice).open_stream(ChatRef(user_id="pilot", session_id=session), "websocket", None)

    def results(self):
        return [(t.result_type, t.text) for t in self.transcripts if t.result_type != "partial"]


async def test_a_server_that_answers_is_ready_and_hears_the_sample(start_runtime, asr):
    runtime = await start_runtime("voice", asr_url=asr.url + "/v1/")
    assert ((ready := await status(runtime)).state, ready.name) == ("ready", "scripted-whisper")
    assert (await runtime.bus.call(HEAR_SAMPLE, Traced())).heard == "Hello"


async def test_a_server_that_is_down_says_so(start_runtime):
    down = await status(await start_runtime("voice", asr_url=f"http://127.0.0.1:{free_port()}"))
    assert down.state == "down"
    assert "CHAT_AGENT_ASR_URL" in down.detail


async def test_off_refuses_a_stream(start_runtime, session):
    runtime = await start_runtime("voice")
    assert (await status(runtime)).state == "off"
    with pytest.raises(Refusal, match="Voice is off"):
        await Core().listen(runtime, session)


@pytest.mark.parametrize(("url", "remedy"), [(None, "chat-agent[embedded]"), ("http://127.0.0.1:1", "--no-deps")])
async def test_a_missing_package_is_named(start_runtime, monkeypatch, url, remedy):
    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr("app.modules.voice.service.metadata.distribution", missing)
    monkeypatch.setattr("app.modules.voice.servers.find_spec", lambda _: None)
    down = await status(await start_runtime("voice", asr_url=url))
    assert down.state == "down"
    assert remedy in down.detail


async def test_an_embedded_worker_that_cannot_load_passes_on_its_reason(start_runtime, monkeypatch, tmp_path):
    monkeypatch.setenv("CHAT_AGENT_ASR_MODEL", str(tmp_path / "absent"))
    runtime = await start_runtime("voice", asr_url=None, cache_dir=tmp_path)
    with pytest.raises(Refusal, match="neither a folder nor a hub name"):
        await runtime.bus.call(HEAR_SAMPLE, Traced(), timeout=120)
    assert (await status(runtime)).state == "down"


async def test_a_submission_is_repeated_under_one_id_and_a_refusal_is_shown(start_runtime, asr, session):
    core = Core(UNAVAILABLE)
    stream = await core.listen(await start_runtime("voice", asr_url=asr.url), session)
    await stream.send_pcm(SPEECH + silence(1), RATE)
    await eventually(lambda: len(core.results()) == 2)
    assert core.results() == [("final", "Hello"), ("error", "Slow down.")]
    assert len(core.utterances) == 2
    assert len({utterance.request_id for utterance in core.utterances}) == 1


async def test_a_bus_that_loses_repeats_and_reorders_packets_leaves_one_phrase_of_the_right_length(
    start_runtime, asr, session, monkeypatch
):
    runtime, core, sent = await start_runtime("voice", asr_url=asr.url), Core(), []
    stream = await core.listen(runtime, session)
    publish = runtime.bus.publish_bytes

    async def unreliable(subject, data):
        assert subject == f"webrtc.komaroff.asr.stream.{session}"
        sent.append(data)
        header = envelope.decode(data).header
        if header.type == "frame" and header.seq % 10 != 5:
            for packet in (data, data, sent[header.seq // 2]):
                await publish(subject, packet)

    monkeypatch.setattr(runtime.bus, "publish_bytes", unreliable)
    await stream.send_pcm(SPEECH, RATE)
    await stream.stop("end")
    stream.close()
    await eventually(core.results)
    await asyncio.wait_for(stream.phrases.settled(), 30)
    assert len(core.utterances) == 1
    assert asr.finals[-1].seconds == pytest.approx(duration(SPEECH), abs=0.06)


@pytest.mark.parametrize(
    ("name", "value"), [("RTC_PORTS", "9-1"), ("RTC_PORTS", "40000"), ("ICE_SERVERS", '[{"urls": "http://stun"}]')]
)
def test_a_wrong_setting_is_refused_at_start(monkeypatch, name, value):
    monkeypatch.setenv(f"CHAT_AGENT_{name}", value)
    with pytest.raises(ValidationError, match=name.lower()):
        VoiceSettings(_env_file=None)
