"""An extension's functions, as a model meets them."""

from pathlib import Path

import pytest

from tests.support.app import App
from tests.support.client import command, uid
from tests.support.model_server import Reply, steps, tool_results


@pytest.fixture(scope="module")
async def app(postgres, model_server):
    extensions = Path(__file__).with_name("fuel.py")
    async with App(model_server.url, database_url=postgres.new_database(), extensions=extensions) as running:
        yield running


def code(text):
    return Reply(tool=("run_code", {"code": text}))


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (code("fuel_price('LED')"), "fuel_price failed with KeyError"),
        (code("fuel_object()"), "fuel_object failed with"),
        (
            code("fuel_price('SVO', litres=5)"),
            "fuel_price has no argument 'litres'. Call it as fuel_price(code, grade='jet')",
        ),
        (code("fuel_price('SVO', 'diesel')"), "grade: Input should be 'jet' or 'avgas'"),
        (code("fuel_price()"), "code: Field required"),
        (Reply(tool=("map_show_points", {"codes": ["SVO"], "colour": "red"})), "has no argument 'colour'"),
        (Reply(tool=("plan_save", {"name": "A", "airport_codes": ["SVO"], "cost": 1})), "has no argument 'cost'"),
        (Reply(tool=("run_code", {"code": "1", "language": "c"})), "has no argument 'language'"),
    ],
)
async def test_a_failed_call_fails_its_step_alone_and_the_model_is_told_why(user, model, call, told):
    model.script = steps(call, code("fuel_price('SVO')"), Reply("Done."))
    reply = await user.say("Fuel?", uid())

    failure, price = tool_results(model.requests[-1])
    assert told in failure["error"]
    assert (reply["status"], reply["client_events"], price) == ("DONE", [], {"euros": 1.5})


async def test_a_new_map_command_survives_its_replys_proposal(user, model):
    model.script = steps(Reply(tool=("fuel_pin", {})), Reply("Here.", tool=("fuel_order", {"by": "record"})))
    reply = await user.say("Order fuel", session := uid())
    _, done = await user.confirm(reply)

    assert (command(done, "PIN_PUMP"), done["result"]) == ({"pump": 4}, "Here.\n\nIt is saved.")
    assert (await user.view(session))["map"]["pump"] == 4


async def test_a_person_can_call_a_tool_with_no_model(user, model):
    call = {"tool": "fuel_order", "arguments": {"by": "list"}}
    reply = await user.ok("POST", "/core/message", body={"text": "Order", "session_id": uid(), "call": call})
    assert (reply["status"], reply["source"], model.requests) == ("AWAITING_CONFIRMATION", "command", [])
