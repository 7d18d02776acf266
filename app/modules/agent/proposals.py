"""Keeps a request's status in step with its proposal.

The domain's decision is the truth. A request stores its offer in the same fenced write that ends its run, and whoever
reads a waiting request first calls `sync`, so a crash between the two modules' commits loses and repeats nothing.
"""

from sqlalchemy import text

from app.contracts.agent import Confirmation
from app.contracts.errors import CONFLICT, Refusal
from app.contracts.replies import ClientEvent, Status
from app.contracts.snapshots import DECIDE, SYNC_PROPOSALS, Decision, Offers, Proposal
from app.modules.agent.announcing import announce_command, announce_status
from app.modules.agent.phrases import phrase
from app.modules.agent.plain_values import compact_json
from app.modules.agent.queue import Queue
from app.modules.agent.records import COLUMNS, Context, Exchange, Outcome, Request, stored
from app.platform.runtime import Runtime

_WAITING = text(f"""
    SELECT {COLUMNS} FROM requests WHERE session_id = :session_id AND status = 'AWAITING_CONFIRMATION'
    ORDER BY position""")
_CONTEXT = text("SELECT context::text FROM requests WHERE request_id = :request_id")
# Only ever forwards: to a later card, or to an end.
_APPLY = text(f"""
    UPDATE requests SET status = :status, version = :version, outcome = CAST(:outcome AS json),
        context = coalesce(CAST(:context AS json), context)
    WHERE request_id = :request_id AND status = 'AWAITING_CONFIRMATION' AND (version < :version OR :ended)
    RETURNING {COLUMNS}""")

_STATUS: dict[str, Status] = {"waiting": "AWAITING_CONFIRMATION", "failed": "FAILED"}


class Proposals:
    def __init__(self, runtime: Runtime, queue: Queue) -> None:
        self._runtime = runtime
        self._queue = queue

    async def sync(self, session_id: str) -> None:
        waiting = [
            Request.from_row(row) for row in await self._runtime.database.run(_WAITING, {"session_id": session_id})
        ]
        if not waiting:
            return
        offers = [request.outcome.offer for request in waiting if request.outcome.offer]
        query = Offers(**waiting[-1].envelope(), user_id=waiting[-1].user_id, offers=offers)
        states = await self._runtime.bus.call(SYNC_PROPOSALS, query)
        for request, proposal in zip(waiting, states.proposals, strict=True):
            await self._apply(request, proposal)

    async def current(self, request: Request) -> Request:
        if request.status != "AWAITING_CONFIRMATION":
            return request
        await self.sync(request.session_id)
        return await self._queue.get(request.request_id) or request

    async def confirm(self, request: Request, confirmation: Confirmation) -> Request:
        try:
            if request.outcome.offer is None or request.outcome.offer.card.proposal_id != confirmation.proposal_id:
                raise Refusal(CONFLICT, "This request has no such proposal. Use the ids on its card.")
            return await self._decide(
                request, Decision(**request.envelope(), user_id=request.user_id, **dict(confirmation))
            )
        except Refusal as refusal:
            if refusal.code.http_status == CONFLICT.http_status:
                refusal.extra["current"] = (await self.current(request)).reply().model_dump(mode="json")
            raise

    async def withdraw(self, request: Request) -> Request:
        assert request.outcome.offer
        proposal_id = request.outcome.offer.card.proposal_id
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
        outcome = _showing(request, proposal)
        if request.status != "AWAITING_CONFIRMATION" or outcome == request.outcome:
            return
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
        if row is None or request.outcome.offer is None:
            return None
        card, saved = proposal.card, proposal.state == "approved"
        exchange = Exchange(
            id=request.outcome.offer.tool_call_id,
            tool="plan_save",
            arguments=card.model_dump(include={"name", "airport_codes", "notes", "flight_number"}, exclude_none=True),
            result=compact_json(
                {"saved": saved, "outcome": proposal.state} | ({"version": card.plan_version} if saved else {})
            ),
        )
        context = Context.model_validate_json(row.context)
        return context.model_copy(
            update={"exchanges": [*context.exchanges, exchange], "answer": _verdict(request, proposal)}
        )


def offered(request: Request, outcome: Outcome) -> Outcome:
    """The outcome of a run that ended in a proposal, with its first card."""
    assert outcome.offer
    first = Proposal(request_id=request.request_id, state="waiting", card=outcome.offer.card)
    result = f"{outcome.result}\n\n{_verdict(request, first)}" if outcome.result else _verdict(request, first)
    return outcome.model_copy(
        update={"result": result, "client_events": [*outcome.client_events, *_card_events(first)]}
    )


def _showing(request: Request, proposal: Proposal) -> Outcome:
    outcome = request.outcome
    events = [event for event in outcome.client_events if event.command in ("SET_AIRPORTS", "BUILD_ROUTE")]
    events += _card_events(proposal)
    if proposal.state != "waiting":
        events.append(_resolved(proposal, "stale" if proposal.state == "failed" else proposal.state))
    words = outcome.result.removesuffix(phrase("waiting", request.inbound.language))
    errors = [proposal.problem] if proposal.problem else []
    return outcome.model_copy(
        update={"result": words + _verdict(request, proposal), "client_events": events, "errors": errors}
    )


def _card_events(proposal: Proposal) -> list[ClientEvent]:
    card = ClientEvent(command="SHOW_PROPOSAL", payload={"proposal": proposal.card.model_dump(mode="json")})
    return [_resolved(proposal, "stale"), card] if proposal.card.version > 1 else [card]


def _resolved(proposal: Proposal, outcome: str) -> ClientEvent:
    return ClientEvent(
        command="PROPOSAL_RESOLVED", payload={"proposal_id": proposal.card.proposal_id, "outcome": outcome}
    )


def _verdict(request: Request, proposal: Proposal) -> str:
    return phrase(proposal.state, request.inbound.language, version=proposal.card.plan_version)
