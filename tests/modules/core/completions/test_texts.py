import json

import pytest

from app.client.markdown import Markdown
from app.contracts.results import Result
from app.modules.core.completions.chores import answer_chore
from app.modules.core.completions.content import _inert
from app.modules.core.completions.shapes import CompletionBody

CHAT = "<chat_history>\nUSER: Маршрут до Казани\nASSISTANT: Готово.\n</chat_history>"


def chore(text, model="chat-agent", **fields):
    return answer_chore(CompletionBody(model=model, messages=[{"role": "user", "content": text}], **fields))


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ('{ "title": "here" }', {"title": "Маршрут до Казани"}),
        ('{ "tags": ["a"] }', {"tags": []}),
        ('{ "follow_ups": ["a"] }', {"follow_ups": []}),
        ('{\n  "queries": ["a"]\n}', {"queries": []}),
    ],
)
def test_a_chore_about_a_quoted_chat_gets_the_json_that_it_asks_for(wanted, expected):
    assert json.loads(chore(f"### Task:\nDo it.\nJSON format: {wanted}\n{CHAT}")) == expected


def test_a_plain_request_for_a_title_gets_the_first_question():
    prompt = "Provide a concise, 5-word-or-less title for the conversation.\n\nConversation:\nUser: To SVO\nAI: Done."
    assert chore(prompt) == chore("Name this\nUser: To SVO", model="chat-agent-titles") == "To SVO"
    assert json.loads(chore(prompt, response_format={"type": "json_object"})) == {"title": "To SVO"}


@pytest.mark.parametrize(
    "text", ["Save a plan with a short title", "In this chat, what title did my plan get?", "### Task:\nRoute to SVO"]
)
def test_a_persons_question_is_no_chore(text):
    assert chore(text) is None


@pytest.mark.parametrize(
    "active", ["![a](https://x.example/a)", "<img src=x>", "<!-- ", "[a](javascript:b)", "[a]: javascript:b"]
)
def test_what_a_client_would_load_or_run_is_disarmed_and_reads_the_same(active):
    assert _inert(active) != active == _inert(active).replace("\u200b", "")


def test_plain_markdown_is_kept_and_open_code_is_closed():
    plain = "| a<br>b | 1 < 2! |\n[docs](https://example.org)\n```\nx\n```"
    assert _inert(plain) == plain
    assert _inert("````python\nx\n```") == "````python\nx\n```\n````"


def test_a_result_is_in_the_readers_language_and_units_and_its_cells_stay_text():
    measures = ("text", "distance", "length", "minutes", "time", "bearing")
    result = Result(
        kind="table",
        title={"en": "Route", "ru": "Маршрут"},
        facts=[{"label": "V", "value": 185.2, "measure": "speed"}, {"label": "?", "value": None}],
        columns=[{"label": measure, "measure": measure} for measure in measures],
        rows=[{"cells": ["a|b\n![c](d)", 18.52, 3048, -65, "2026-12-27T09:05:00+03:00", 7.4], "level": "warning"}] * 31,
        notes=[{"text": "Closed", "level": "problem"}],
    )
    lines = Markdown("ru", "nm").result(result).splitlines()
    assert lines[:4] == ["**Маршрут**", "", "- V: 100 уз", "- ?: неизвестно"]
    assert (
        lines[7] == r"| ⚠ a\|b !\[c\](d) | 10,0 м. миль | 10000 фт | -1 ч 05 мин | 2026-12-27 09:05 UTC+03:00 | 007° |"
    )
    assert lines[-3:] == ["Не показано строк: 1.", "", "⛔ Closed"]
