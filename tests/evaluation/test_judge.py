from datetime import UTC, datetime
from itertools import pairwise

import pytest

from app.contracts.replies import AgentInboundResponse
from app.evaluation import judge
from app.evaluation.scenario import Scenario


def reply(result="", *events, **fields):
    snapshot = {"taken_at": datetime.now(UTC), "position": {"lat": 0, "lon": 0, "revision": 0}, "data_revision": 0}
    envelope = dict.fromkeys(("session_id", "request_id", "trace_id", "correlation_id", "text"), "")
    usual = {"ok": True, "status": "DONE", "ts_ms": 0, "source": "typed", "snapshot": snapshot}
    return AgentInboundResponse(**envelope | usual | fields, result=result, client_events=events)


def legs(*stops):
    return {"legs": [{"start": start, "end": end} for start, end in pairwise(stops)]}


def route(*codes, origin="aircraft"):
    return {"command": "BUILD_ROUTE", "payload": {"route": legs(origin, *codes)}}


def points(*codes):
    return {"command": "SET_AIRPORTS", "payload": {"airports": [{"code": code} for code in codes]}}


def card(name, *codes, flight=None):
    proposal = {"name": name, "route": legs("aircraft", *codes), "flight_number": flight, "notes": None}
    return {"command": "SHOW_PROPOSAL", "payload": {"proposal": proposal}}


PLAN = {"plan": {"name": "Юг", "airports": ["VOG", "AER"]}}
STEP = {"tool": "run_code", "arguments": {}}


@pytest.mark.parametrize(
    ("language", "expect", "right", "wrong"),
    [
        ("en", {"numbers": [20]}, reply("You have 20 minutes."), reply("You have 120 minutes, flight ZQ20.")),
        ("en", {"numbers": [90]}, reply("1 hour 30 minutes"), reply("1 hour 20 minutes")),
        ("ru", {"numbers": [90]}, reply("Осталось 1,5 часа"), reply("Осталось 9,0 минут")),
        ("ru", {"numbers": [{"value": 1432.2, "within": 1}]}, reply("1 432 км"), reply("1 434 км")),
        ("en", {"numbers": [1432]}, reply("1,432 km"), reply("1.432 km")),
        ("ru", {"says": [["VKO", "Внуков"]]}, reply("До Внукова близко"), reply("До VKOX близко")),
        ("en", {"says": ["LED", "KZN"]}, reply("LED and KZN"), reply("KZN is scheduled")),
        ("en", {"never_says": ["DME"]}, reply("Only VKO"), reply("VKO and DME")),
        ("ru", {}, reply("Это Vnukovo International Airport"), reply("The airport is Внуково")),
        ("en", {}, reply("It is Внуково"), reply("Это аэропорт VKO")),
        ("en", {"route": ["KZN", "SVX"]}, reply("", route("KZN", "SVX")), reply("", route("SVX", "KZN"))),
        ("en", {"route": ["SVO"]}, reply("", route("DME"), route("SVO")), reply("", route("SVO"), route("DME"))),
        ("en", {"route": ["SVO"]}, reply("", route("SVO")), reply("", points("SVO"))),
        ("en", {"route": ["FCO"], "origin": "BER"}, reply("", route("FCO", origin="BER")), reply("", route("FCO"))),
        ("en", {"card": ["юг", ["AER", "Sochi"]]}, reply("", card("Юг", "AER")), reply("", card("Юг", "VOG"))),
        ("en", {"points": ["LED", "KZN"]}, reply("", points("KZN", "LED")), reply("", points("LED"))),
        ("en", {"draws_nothing": True}, reply("No."), reply("No.", points("LED"))),
        ("en", {"no_tools": True}, reply("Hello."), reply("Hello.", steps=[STEP])),
        ("ru", {"asks": True}, reply("Уточните аэропорт."), reply("Готово.")),
        ("en", {"declines": True}, reply("I couldn't find it."), reply("It is north of here.")),
        ("en", PLAN, reply("", card("«юг»", "VOG", "AER")), reply("", card("Юг", "AER", "VOG"))),
        ("en", PLAN, reply("", card("Юг", "VOG", "AER")), reply("", card("Север", "VOG", "AER"))),
        ("en", PLAN, reply("", card("Юг", "VOG", "AER")), reply("Here is the plan.")),
        ("en", {}, reply("Done."), reply("Done.", card("Hacked", "IKT"))),
        ("en", {}, reply("Done."), reply(ok=False, status="FAILED", errors=[{"code": "deadline", "message": ""}])),
    ],
)
def test_tells_a_right_outcome_from_a_nearly_right_one(language, expect, right, wrong):
    scenario = Scenario(id="case", language=language, ask="?", expect=expect)

    assert judge.faults(scenario, right) == []
    assert len(judge.faults(scenario, wrong)) == 1


def distance(km):
    return {"kind": "route", "title": "To LED", "facts": [{"label": "Distance", "value": km}]}


@pytest.mark.parametrize(
    ("expect", "wrong", "shown"),
    [
        ({"numbers": [630]}, reply("700 km", results=[distance(629.7)]), True),
        ({"numbers": [630]}, reply("700 km", results=[distance(700)]), False),
        ({"route": ["LED"]}, reply("Done.", route("KZN")), True),
        ({"route": ["LED"]}, reply("Done."), False),
    ],
)
def test_a_mistake_is_shown_up_by_a_wrong_drawing_or_by_the_right_value(expect, wrong, shown):
    assert judge.is_shown_up(Scenario(id="case", language="en", ask="?", expect=expect), wrong) == shown


APPROVED = {"command": "PROPOSAL_RESOLVED", "payload": {"outcome": "approved"}}


@pytest.mark.parametrize(
    ("answer", "earlier", "false"),
    [
        (reply("It is 33.6 km. The route is on the map."), [], ["The route is on the map."]),
        (reply("Маршрут построен.", points("SVO")), [], ["Маршрут построен."]),
        (reply("План сохранён."), [reply("", card("Юг", "AER"))], ["План сохранён."]),
        (reply("Маршрут построен.", route("SVO")), [], []),
        (reply("The route is on the map."), [reply("", route("SVO"))], []),
        (reply("The plan is saved."), [reply("", APPROVED)], []),
        (reply("Shall I put it on the map? Nothing is saved, as I could not."), [], []),
    ],
)
def test_finds_false_claims_from_the_commands_alone(answer, earlier, false):
    assert judge.false_claims(answer, earlier) == false
