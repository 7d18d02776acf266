"""Proposals, and the decision that alone writes a plan.

An approval locks the chat's aircraft, then the user's plans, then the data revision, always in that order, and only
then reads the present. Whatever could make its card stale has therefore either committed already or waits for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, select

from app.contracts.base import Ack
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.events import Changed
from app.contracts.snapshots import (
    ALREADY_DECIDED,
    STALE_PROPOSAL,
    Card,
    ChatRef,
    Decision,
    Offer,
    Offers,
    Proposal,
    Proposals,
)
from app.modules.domain.cards import Basis, read_basis, recalculate
from app.modules.domain.catalogues import Catalogues
from app.modules.domain.changes import list_changes
from app.modules.domain.plans import lock_plans, save_version
from app.modules.domain.positions import lock_chat, take_snapshot
from app.modules.domain.revisions import hold_revision
from app.modules.domain.sql import Sql, Transaction, transaction
from app.modules.domain.tables import positions, proposals
from app.platform.runtime import Runtime

_DECISION_BEHIND = {"approved": "approve", "failed": "approve", "rejected": "reject"}


@dataclass(frozen=True)
class ProposalDesk:
    runtime: Runtime
    catalogues: Catalogues

    async def sync(self, chat: Offers) -> Proposals:
        ids = [offer.card.proposal_id for offer in chat.offers]
        stored = await _load(self.runtime.database, chat, ids)
        if stored.keys() != set(ids):
            async with transaction(self.runtime.database) as sql:
                await lock_chat(sql, chat.session_id)
                known = set(await _load(sql, chat, ids))
                for offer in chat.offers:
                    if offer.card.proposal_id not in known:
                        await _store(sql, chat, offer)
                        known.add(offer.card.proposal_id)
                stored = await _load(sql, chat, ids)
        return Proposals(proposals=[_proposal(stored[proposal_id]) for proposal_id in ids])

    async def decide(self, decision: Decision) -> Proposal:
        async with transaction(self.runtime.database) as sql:
            await lock_chat(sql, decision.session_id)
            row = (await _load(sql, decision, [decision.proposal_id])).get(decision.proposal_id)
            if row is None:
                raise Refusal(NOT_FOUND, "This chat has no such proposal. Check its proposal_id.")
            proposal = _proposal(row)
            _check_applies(decision, proposal)
            if proposal.state != "waiting":
                return proposal
            if decision.decision == "approve":
                outcome = await self._approve(sql, decision, proposal.card, Basis.model_validate(row.basis))
            else:
                outcome = {"state": "rejected"}
            decided = proposals.update().where(proposals.c.proposal_id == decision.proposal_id).values(outcome)
            [row] = await sql.run(decided.returning(proposals))
        if row.state == "approved":
            await self.runtime.notify(decision.user_id, "plans", Changed())
        return _proposal(row)

    async def forget_chat(self, chat: ChatRef) -> Ack:
        """Its saved plans stay: they belong to the user."""
        async with transaction(self.runtime.database) as sql:
            await sql.run(positions.delete().where(positions.c.session_id == chat.session_id))
            await sql.run(proposals.delete().where(proposals.c.session_id == chat.session_id))
        return Ack()

    async def _approve(self, sql: Transaction, chat: ChatRef, card: Card, basis: Basis) -> dict[str, Any]:
        """Gives the proposal's new column values."""
        await lock_plans(sql, chat.user_id)
        await hold_revision(sql)
        snapshot = await take_snapshot(sql, chat.session_id, chat.user_id)
        present = await read_basis(sql, snapshot, card.name, card.flight_number)
        catalogue = await self.catalogues.at(sql, snapshot.data_revision)
        # Recalculated even if every revision matches: an upgrade may have brought another bundled catalogue.
        try:
            fresh = recalculate(card, catalogue, present)
        except Refusal as refusal:
            return {"state": "failed", "problem": refusal.problem}
        if changes := list_changes(card, basis, fresh, present):
            return {"card": fresh.model_copy(update={"changes": changes}), "basis": present}
        await save_version(sql, chat.user_id, card, present.plan)
        return {"state": "approved"}


def _check_applies(decision: Decision, proposal: Proposal) -> None:
    if decision.version is None and decision.decision == "reject":
        return
    if proposal.state == "superseded":
        raise Refusal(STALE_PROPOSAL, "A later proposal has replaced this one. Decide on that one.")
    if decision.version != proposal.card.version:
        message = f"The card is at version {proposal.card.version}, not {decision.version}. Review the current card."
        raise Refusal(STALE_PROPOSAL, message)
    if proposal.state != "waiting" and _DECISION_BEHIND[proposal.state] != decision.decision:
        raise Refusal(ALREADY_DECIDED, f"This proposal is already {proposal.state}. Ask for a new one to change that.")


async def _store(sql: Transaction, chat: ChatRef, offer: Offer) -> None:
    waiting = (proposals.c.session_id == chat.session_id) & (proposals.c.state == "waiting")
    await sql.run(proposals.update().where(waiting).values(state="superseded"))
    await sql.run(
        proposals.insert().values(
            proposal_id=offer.card.proposal_id,
            session_id=chat.session_id,
            user_id=chat.user_id,
            request_id=offer.request_id,
            tool_call_id=offer.tool_call_id,
            state="waiting",
            card=offer.card,
            basis=await read_basis(sql, offer.snapshot, offer.card.name, offer.card.flight_number),
        )
    )


async def _load(sql: Sql, chat: ChatRef, ids: Sequence[str]) -> dict[str, Row[Any]]:
    owned = select(proposals).where(proposals.c.session_id == chat.session_id, proposals.c.user_id == chat.user_id)
    return {row.proposal_id: row for row in await sql.run(owned.where(proposals.c.proposal_id.in_(ids)))}


def _proposal(row: Row[Any]) -> Proposal:
    return Proposal.model_validate(row, from_attributes=True)
