"""A person's saved plans, each with its versions."""

from app.contracts import data, snapshots
from app.features.plans import commands, proposal, reads, saved, strings
from app.features.plans.data import PLANS
from app.features.plans.examples import EXAMPLES
from app.features.plans.routes import ROUTES
from app.kit import Extension, Said

extension = Extension("plans", examples=EXAMPLES, routes=ROUTES)
extension.dataset(PLANS)
extension.every(3600, saved.prune)

extension.read(reads.plans_list, shown=reads.shown, small=())
extension.proposal(writes=PLANS, save=proposal.save, outcomes=strings.OUTCOMES)(proposal.plan_save)
extension.command(
    "/save NAME: CODE CODE …",
    Said("Propose a plan", "Предложить план"),
    Said("/save South: VKO AER", "/save На юг: VKO AER"),
)(commands.save)

extension.serve(snapshots.PREPARE_CARD, proposal.serve_card)
extension.serve(data.LIST_PLANS, saved.page)
extension.serve(data.LIST_PLAN_VERSIONS, saved.history)
extension.serve(data.DELETE_PLAN, saved.delete)
