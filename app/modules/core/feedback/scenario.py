"""Writes a turn as a scenario file. docs/evaluation.md describes the format."""

import re
from collections.abc import Sequence

from app.contracts.base import JsonObject
from app.contracts.feedback import Feedback
from app.contracts.replies import AgentInboundResponse

_HEADING = """\
# Run it with: chat-agent eval FILE
# Make `expect` say what a right answer does. The evaluation has a database of its own, so add under `setup` any
# flights, aircraft or other data that the question needs.
"""
_PLAIN_NUMBER = re.compile(r"\d+(?:[.,]\d{1,2})?")
_MOST_NUMBERS = 3


def scenario_file(
    reply: AgentInboundResponse,
    given: Feedback | None,
    earlier: Sequence[AgentInboundResponse] = (),
    preferences: JsonObject | None = None,
) -> str:
    """What the answer did is expected again, unless it was rated down or did not finish."""
    import yaml

    doubted = (given and given.rating == "down") or reply.status in ("FAILED", "CANCELLED") or reply.warnings
    outcomes = [event.payload.get("outcome") for turn in earlier for event in turn.client_events]
    scenario: JsonObject = {
        "id": f"turn-{reply.request_id[:8]}",
        "language": "ru" if re.search("[а-яё]", reply.text, re.I) else "en",
        "note": "\n".join(filter(None, [given.note if given else "", f"The answer was: {reply.result}"])),
        "setup": preferences and [{"call": "PUT /core/preferences", "body": preferences}],
        "position": {"lat": reply.snapshot.position.lat, "lon": reply.snapshot.position.lon},
        "before": [turn.text for turn in earlier],
        "approve_before": "approved" in outcomes,
        "ask": reply.text,
    }
    scenario = {key: value for key, value in scenario.items() if value} | {"expect": {} if doubted else _done(reply)}
    document = {"kind": "from a chat", "scenarios": [scenario]}
    return _HEADING + yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=120)


def _done(reply: AgentInboundResponse) -> JsonObject:
    shown = {event.command: event.payload for event in reply.client_events}
    if "SHOW_PROPOSAL" in shown:
        card = shown["SHOW_PROPOSAL"]["proposal"]
        return {"card": [phrase for phrase in (card.get("name"), *card.get("airport_codes", ())) if phrase]}
    expect: JsonObject = {}
    if "BUILD_ROUTE" in shown:
        legs = shown["BUILD_ROUTE"]["route"]["legs"]
        expect |= {"origin": legs[0]["start"], "route": [leg["end"] for leg in legs]}
    if "SET_AIRPORTS" in shown:
        expect["points"] = [place["code"] for place in shown["SET_AIRPORTS"]["airports"]]
    computed = [figure.text for figure in reply.figures if figure.source and figure.source.kind == "step"]
    numbers = [float(text.replace(",", ".")) for text in computed if _PLAIN_NUMBER.fullmatch(text)]
    return expect | ({"numbers": list(dict.fromkeys(numbers))[:_MOST_NUMBERS]} if numbers else {})
