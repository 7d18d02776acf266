"""The four tools, for the model and for slash commands alike. None changes the user's data."""

import time
from collections.abc import Awaitable, Callable

from app.contracts.base import Json, JsonObject, Message
from app.contracts.errors import BAD_REQUEST, Refusal
from app.contracts.replies import ClientEvent, Step
from app.contracts.snapshots import (
    BUILD_ROUTE,
    GET_PLACES,
    PREPARE_CARD,
    READ,
    Offer,
    PlanDraft,
)
from app.contracts.subjects import Call, ReplyT, RequestT
from app.modules.agent import metrics
from app.modules.agent.artifacts import Artifacts
from app.modules.agent.attempt import Attempt
from app.modules.agent.outages import is_outage, patiently
from app.modules.agent.plain_values import compact_json
from app.modules.agent.prompt import sandbox_error
from app.modules.agent.sandbox import CodeFailed, Sandbox

# A reply, with everything that it drew, must fit one message on the bus.
_MAX_DRAWN_BYTES = 400_000


class Toolbox:
    def __init__(self, attempt: Attempt, sandbox: Sandbox, artifacts: Artifacts, max_result_bytes: int) -> None:
        self._attempt = attempt
        self._request = attempt.request
        self._sandbox = sandbox
        self._artifacts = artifacts
        self._max_result_bytes = max_result_bytes
        self._drawn_bytes = 0
        self.failure: Refusal | None = None
        """Why the latest call failed, if it did."""

    async def call(self, tool: str, arguments: JsonObject, call_id: str) -> Json:
        """A failure that the caller could put right is a result, `{"error": ...}`; an outage is raised."""
        actions: dict[str, Callable[[], Awaitable[Json]]] = {
            "run_code": lambda: self._run_code(arguments["code"]),
            "map_show_points": lambda: self._show_points(arguments["codes"]),
            "map_show_route": lambda: self._show_route([*(arguments.get("via") or []), arguments["code"]]),
            "plan_save": lambda: self._propose(PlanDraft.model_validate(arguments), call_id),
        }
        await self._attempt.report(Step(tool=tool, arguments=arguments), finished=False)
        started = time.perf_counter()
        try:
            result, self.failure = await actions[tool](), None
        except Refusal as refusal:
            if is_outage(refusal):
                raise
            result, self.failure = {"error": str(refusal)}, refusal
        metrics.TOOL_CALLS.labels(tool, "error" if self.failure else "ok").inc()
        duration_ms = round((time.perf_counter() - started) * 1000)
        step = Step(tool=tool, arguments=arguments, result=result, duration_ms=duration_ms)
        await self._attempt.report(step, finished=True)
        return result

    async def ask_domain(self, subject: Call[RequestT, ReplyT], **fields: object) -> ReplyT:
        query = subject.request(**self._request.envelope(), snapshot=self._request.inbound.snapshot, **fields)
        return await patiently(lambda: self._attempt.runtime.bus.call(subject, query))

    async def _run_code(self, code: str) -> Json:
        try:
            value = await self._sandbox.run(code, self._read)
        except CodeFailed as error:
            raise Refusal(BAD_REQUEST, sandbox_error(code, str(error))) from None
        if len(compact_json(value).encode()) <= self._max_result_bytes:
            return value
        return await patiently(lambda: self._artifacts.store(self._request, value))

    async def _read(self, function: str, args: list[Json], kwargs: JsonObject) -> Json:
        if function == "artifact_read":
            return await patiently(lambda: self._artifacts.read(self._request.session_id, args, kwargs))
        return (await self.ask_domain(READ, function=function, args=args, kwargs=kwargs)).value

    async def _show_points(self, codes: list[str]) -> Json:
        places = await self.ask_domain(GET_PLACES, codes=codes)
        self._reserve_room(places)
        await self._attempt.draw(ClientEvent(command="SET_AIRPORTS", payload=places.model_dump()))
        return {"drawn": [airport.code for airport in places.airports]}

    async def _show_route(self, codes: list[str]) -> Json:
        route = await self.ask_domain(BUILD_ROUTE, codes=codes)
        self._reserve_room(route)
        await self._attempt.draw(ClientEvent(command="BUILD_ROUTE", payload={"route": route.model_dump()}))
        result = {"drawn": "route", "to": route.airports[-1].code, "distance_km": route.distance_km}
        closed = [airport.code for airport in route.airports if airport.status == "closed"]
        return result | ({"closed": closed} if closed else {})

    def _reserve_room(self, drawing: Message) -> None:
        self._drawn_bytes += len(drawing.model_dump_json().encode())
        if self._drawn_bytes > _MAX_DRAWN_BYTES:
            raise Refusal(BAD_REQUEST, "Not drawn: this answer has put too much on the map already.")

    async def _propose(self, plan: PlanDraft, call_id: str) -> Json:
        if self._attempt.offer:
            raise Refusal(BAD_REQUEST, "One message can propose only one plan.")
        card = await self.ask_domain(PREPARE_CARD, plan=plan)
        snapshot = self._request.inbound.snapshot
        self._attempt.offer = Offer(
            request_id=self._request.request_id, tool_call_id=call_id, snapshot=snapshot, card=card
        )
        return {"proposed": card.name, "airport_codes": card.airport_codes}
