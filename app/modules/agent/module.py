from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from app.contracts.agent import ACT_ON_REQUEST, CANCEL, FORGET_CHAT_TURNS, GET_HISTORY, GET_MAP, SEARCH_TURNS, SUBMIT
from app.contracts.llm import DELTAS, GET_PREFIX, Prefix, PrefixQuery
from app.modules.agent.artifacts import Artifacts
from app.modules.agent.desk import Desk
from app.modules.agent.history import History
from app.modules.agent.prompt import TOOLS, prefix_messages
from app.modules.agent.proposals import Proposals
from app.modules.agent.queue import Queue
from app.modules.agent.runner import Runner
from app.modules.agent.sandbox import open_sandbox
from app.modules.agent.settings import AgentSettings
from app.modules.agent.worker import COMMAND_PLACES, GET_DRAFT, Worker
from app.platform.runtime import Module, Runtime, Wiring
from app.platform.tasks import Tasks

_RENEWALS_PER_LEASE = 4
_PRUNE_EVERY_S = 3600


async def _prefix(query: PrefixQuery) -> Prefix:
    return Prefix(messages=prefix_messages(query.small_model, model_name=query.model_name), tools=TOOLS)


@asynccontextmanager
async def run(runtime: Runtime) -> AsyncIterator[None]:
    settings, tuning = runtime.settings, AgentSettings()
    queue = Queue(runtime.database, tuning, None if settings.auth == "none" else settings.messages_per_minute)
    history, artifacts, proposals = History(runtime.database), Artifacts(runtime.database), Proposals(runtime, queue)

    async def prune_artifacts() -> None:
        await artifacts.prune(timedelta(days=settings.keep_days))

    async with Wiring(runtime.bus) as wiring:
        sandbox = await wiring.enter_async_context(open_sandbox(tuning, settings.active_request_limit + COMMAND_PLACES))
        worker = Worker(runtime, queue, Runner(tuning, history, proposals, sandbox, artifacts))
        wiring.push_async_callback(worker.close)
        runtime.drains.append(worker.drain)
        desk = Desk(runtime, queue, history, proposals, worker)
        await wiring.subscribe(DELTAS, worker.on_delta)
        await wiring.subscribe(CANCEL, worker.on_cancel)
        await wiring.serve(GET_DRAFT.to(worker.id), worker.draft)
        await wiring.serve(SUBMIT, desk.submit)
        await wiring.serve(ACT_ON_REQUEST, desk.act)
        await wiring.serve(GET_HISTORY, desk.page)
        await wiring.serve(GET_MAP, desk.last_drawn)
        await wiring.serve(SEARCH_TURNS, desk.search)
        await wiring.serve(FORGET_CHAT_TURNS, desk.forget)
        await wiring.serve(GET_PREFIX, _prefix)
        tasks = await wiring.enter_async_context(Tasks())
        tasks.every(0, worker.take_work)
        tasks.every(tuning.lease_s / _RENEWALS_PER_LEASE, worker.keep_leases)
        tasks.every(_PRUNE_EVERY_S, prune_artifacts)
        yield


MODULE = Module(run=run)
