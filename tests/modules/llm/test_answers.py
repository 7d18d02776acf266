"""What the agent gets for each thing that a model may write."""

import pytest

from app.contracts.errors import Refusal
from tests.modules.llm.harness import CAPTURES, call, sse
from tests.support.model_server import Reply

ROUTE = ("map_show_route", {"code": "SVO"})


async def replay(raw, raw_agent, name):
    raw.replies = [(CAPTURES / name).read_bytes()]
    return await raw_agent.step()


async def test_a_captured_russian_answer(raw, raw_agent):
    response = await replay(raw, raw_agent, "text_reply_ru.sse")
    assert response.text.startswith("Остаё")
    assert "".join(delta.text for delta in raw_agent.deltas) == response.text
    usage = response.usage
    assert (usage.model_steps, usage.input_tokens, usage.cached_tokens, usage.output_tokens) == (1, 1074, 1051, 38)


@pytest.mark.parametrize(
    ("name", "tool"), [("tool_call.sse", "map_show_route"), ("tool_call_run_code.sse", "run_code")]
)
async def test_a_captured_call(raw, raw_agent, name, tool):
    response = await replay(raw, raw_agent, name)
    assert [(made.name, list(made.arguments)) for made in response.tool_calls] == [(tool, ["code"])]
    assert (response.fault, raw_agent.deltas) == (None, [])


@pytest.mark.parametrize("name", ["tool_call_truncated.sse", "tool_call_loop_length.sse"])
async def test_a_captured_call_cut_at_the_limit_does_not_run_even_if_its_json_is_whole(raw, raw_agent, name):
    response = await replay(raw, raw_agent, name)
    assert response.tool_calls == []
    assert "cut off" in response.fault.message


@pytest.mark.parametrize(
    ("tool", "told"),
    [
        (("map_show_route", '{"code": "SV'), "not valid JSON"),
        (("map_show_route", '"code": "SVO"}'), "not valid JSON"),
        (("map_show_route", '{"code": "SVO", "x": NaN}'), "not finite"),
        (("map_show_route", '{"code": "SVO", "x": ' + "[" * 300 + "]" * 300 + "}"), "too deeply"),
        (("map_show_route", '["SVO"]'), "must be a JSON object"),
        (("map_show_route", ""), "'code' is a required property"),
        (("map_show_points", {"codes": ["SVO", 7]}), "codes[1]: 7 is not of type 'string'"),
        (("map_show_points", {"codes": "SVO" * 500}), "is not of type 'array'"),
        (("fly_to", {}), "no tool 'fly_to'. The tools are: run_code, map_show_route"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_call_that_cannot_run_tells_the_model_what_to_fix(model, agent, tool, told):
    model.script = lambda _: Reply(tool=tool)
    response = await agent.step()
    assert (response.tool_calls, response.fault.code) == ([], "bad_tool_call")
    assert told in response.fault.message
    assert len(response.fault.message) < 400


@pytest.mark.parametrize(
    "markup", ['<tool_call>{"name": "run_code"}</tool_call>', "<function=run_code>", "[TOOL_CALLS]"]
)
async def test_leaked_call_markup_is_hidden_and_points_at_the_parser_flag(model, agent, markup):
    model.script = lambda _: Reply(["One moment. ", markup[:4], markup[4:]])
    response = await agent.step()
    assert "--tool-call-parser" in response.fault.message
    assert "".join(delta.text for delta in agent.deltas) == "One moment. "


@pytest.mark.parametrize("said", [[], ["One moment."]])
@pytest.mark.parametrize(
    "reasoning",
    [
        [{"reasoning": "Draw it. <tool"}, {"reasoning": "_call>\n"}, {"reasoning": "x" * 50}],
        [{"reasoning_content": "<function=map_show_route>"}],
        ["<think>Draw it. <tool_", 'call>{"name": "map_show_route"}</tool_call></think>'],
    ],
)
async def test_a_call_inside_the_reasoning_is_sent_back_unless_it_was_also_made(raw, raw_agent, reasoning, said):
    made = {"tool_calls": [call("map_show_route", '{"code": "SVO"}')]}
    raw.replies = [sse(*reasoning, *said), sse(*reasoning, made)]
    assert "inside the reasoning" in (await raw_agent.step()).fault.message
    assert (await raw_agent.step()).tool_calls[0].name == "map_show_route"


@pytest.mark.parametrize("finish", ["stop", "tool_calls", "abort", None])
async def test_a_complete_call_counts_whatever_the_finish_reason(raw, raw_agent, finish):
    raw.replies = [sse({"tool_calls": [call("map_show_route", '{"code": "SVO"}')]}, finish=finish)]
    assert [(made.name, made.arguments) for made in (await raw_agent.step()).tool_calls] == [ROUTE]


@pytest.mark.parametrize("fields", [{}, {"id": "same"}])
async def test_calls_get_distinct_ids(raw, raw_agent, fields):
    raw.replies = [sse({"tool_calls": [call("run_code", '{"code": "1"}', index, **fields) for index in (0, 1)]})]
    ids = {made.id for made in (await raw_agent.step()).tool_calls}
    assert len(ids - {""}) == 2


async def test_arguments_are_made_storable(raw, raw_agent):
    pieces = [call("run_code", '{"code": "a\n\\u0000\\udc00\ud83d'), call(None, '\udeeb"}')]
    raw.replies = [sse({"tool_calls": pieces})]
    assert (await raw_agent.step()).tool_calls[0].arguments == {"code": "a\n\ufffd\ufffd🛫"}


async def test_text_cut_at_the_limit_is_kept_and_marked(model, agent):
    model.script = lambda _: Reply("The first half", finish="length")
    response = await agent.step()
    assert (response.text, response.truncated) == ("The first half", True)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply([]), "empty answer"),
        (Reply([" \n"]), "empty answer"),
        (Reply("<think>Hm", finish="length"), "output tokens"),
        (Reply("Half", finish="abort"), r"broke off the answer \(abort\)"),
        (Reply("la la la", finish="repetition"), "repetition"),
        (Reply(tool=("run_code", '{"co'), finish="abort"), "abort"),
        (Reply("Half", error={"message": "CUDA out of memory"}), "CUDA out of memory"),
        (Reply("Half", cut=True), "dropped the connection"),
        (Reply(tool=ROUTE, cut=True), "dropped the connection"),
    ],
)
async def test_half_an_answer_is_a_failure_and_the_next_step_works(model, agent, reply, cause):
    model.script = lambda _: reply
    with pytest.raises(Refusal, match=cause) as failure:
        await agent.step()
    assert (failure.value.code.name, len(model.requests)) == ("model_failed", 1)
    model.reset()
    assert (await agent.step()).text == "Hello."
