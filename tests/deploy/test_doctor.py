import shutil

import pytest

from app.maintenance.doctor import examine
from app.settings import Settings
from tests.deploy.speech import TranscriptionServer
from tests.support.app import App, NatsServer, free_port
from tests.support.model_server import Reply
from tests.support.other_servers import Ollama
from tests.support.postgres import query

SHOWS_THE_ROUTE = Reply(tool=("map_show_route", {"code": "DME"}))


@pytest.fixture
def doctor(database_url):
    async def findings(**overrides):
        values = {"database_url": database_url, "llm_url": "off", "asr_url": "off", **overrides}
        return {finding.check: finding async for finding in examine(Settings(_env_file=None, **values))}

    return findings


async def test_a_sound_installation_passes_every_check(doctor, model, transcription_server):
    model.script = lambda _: SHOWS_THE_ROUTE

    findings = await doctor(llm_url=model.url, asr_url=transcription_server.url)

    checks = ["database", "bus", "model", "tokenizer", "tool call", "transcription"]
    verdicts = {check: finding.verdict for check, finding in findings.items()}
    assert verdicts == dict.fromkeys(checks, "ok") | {"weather": "off"}
    assert "vllm" in findings["tokenizer"].detail


async def test_the_command_names_the_setting_for_each_server_that_is_down_and_shows_no_secret():
    nowhere = f"127.0.0.1:{free_port()}"
    app = App(f"http://{nowhere}", asr_url=f"http://{nowhere}", database_url=f"postgres://me:hunter2@{nowhere}/chat")

    done = await app.run("doctor")
    shutil.rmtree(app.dir)

    assert done.returncode == 1
    assert done.stdout.count("FAILED") == 3
    assert all(f"CHAT_AGENT_{name}_URL" in done.stdout for name in ("DATABASE", "LLM", "ASR"))
    assert "hunter2" not in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "reply",
    [Reply("The route is shown."), Reply('<tool_call>{"name": "map_show_route"}'), Reply(tool=("map_show_route", {}))],
    ids=["no call", "leaked markup", "bad arguments"],
)
async def test_a_model_that_makes_no_valid_call_fails_and_the_parser_flag_is_named(doctor, model, reply):
    model.script = lambda _: reply

    finding = (await doctor(llm_url=model.url))["tool call"]

    assert finding.verdict == "FAILED"
    assert "--tool-call-parser" in finding.detail


async def test_a_context_shorter_than_the_budget_is_a_warning(doctor, model, monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_LLM_MAX_INPUT_TOKENS", "20000")

    finding = (await doctor(llm_url=model.url))["tokenizer"]

    assert finding.verdict == "warning"
    assert "--max-model-len" in finding.detail


async def test_on_ollama_the_advice_is_for_ollama_and_the_choices_are_named(doctor):
    async with Ollama("llama3.1:8b", "qwen3:8b") as ollama:
        findings = await doctor(llm_url=ollama.url)

    model, tokenizer, call = (findings[check] for check in ("model", "tokenizer", "tool call"))
    assert (model.verdict, tokenizer.verdict, call.verdict) == ("warning", "warning", "FAILED")
    assert "qwen3:8b" in model.detail
    assert "OLLAMA_CONTEXT_LENGTH" in tokenizer.detail
    assert "ollama show" in call.detail
    assert "vLLM" not in model.detail + tokenizer.detail + call.detail


async def test_a_transcription_of_other_words_fails(doctor):
    async with TranscriptionServer("Thanks for watching") as server:
        finding = (await doctor(asr_url=server.url))["transcription"]

    assert finding.verdict == "FAILED"
    assert "Thanks for watching" in finding.detail


async def test_on_nats_the_modules_that_do_not_answer_are_named(doctor):
    async with NatsServer() as nats:
        finding = (await doctor(nats_url=nats.url))["bus"]

    assert finding.verdict == "warning"
    assert "--modules domain,llm,agent`" in finding.detail


async def test_a_new_database_is_not_migrated_and_a_newer_one_fails(doctor, postgres, database_url):
    new = postgres.new_database(migrated=False)
    query(database_url, "UPDATE alembic_version SET version_num = '9999'")

    assert (await doctor(database_url=new))["database"].verdict == "ok"
    assert query(new, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []
    assert "newer chat-agent" in (await doctor())["database"].detail
