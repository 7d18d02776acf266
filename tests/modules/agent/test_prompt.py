import json
import re

import jsonschema
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from app.contracts.snapshots import READ_FUNCTIONS, Mention
from app.evaluation.scenario import BUILT_IN, load
from app.modules.agent.prompt import TOOLS, prefix_messages, sandbox_error, user_message

LANGUAGES = ["en", "ru"]


def calls(message):
    return [(call["function"]["name"], json.loads(call["function"]["arguments"])) for call in message["tool_calls"]]


def as_chatml(messages):
    """What vllm_sidecar/chatml_tools.jinja makes of them."""
    tools = (
        f"\n\nYou have access to the following tools:\n<tools>{json.dumps(TOOLS)}</tools>\n\n"
        "To call a tool use exactly this format:\n"
        '<tool_call>[{"name": "func_name1", "arguments": {"argument1": "value1"}}]</tool_call>'
    )
    for message in messages:
        text = message["content"] + (tools if message["role"] == "system" else "")
        if "tool_calls" in message:
            written = [{"name": name, "arguments": arguments} for name, arguments in calls(message)]
            text += f"<tool_call>{json.dumps(written, ensure_ascii=False)}</tool_call>"
        if message["role"] == "tool":
            yield f"<|im_start|>user\n<tool_response>{text}</tool_response><|im_end|>\n"
        else:
            yield f"<|im_start|>{message['role']}\n{text}<|im_end|>\n"


def as_smollm3(messages):
    """What vllm_sidecar/smollm3_tools.jinja makes of them."""
    system, *chat = messages
    tools = "".join(json.dumps(tool["function"]) + "\n" for tool in TOOLS)
    yield (
        f"<|im_start|>system\n## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n{system['content']}"
        f"\n\n### Tools\n\n<tools>\n{tools}</tools>\n\nTo call a function, write:\n<tool_call>\n"
        '{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call><|im_end|>\n'
    )
    for message in chat:
        text = message["content"]
        for name, arguments in calls(message) if "tool_calls" in message else ():
            text += (
                f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments}, ensure_ascii=False)}\n</tool_call>"
            )
        yield {
            "user": f"<|im_start|>user\n{text}<|im_end|>\n",
            "assistant": f"<|im_start|>assistant\n<think>\n\n</think>\n{text}<|im_end|>\n",
            "tool": f"<|im_start|>user\n<tool_response>{text}</tool_response><|im_end|>\n",
        }[message["role"]]


@pytest.mark.parametrize(("name", "render"), [("SmolLM2-1.7B-Instruct", as_chatml), ("SmolLM3-3B", as_smollm3)])
def test_prompt_and_schemas_fit_1500_tokens(name, render):
    tokenizer = Tokenizer.from_file(hf_hub_download(f"HuggingFaceTB/{name}", "tokenizer.json"))

    for small, language in [(True, "en"), (True, "ru"), (False, "en")]:
        assert len(tokenizer.encode("".join(render(prefix_messages(small, language, name))))) <= 1500


def test_a_strong_model_gets_one_prefix_that_names_every_function_and_holds_no_examples():
    (system,) = prefix_messages(False, "en")

    assert prefix_messages(False, "ru") == [system]
    told = system["content"] + json.dumps(TOOLS)
    assert [name for name in (*READ_FUNCTIONS, "artifact_read") if f"{name}(" not in told] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_example_call_fits_its_schema_and_is_answered(language):
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in TOOLS}
    messages = prefix_messages(True, language)

    called = [(at, message) for at, message in enumerate(messages) if "tool_calls" in message]
    assert called
    for at, message in called:
        ((name, arguments),) = calls(message)
        jsonschema.validate(arguments, schemas[name])
        assert messages[at + 1]["tool_call_id"] == message["tool_calls"][0]["id"]


def codes_numbers_and_wordings(text):
    words = re.findall(r"\w+", text.lower())
    return {*re.findall(r"\b(?:[A-Z]{3}|[A-Z]+\d+|\d{2,})\b", text), *zip(words, words[1:], words[2:], strict=False)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_examples_share_no_code_number_or_three_words_with_the_scenarios(language):
    scenarios = [scenario for file in load([BUILT_IN]) for scenario in file.scenarios]
    texts = [text for scenario in scenarios for text in (*scenario.ask, *scenario.before)]
    texts += [scenario.expect.model_dump_json(exclude_defaults=True) for scenario in scenarios]
    in_scenarios = set().union(*map(codes_numbers_and_wordings, texts))

    for message in prefix_messages(True, language)[1:]:
        text = message["content"] or message["tool_calls"][0]["function"]["arguments"]
        assert codes_numbers_and_wordings(text) & in_scenarios == set()


def test_names_are_hinted_after_the_persons_own_words():
    mentions = [Mention(words="Пулкова", codes=["LED"]), Mention(words="Paris", codes=["CDG", "ORY"])]

    assert user_message("До Пулкова или Paris?", mentions) == "До Пулкова или Paris?\n(Пулкова = LED; Paris = CDG, ORY)"
    assert user_message("Hello", []) == "Hello"


def test_only_a_small_model_is_told_which_words_are_flights():
    assert user_message("SU100 or SU100 to LED?", [], small_model=True) == "SU100 or SU100 to LED?\n(flight SU100)"
    assert user_message("SU100 to LED?", []) == "SU100 to LED?"


@pytest.mark.parametrize(
    ("code", "name", "hint"),
    [
        ("map_show_route('LED')", "map_show_route", "call it on its own"),
        ("run_code", "run_code", "must call a function"),
        ("KUF", "KUF", "airport_get('KUF')"),
        ("SU100", "SU100", "flight_get('SU100')"),
        ("flight['to']", "flight", "Assign it first"),
        ("runways_nearest()", "runways_nearest", "the function airports_nearest?"),
        ("weather_now('LED')", "weather_now", "data only on airports"),
    ],
)
def test_an_undefined_name_is_told_with_its_fix(code, name, hint):
    assert hint in sandbox_error(code, f"NameError: name '{name}' is not defined")


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        ("AttributeError: 'dict' object has no attribute 'name'", "result['name']."),
        ("TypeError: list indices must be integers or slices, not str", "result[0]['code']."),
        ("ZeroDivisionError: division by zero", "by zero"),
    ],
)
def test_other_errors_keep_their_own_words(error, ending):
    told = sandbox_error("", error)

    assert told.startswith(error)
    assert told.endswith(ending)
