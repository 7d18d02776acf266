"""Keeps a request's status in step with its proposal.

The domain's decision is the truth. A request names its proposal in the same fenced write that ends its run, and whoever
reads a waiting request first calls `sync`, so a crash between the two modules' commits loses and repeats nothing.
"""

from sqlalchemy import text

from app.contracts.agent import Confirmation
from app.contracts.errors import CONFLICT, Refusal
from app.contracts.replies import ClientEvent, Status
from app.contracts.snapshots import DECIDE, SYNC_PROPOSALS, Decision, Offers, Proposal
from app.contracts.words import Language
from app.modules.agent import strings
from app.modules.agent.requests.announcing import announce_command, announce_status
from app.modules.agent.requests.queue import Queue
from app.modules.agent.requests.records import COLUMNS, Context, Exchange, Outcome, Request, stored
from app.modules.agent.sandbox.plain_values import compact_json
from app.platform.runtime import Runtime

_WAITING = text(f"""
    SELECT {COLUMNS} FROM requests WHERE session_id = :session_id AND status = 'AWAITING_CONFIRMATION'
    ORDER BY position""")
_CONTEXT = text("SELECT context::text FROM requests WHERE request_id = :request_id")
# Only ever forwards: to a later card, or to an end.
_APPLY = text(f"""
    UPDATE requests SET status = :status, version = :version, outcome = CAST(:outcome AS json),
        context = coalesce(CAST(:context AS json), context), revision = revision + 1
    WHERE request_id = :request_id AND status = 'AWAITING_CONFIRMATION' AND (version < :version OR :ended)
    RETURNING {COLUMNS}""")

_STATUS: dict[str, Status] = {"waiting": "AWAITING_CONFIRMATION", "failed": "FAILED"}


class Proposals:
    def __init__(self, runtime: Runtime, queue: Queue) -> None:
        self._runtime = runtime
        self._queue = queue

    async def sync(self, session_id: str) -> None:
        rows = await self._runtime.database.run(_WAITING, {"session_id": session_id})
        if not (waiting := {request.outcome.proposal_id: request for request in map(Request.from_row, rows)}):
            return
        latest = next(reversed(waiting.values()))
        query = Offers(**latest.envelope(), user_id=latest.user_id, proposal_ids=list(waiting))
        for proposal in (await self._runtime.bus.call(SYNC_PROPOSALS, query)).proposals:
            await self._apply(waiting[proposal.card.proposal_id], proposal)

    async def current(self, request: Request) -> Request:
        if request.status != "AWAITING_CONFIRMATION":
            return request
        await self.sync(request.session_id)
        return await self._queue.get(request.request_id) or request

    async def confirm(self, request: Request, confirmation: Confirmation) -> Request:
        try:
            if not confirmation.proposal_id or request.outcome.proposal_id != confirmation.proposal_id:
                raise Refusal(CONFLICT, strings.NO_PROPOSAL())
            return await self._decide(
                request, Decision(**request.envelope(), user_id=request.user_id, **dict(confirmation))
            )
        except Refusal as refusal:
            if refusal.code.http_status == CONFLICT.http_status:
                refusal.extra["current"] = (await self.current(request)).reply().model_dump(mode="json")
            raise

    async def withdraw(self, request: Request) -> Request:
        proposal_id = request.outcome.proposal_id
        decision = Decision(
            **request.envelope(), user_id=request.user_id, proposal_id=proposal_id, version=None, decision="reject"
        )
        return await self._decide(request, decision)

    async def _decide(self, request: Request, decision: Decision) -> Request:
        request = await self.current(request)
        proposal = await self._runtime.bus.call(DECIDE, decision)
        await self._apply(request, proposal, cancelled=decision.version is None and proposal.state == "rejected")
        return await self._queue.get(request.request_id) or request

    async def _apply(self, request: Request, proposal: Proposal, *, cancelled: bool = False) -> None:
        ended = proposal.state != "waiting"
        if request.status != "AWAITING_CONFIRMATION" or not (ended or proposal.card.version > 1):
            return
        outcome = showing(request.outcome, proposal, request.inbound.language)
        values = {
            "request_id": request.request_id,
            "status": "CANCELLED" if cancelled else _STATUS.get(proposal.state, "DONE"),
            "version": proposal.card.version,
            "ended": ended,
            "outcome": stored(outcome),
            "context": stored(await self._decided_context(request, proposal)) if ended else None,
        }
        if row := await self._runtime.database.first(_APPLY, values):
            for event in outcome.client_events[-1:] if ended else _card_events(proposal):
                await announce_command(self._runtime, request, event, outcome.attempt_id, outcome.generation_id)
            await announce_status(self._runtime, Request.from_row(row))

    async def _decided_context(self, request: Request, proposal: Proposal) -> Context | None:
        """Only now does the model see its own call again, with what came of it."""
        row = await self._runtime.database.first(_CONTEXT, {"request_id": request.request_id})
        if row is None:
            return None
        exchange = Exchange(
            id=request.outcome.tool_call_id,
            tool=proposal.card.kind,
            arguments=proposal.arguments,
            result=compact_json(proposal.told),
        )
        context, answer = Context.model_validate_json(row.context), verdict(proposal, request.inbound.language)
        state = "approved" if proposal.state == "approved" else "unsaved"
        decided = {"exchanges": [*context.exchanges, exchange], "answer": answer, "proposal": state}
        return context.model_copy(update=decided)


def showing(outcome: Outcome, proposal: Proposal, language: Language) -> Outcome:
    """The outcome with its proposal as that now stands."""
    events = [*(event for event in outcome.client_events if not event.about_a_proposal), *_card_events(proposal)]
    if proposal.state != "waiting":
        events.append(_resolved(proposal, "stale" if proposal.state == "failed" else proposal.state))
    return outcome.model_copy(
        update={
            "result": "\n\n".join(filter(None, (outcome.words, verdict(proposal, language)))),
            "client_events": events,
            "errors": [proposal.problem] if proposal.problem else [],
        }
    )


def verdict(proposal: Proposal, language: Language) -> str:
    return proposal.words.in_language(language) if proposal.words else ""


def _card_events(proposal: Proposal) -> list[ClientEvent]:
    card = ClientEvent(command="SHOW_PROPOSAL", payload={"proposal": proposal.card.model_dump(mode="json")})
    return [_resolved(proposal, "stale"), card] if proposal.card.version > 1 else [card]


def _resolved(proposal: Proposal, outcome: str) -> ClientEvent:
    return ClientEvent(
        command="PROPOSAL_RESOLVED", payload={"proposal_id": proposal.card.proposal_id, "outcome": outcome}
    )
