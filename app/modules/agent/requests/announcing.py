"""Telling pages and waiting callers about a request."""

from app.contracts.agent import SETTLED
from app.contracts.events import ClientCommand, CommandTrace
from app.contracts.replies import UNFINISHED, ClientEvent
from app.modules.agent.requests.records import Request
from app.platform.runtime import Runtime


async def announce_status(runtime: Runtime, request: Request) -> None:
    reply = request.reply()
    await runtime.notify(request.user_id, "request_status", reply)
    if request.status not in UNFINISHED:
        await runtime.bus.publish(SETTLED.to(request.request_id), reply)


async def announce_command(
    runtime: Runtime, request: Request, event: ClientEvent, attempt_id: str, generation_id: str
) -> None:
    trace = CommandTrace(
        session_id=request.session_id,
        request_id=request.request_id,
        attempt_id=attempt_id,
        generation_id=generation_id,
        attempt_index=request.attempts - 1,
    )
    artifacts = {"all": ["ui"], "last": "ui", "payload": {"ui": {"data": event.payload}}}
    await runtime.notify(
        request.user_id, "client", ClientCommand(command=event.command, trace=trace, artifacts=artifacts)
    )
