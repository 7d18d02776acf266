from datetime import UTC, datetime

from app.contracts.agent import AgentInbound
from app.contracts.geo import Position
from app.contracts.llm import Delta
from app.contracts.snapshots import Snapshot
from app.modules.agent.attempt import Attempt
from app.modules.agent.queue import Queue
from app.modules.agent.records import Outcome
from app.modules.agent.settings import AgentSettings
from tests.support.client import uid
from tests.support.postgres import query


async def queued(runtime):
    snapshot = Snapshot(
        snapshot_id="s",
        user_id="u",
        taken_at=datetime.now(UTC),
        position=Position(lat=0, lon=0, revision=0),
        data_revision=1,
        plans_revision=0,
    )
    queue = Queue(runtime.database, AgentSettings(), None)
    fields = {"user_id": "u", "text": "hi", "turn_id": "t", "snapshot_id": "s", "source": "typed", "language": "en"}
    await queue.add(AgentInbound(session_id=uid(), request_id=uid(), snapshot=snapshot, **fields))
    return queue


async def test_a_worker_that_lost_its_lease_can_write_nothing(start_runtime, database_url):
    queue = await queued(await start_runtime())
    (stale,) = await queue.claim("first", 1, 1)
    assert await queue.claim("second", 1, 1) == []
    query(database_url, "UPDATE requests SET lease_until = now() - interval '1 second'")
    await queue.requeue_lapsed()
    (fresh,) = await queue.claim("second", 1, 1)
    assert await queue.renew("first", [stale.request_id]) == set()
    assert not await queue.finish(stale, "DONE", Outcome(result="stale"), None)
    assert await queue.finish(fresh, "DONE", Outcome(result="fresh"), None)
    assert (await queue.get(fresh.request_id)).outcome.result == "fresh"


async def test_foreign_late_and_repeated_deltas_are_dropped_without_gaps(start_runtime):
    runtime = await start_runtime()
    attempt = Attempt(runtime, (await (await queued(runtime)).claim("worker", 1, 1))[0])

    def sequence_of(index, text, **changed):
        ids = {"request_id": "r", "attempt_id": attempt.id, "generation_id": attempt.generation_id} | changed
        fragment = attempt.take(Delta(**ids, index=index, text=text))
        return fragment and fragment.sequence

    attempt.begin_generation()
    first = attempt.generation_id
    assert [sequence_of(0, "a"), sequence_of(0, "a"), sequence_of(1, "x", attempt_id="other")] == [1, None, None]
    attempt.end_generation()
    assert sequence_of(1, "late") is None
    attempt.begin_generation()
    assert [sequence_of(0, "old", generation_id=first), sequence_of(0, "b"), sequence_of(1, "c")] == [None, 2, 3]
    assert (attempt.draft().outcome.result, attempt.draft().sequence) == ("bc", 3)
