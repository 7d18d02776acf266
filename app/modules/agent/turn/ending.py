"""What to store of a turn that ran to its end."""

from app.contracts.replies import Figure
from app.modules.agent.checks.drawings import drawn_codes
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.requests.proposals import showing, verdict
from app.modules.agent.requests.records import Ending, Exchange
from app.modules.agent.turn.conversation import Conversation


def ending(
    attempt: Attempt, conversation: Conversation, exchanges: list[Exchange], answer: str, figures: list[Figure]
) -> Ending:
    drawn, language = drawn_codes(attempt.client_events), attempt.request.inbound.language
    if (proposal := attempt.proposal) is None:
        outcome = attempt.outcome(result=answer, figures=figures)
        return Ending(status="DONE", outcome=outcome, context=conversation.context(answer, exchanges, drawn))
    ids = {"proposal_id": proposal.card.proposal_id, "tool_call_id": attempt.proposal_call_id}
    return Ending(
        status="AWAITING_CONFIRMATION",
        outcome=showing(attempt.outcome(words=answer, figures=figures, **ids), proposal, language),
        context=conversation.context(verdict(proposal, language), exchanges, drawn | {"proposal": "unsaved"}),
    )
