"""A model server that is busy, broken or not one at all."""

import asyncio
import time
from email.utils import formatdate

import pytest
from aiohttp import web

from app.contracts.errors import Refusal
from app.modules.llm import metrics, sources
from tests.modules.llm.harness import CAPTURES, RawServer, event, gateway, sse
from tests.support.app import free_port
from tests.support.client import eventually

COMPLETIONS = "/v1/chat/completions"
PAGE = "<html><body><h1>Bad Gateway</h1></body></html>"


def captured(name, status):
    return web.Response(body=(CAPTURES / name).read_bytes(), status=status, content_type="application/json")


async def silence(_request):
    await asyncio.Event().wait()


async def stall_in_mid_answer(request):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(event({"content": "Half"}))
    await silence(request)


async def hang_up(request):
    request.transport.close()
    return web.Response()


async def test_a_busy_server_is_asked_again(raw, raw_agent):
    raw.replies = [web.Response(status=429), web.Response(status=503), hang_up, sse("At last.")]
    assert (await raw_agent.step()).text == "At last."


async def test_retries_are_bounded(raw, raw_agent):
    raw.replies = [web.Response(status=502, text=PAGE) for _ in range(9)]
    with pytest.raises(Refusal, match=r"HTTP 502 \(a web page") as failure:
        await raw_agent.step()
    assert (failure.value.code.name, len(raw.asked(COMPLETIONS))) == ("model_unavailable", 4)


async def test_retry_after_is_honoured(raw, raw_agent):
    times = []

    async def busy_once(_):
        times.append(time.monotonic())
        return web.Response(status=429 if len(times) == 1 else 500, headers={"Retry-After": "1"})

    raw.replies = [busy_once, busy_once]
    with pytest.raises(Refusal, match="HTTP 500"):
        await raw_agent.step()
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize("as_date", [False, True])
async def test_a_distant_retry_after_is_not_waited_for(raw, raw_agent, as_date):
    later = formatdate(time.time() + 3600, usegmt=True) if as_date else "3600"
    raw.replies = [web.Response(status=429, headers={"Retry-After": later})]
    with pytest.raises(Refusal, match="HTTP 429"):
        await raw_agent.step()


async def test_a_refused_connection_is_retried_until_the_server_is_up(monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_LLM_RETRIES", "20")
    port, server, retries = free_port(), RawServer(), metrics.RETRIES._value.get()
    server.replies = [sse("Up.")]
    async with gateway(f"http://127.0.0.1:{port}") as agent:
        step = asyncio.create_task(agent.step())
        await eventually(lambda: metrics.RETRIES._value.get() > retries)
        await server.start(port)
        assert (await step).text == "Up."
    await server.stop()


async def test_a_server_that_is_down_is_reported_without_its_password():
    async with gateway(f"http://me:hunter2@127.0.0.1:{free_port()}") as agent:
        with pytest.raises(Refusal, match=r"Cannot reach.*CHAT_AGENT_LLM_URL") as failure:
            await agent.step()
        status = await agent.status()
    assert (status.state, status.detail) == ("down", str(failure.value))
    assert "hunter2" not in status.model_dump_json()
    assert status.problem.message_ru.startswith("Нет связи")


@pytest.mark.parametrize(
    ("reply", "code", "cause"),
    [
        (lambda: captured("error_context_overflow.http400.json", 400), "input_too_long", "36022 tokens"),
        (lambda: captured("error_replayed_bad_arguments.json", 500), "model_failed", "Failed to parse tool call"),
        (lambda: web.Response(text=PAGE, content_type="text/html"), "model_unavailable", "a web page.*LLM_URL"),
        (lambda: web.json_response({"error": "No such model"}, status=404), "model_unavailable", "No such.*LLM_MODEL"),
        (lambda: web.Response(status=307, headers={"Location": "/login"}), "model_unavailable", "HTTP 307"),
        (lambda: web.Response(status=500, body=b"\xff\x00" * 100_000), "model_failed", "HTTP 500"),
        (lambda: event({"content": "Half"}), "model_failed", "ended before the answer"),
        (lambda: sse("Half", finish=None), "model_failed", "ended before the answer"),
        (lambda: b'error: {"message": "slot lost"}\n\n', "model_failed", "slot lost"),
    ],
)
async def test_a_failure_names_its_cause_and_the_next_step_works(raw, raw_agent, reply, code, cause):
    raw.replies = [reply(), sse("Fine.")]
    with pytest.raises(Refusal, match=cause) as failure:
        await raw_agent.step()
    assert failure.value.code.name == code
    assert len(str(failure.value)) < 500
    assert (await raw_agent.step()).text == "Fine."


@pytest.mark.parametrize("reply", [silence, stall_in_mid_answer])
async def test_a_stall_is_a_failure(raw, monkeypatch, reply):
    monkeypatch.setenv("CHAT_AGENT_LLM_STALL_S", "0.3")
    raw.replies = [reply]
    async with gateway(raw.url) as agent:
        with pytest.raises(Refusal, match=r"stalled: it sent nothing for 0\.3 s.*CHAT_AGENT_LLM_STALL_S"):
            await agent.step()


async def test_the_key_is_sent_and_never_repeated(raw):
    raw.replies = [web.json_response({"error": "Wrong key sk-secret"}, status=401)]
    async with gateway(raw.url + "/v1/", llm_api_key="sk-secret") as agent:
        with pytest.raises(Refusal, match="CHAT_AGENT_LLM_API_KEY") as failure:
            await agent.step()
    assert "sk-secret" not in str(failure.value)
    assert {request.headers["Authorization"] for request in raw.seen} == {"Bearer sk-secret"}


async def test_a_named_model_needs_no_listing(raw):
    del raw.routes["/v1/models"]
    raw.replies = [sse("Hi.")]
    async with gateway(raw.url, llm_model="mine") as agent:
        await agent.step()
    assert (await raw.asked(COMPLETIONS)[0].json())["model"] == "mine"


@pytest.mark.parametrize("listing", [{"data": []}, {"data": 5}, [], {"data": [1]}])
async def test_a_server_with_no_model_is_down(raw, raw_agent, listing):
    async def models(_):
        return web.json_response(listing)

    raw.routes["/v1/models"] = models
    assert "lists no model" in (await raw_agent.status()).detail


async def test_a_turn_takes_a_recent_status_and_the_page_gets_a_new_one(raw, raw_agent, monkeypatch):
    monkeypatch.setattr(sources, "_STATUS_FRESH_S", 0)
    assert (await raw_agent.status()).state == "ready"
    raw.routes["/v1/models"] = web.json_response({"data": []})
    assert (await raw_agent.status("a turn")).state == "ready"
    assert (await raw_agent.status()).state == "down"


async def test_status_answers_when_the_server_does_not(raw, raw_agent):
    raw.routes["/v1/models"] = silence
    assert "did not answer" in (await raw_agent.status()).detail
