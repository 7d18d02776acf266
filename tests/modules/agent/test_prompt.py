import json
import re
from pathlib import Path

import jinja2
import jsonschema
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import vllm_sidecar
from app.contracts.features import GET_BRIEFING, BriefingQuery
from app.contracts.snapshots import READ_FUNCTIONS, TAKE_SNAPSHOT, ChatRef
from app.evaluation.scenario import BUILT_IN, load
from app.modules.agent.sandbox.errors import explain_undefined, with_hint, with_quotes
from app.modules.agent.turn.prompt import Audience, Prefixes, user_message
from app.modules.domain.host import Domain

LANGUAGES = ["en", "ru"]


class Prompts:
    def __init__(self, runtime):
        self.bus, self.manifest = runtime.bus, runtime.get(Domain).registry.manifest

    async def briefing(self, text="", small=False):
        snapshot = await self.bus.call(TAKE_SNAPSHOT, ChatRef(user_id="anna"))
        return await self.bus.call(GET_BRIEFING, BriefingQuery(snapshot=snapshot, text=text, small_model=small))

    async def prefix(self, audience, also=()):
        briefing = await self.briefing(small=audience.small)
        briefing = briefing.model_copy(update={"features": [*briefing.features, *also]})
        return await Prefixes(self.bus).get(briefing, audience)

    async def with_every_example(self, language):
        return await self.prefix(Audience(True, language), [feature.name for feature in self.manifest.features])


@pytest.fixture
async def prompts(start_runtime):
    return Prompts(await start_runtime("domain"))


def calls(message):
    return [(call["function"]["name"], json.loads(call["function"]["arguments"])) for call in message["tool_calls"]]


def rendered(template, prefix):
    """By the template that the server is given. Servers parse a call's arguments first."""
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True)
    environment.filters["tojson"] = lambda value: json.dumps(value, ensure_ascii=False)
    messages = [
        message | {"tool_calls": [{"function": {"name": n, "arguments": a}} for n, a in calls(message)]}
        if "tool_calls" in message
        else message
        for message in prefix.messages
    ]
    source = Path(vllm_sidecar.__file__).with_name(template).read_text()
    return environment.from_string(source).render(messages=messages, tools=prefix.tools)


@pytest.mark.parametrize(
    ("name", "template", "few_examples"),
    [("SmolLM2-1.7B-Instruct", "chatml_tools.jinja", True), ("SmolLM3-3B", "smollm3_tools.jinja", False)],
)
async def test_a_small_models_prefix_fits_1500_tokens_and_a_topic_adds_little(prompts, name, template, few_examples):
    tokenizer = Tokenizer.from_file(hf_hub_download(f"HuggingFaceTB/{name}", "tokenizer.json"))
    topics = [feature.name for feature in prompts.manifest.features if feature.on_demand]

    for audience in (Audience(True, language, few_examples) for language in LANGUAGES):
        text = rendered(template, await prompts.prefix(audience))
        assert "airports_nearest(limit, radius_km" in text
        assert len(tokenizer.encode(text)) <= 1500
        for topic in topics:
            assert len(tokenizer.encode(rendered(template, await prompts.prefix(audience, [topic])))) <= 2500, topic


@pytest.mark.parametrize(("text", "function"), [("When is sunset?", "sun_times("), ("Can I catch it?", "_catchable(")])
async def test_a_topic_of_read_functions_only_adds_to_the_end_of_the_usual_prefix(prompts, text, function):
    usual = await prompts.prefix(Audience(True))
    with_topic = await Prefixes(prompts.bus).get(await prompts.briefing(text, small=True), Audience(True))

    usual, with_topic = (rendered("smollm3_tools.jinja", prefix) for prefix in (usual, with_topic))
    assert with_topic.startswith(usual)
    assert (function in usual, function in with_topic) == (False, True)


async def test_a_strong_model_is_told_of_every_function_and_given_no_examples(prompts):
    prefix = await prompts.prefix(Audience(False))
    (system,) = prefix.messages

    told = system["content"] + json.dumps(prefix.tools)
    assert [name for name in (*READ_FUNCTIONS, "artifact_read") if f"{name}(" not in told] == []


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_example_call_fits_its_schema_and_is_answered(prompts, language):
    prefix = await prompts.with_every_example(language)
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in prefix.tools}

    called = [(at, message) for at, message in enumerate(prefix.messages) if "tool_calls" in message]
    assert called
    for at, message in called:
        ((name, arguments),) = calls(message)
        jsonschema.validate(arguments, schemas[name] | {"additionalProperties": False})
        assert prefix.messages[at + 1]["tool_call_id"] == message["tool_calls"][0]["id"]


def codes_numbers_and_wordings(text):
    words = re.findall(r"\w+", text.lower())
    codes_and_numbers = set(re.findall(r"\b(?:[A-Z]{3}|[A-Z]+\d+|\d{2,})\b", text)) - {"VFR", "IFR"}
    return {*codes_and_numbers, *zip(words, words[1:], words[2:], strict=False)}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_examples_share_no_code_number_or_three_words_with_the_scenarios(prompts, language):
    scenarios = [scenario for file in load([BUILT_IN]) for scenario in file.scenarios]
    texts = [text for scenario in scenarios for text in (*scenario.ask, *scenario.before)]
    texts += [scenario.expect.model_dump_json(exclude_defaults=True) for scenario in scenarios]
    in_scenarios = set().union(*map(codes_numbers_and_wordings, texts))

    for message in (await prompts.with_every_example(language)).messages[1:]:
        text = message["content"] or message["tool_calls"][0]["function"]["arguments"]
        assert codes_numbers_and_wordings(text) & in_scenarios == set()


async def test_names_and_circumstances_follow_the_persons_own_words(prompts):
    text = "До Пулкова или Paris?"
    words, names, circumstances = user_message(text, await prompts.briefing(text)).split("\n")

    assert words == text
    assert names.startswith("(Пулкова = LED; Paris = CDG, ORY")
    assert re.match(r"\(now \w+day 20\d\d-\d\d-\d\d \d\d:\d\d UTC; aircraft at 55.70, 37.60; units km", circumstances)


@pytest.mark.parametrize("number", ["SU100", "S71234", "U6201", "5N501"])
async def test_only_a_small_model_is_told_which_words_are_flights(prompts, number):
    text = f"{number} or {number} to LED?"
    assert user_message(text, await prompts.briefing(text, small=True)) == f"{text}\n(flight {number})"
    assert (await prompts.briefing(text)).hints == []


@pytest.mark.parametrize(
    ("code", "name", "hint"),
    [
        ("map_show_route('LED')", "map_show_route", "call it on its own"),
        ("run_code", "run_code", "must call a function"),
        ("flight['to']", "flight", "Assign it first"),
        ("runways_nearest()", "runways_nearest", "the function airports_nearest?"),
        ("ticket_cost('LED')", "ticket_cost", "no data on that"),
    ],
)
def test_an_undefined_name_is_told_with_its_fix(code, name, hint):
    assert hint in explain_undefined(name, code, READ_FUNCTIONS, ["map_show_route"])


@pytest.mark.parametrize(
    ("code", "quoted"),
    [
        ("route_preview(BOS, origin=JFK, speed_kmh=300)", "route_preview('BOS', origin='JFK', speed_kmh=300)"),
        ("BOS", None),
        ("len(BOS)", None),
        ("route_preview([BOS])", None),
    ],
)
def test_a_code_without_quotes_gets_them_in_the_same_call(code, quoted):
    assert with_quotes("BOS", code, READ_FUNCTIONS) == quoted


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        ("AttributeError: 'dict' object has no attribute 'name'", "result['name']."),
        ("TypeError: list indices must be integers or slices, not str", "result[0]['code']."),
        ("ZeroDivisionError: division by zero", "by zero"),
    ],
)
def test_other_errors_keep_their_own_words(error, ending):
    told = with_hint(Exception(error))

    assert told.startswith(error)
    assert told.endswith(ending)
