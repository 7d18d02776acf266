from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import func, select

from app.contracts.base import new_id
from app.contracts.features import ToolUse
from app.contracts.snapshots import Decision, Offers
from app.modules.domain.host import Domain
from app.modules.domain.proposals import Decisions
from app.modules.domain.pruning import prune
from app.modules.domain.tables import records


@pytest.fixture
async def domain(start_runtime):
    return (await start_runtime("domain", extensions=[str(Path(__file__).with_name("fuel.py"))])).get(Domain)


async def put(domain, name, user_id="", **prices):
    dataset = domain.registry.datasets[name]
    async with domain.write(dataset, user_id) as write:
        return await write.put(*(dataset.record(code=code, euros=euros) for code, euros in prices.items()))


async def held(world, domain, name):
    return {code: price.euros for code, price in (await world.all(domain.registry.datasets[name])).items()}


async def test_a_snapshot_keeps_its_records_and_only_changes_are_stored(domain):
    prices = domain.registry.datasets["prices"]
    assert await put(domain, "prices", SVO=1, LED=2, KZN=3) == 3
    before = await domain.world()
    assert await put(domain, "prices", SVO=1, LED=5) == 1
    async with domain.write(prices) as write:
        assert await write.delete("KZN", "AER") == 1
        assert [await write.changed_since(1, [key]) for key in ("SVO", "LED")] == [False, True]

    assert (await before.get(prices, "LED")).euros == 2
    assert await held(before, domain, "prices") == {"KZN": 3, "LED": 2, "SVO": 1}
    assert await held(now := await domain.world(), domain, "prices") == {"LED": 5, "SVO": 1}
    assert now.snapshot.data_revision == before.snapshot.data_revision

    await prune(domain.sql, [prices], timedelta(0))
    assert await domain.sql.run(select(func.count()).where(records.c.dataset == "prices")) == [(2,)]


async def test_a_record_may_be_written_and_deleted_more_than_once_in_a_write(domain):
    prices = domain.registry.datasets["prices"]
    async with domain.write(prices) as write:
        for euros in (1, 2):
            await write.put(prices.record(code="SVO", euros=euros))
        await write.delete("SVO")
        await write.put(prices.record(code="SVO", euros=3))
    assert await held(await domain.world(), domain, "prices") == {"SVO": 3}


async def test_a_person_reads_only_their_own_records(domain):
    await put(domain, "orders", "anna", SVO=1)
    await put(domain, "orders", "boris", LED=2)
    seen = [await held(await domain.world(user), domain, "orders") for user in ("anna", "boris", "")]
    assert seen == [{"SVO": 1}, {"LED": 2}, {}]


@pytest.mark.parametrize(
    ("reads", "dataset", "written", "changes"),
    [
        ("record", "prices", {"LED": 1}, []),
        ("record", "prices", {"SVO": 1}, ["Prices: “SVO” changed."]),
        ("list", "prices", {"LED": 1}, ["Prices: the data changed."]),
        ("verdict", "quotes", {"SVO": 1}, []),
        ("verdict", "quotes", {"SVO": 3}, ["Fuel is dear."]),
    ],
)
async def test_a_card_goes_stale_by_what_it_read(domain, reads, dataset, written, changes):
    chat, decisions = {"user_id": "anna", "session_id": new_id()}, Decisions(domain)
    use = ToolUse(snapshot=(await domain.world(**chat)).snapshot, tool="fuel_order", arguments={"by": reads})
    proposal_id = (await domain.use_tool(use)).proposal.card.proposal_id
    await decisions.sync(Offers(**chat, proposal_ids=[proposal_id]))
    await put(domain, dataset, **written)

    decided = await decisions.decide(Decision(**chat, proposal_id=proposal_id, version=1, decision="approve"))
    assert [change.message for change in decided.card.changes] == changes
    assert await held(await domain.world("anna"), domain, "orders") == ({} if changes else {reads: 0})
