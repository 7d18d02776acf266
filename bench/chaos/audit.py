"""Compares what clients were told with what the database holds."""

from collections import Counter
from itertools import pairwise
from typing import Any

from bench.chaos.workload import Workload
from tests.support.postgres import query


def audit(database_url: str, workload: Workload) -> dict[str, Any]:
    sent = workload.sent
    rows = query(database_url, "SELECT request_id::text, text, status, attempts, outcome FROM requests")
    stored = {row[0]: row for row in rows}
    texts = Counter(row[1] for row in rows)
    plans = Counter(name for (name,) in query(database_url, "SELECT name FROM plan_versions"))
    faults: dict[str, list[str]] = {"lost": [], "doubled": [], "stuck": [], "wrong": [], "overwritten": []}
    for flight, acknowledged in workload.edits.items():
        versions = "SELECT travel_minutes FROM flights WHERE flight_number = %s ORDER BY added"
        written = [minutes for (minutes,) in query(database_url, versions, [flight])]
        faults["overwritten"] += [f"{flight}: {b} after {a}" for a, b in pairwise(written) if b < a]
        if acknowledged not in written:
            faults["lost"].append(f"{flight}: {acknowledged}")
    for request in sent:
        if request.request_id not in stored:
            faults["lost"].append(request.text)
            continue
        _, _, status, _, outcome = stored[request.request_id]
        if request.reply is None or status in ("QUEUED", "RUNNING", "AWAITING_CONFIRMATION"):
            faults["stuck"].append(request.text)
            continue
        approved = any(event["payload"].get("outcome") == "approved" for event in request.reply["client_events"])
        if (status, outcome["result"]) != (request.reply["status"], request.reply["result"]) or approved > plans[
            request.text
        ]:
            faults["lost"].append(request.text)
        if texts[request.text] > 1 or plans[request.text] > approved:
            faults["doubled"].append(request.text)
        answered = status == "DONE" and not request.text.startswith("save")
        if answered and outcome["result"].split() != [*request.text.split(), "at", str(request.lat)]:
            faults["wrong"].append(request.text)
    return {
        "requests": len(sent),
        "statuses": Counter(row[2] for row in rows),
        "failures": Counter(error["code"] for row in rows for error in (row[4] or {}).get("errors", [])),
        "run_again": sum(row[3] > 1 for row in rows),
        "plans_saved": plans.total(),
        "edits_given_up": workload.given_up,
        "faults": faults,
    }
