"""A reply must fit one message on the bus, or neither it nor its chat could be read."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.contracts.errors import Problem
from app.contracts.replies import Step
from app.modules.agent import strings

if TYPE_CHECKING:
    from app.modules.agent.requests.records import Outcome

MAX_OUTCOME_BYTES = 700_000
_MAX_FIGURES = 1000
_MAX_TEXT_CHARS = 25_000

_SHORTENED = Problem(code="reply_shortened", message=strings.REPLY_SHORTENED())
# What matters least goes first.
_CUTS: tuple[Callable[["Outcome"], dict[str, Any]], ...] = (
    lambda outcome: {"figures": outcome.figures[:_MAX_FIGURES]},
    lambda outcome: {"steps": [Step(tool=step.tool, arguments={}) for step in outcome.steps[:_MAX_FIGURES]]},
    lambda outcome: {"results": [], "figures": []},
    lambda outcome: {name: getattr(outcome, name)[:_MAX_TEXT_CHARS] for name in ("result", "words", "partial_text")},
    lambda outcome: {"client_events": [event for event in outcome.client_events if event.about_a_proposal]},
)


def bounded(outcome: "Outcome") -> "Outcome":
    for cut in _CUTS:
        if len(outcome.model_dump_json().encode()) <= MAX_OUTCOME_BYTES:
            break
        warnings = outcome.warnings if _SHORTENED in outcome.warnings else [*outcome.warnings, _SHORTENED]
        outcome = outcome.model_copy(update=cut(outcome) | {"warnings": warnings})
    return outcome
