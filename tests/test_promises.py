"""A random person sends, repeats, cancels, moves, edits, confirms and suffers restarts. The five promises hold."""

import asyncio
import contextlib
from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from app.bootstrap import all_routes, open_runtime
from app.platform.identity.keys import Keys
from app.platform.web.server import listen, serving_http
from app.settings import Settings
from tests.support.client import User, command, uid
from tests.support.model_server import Reply, question, tool_results

MODULES = ("domain", "llm", "agent", "core")
LOOK = "[position_get()['lat'], flight_get('PR1')['travel_minutes']]"
PICK = st.integers(0, 20)


@dataclass
class Sent:
    request_id: str
    text: str
    saw: list
    """The latitude and travel time when it was sent."""
    world: tuple
    """The position, data and plan versions that its card shows."""
    cancelled: bool = False
    final: dict | None = None


class Server:
    """The modules in this process. `crash` ends them with no draining, which leaves leases to lapse."""

    def __init__(self, database_url, model):
        self.settings = Settings(
            _env_file=None, database_url=database_url, llm_url=model.url, auth="keys", messages_per_minute=10**6
        )
        self.key = self.other_key = None

    async def start(self):
        self.stack = contextlib.AsyncExitStack()
        listener = self.stack.enter_context(listen("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        runtime = await self.stack.enter_async_context(open_runtime(self.settings, MODULES))
        await self.stack.enter_async_context(serving_http(runtime, all_routes(MODULES), listener))
        self.key = self.key or await Keys(runtime.database).add("owner", "admin")
        self.other_key = self.other_key or await Keys(runtime.database).add("stranger", "admin")
        self.user = await self.stack.enter_async_context(User(url, self.key))
        self.stranger = await self.stack.enter_async_context(User(url, self.other_key))

    async def crash(self):
        await self.stack.aclose()


def machine_for(server, model, loop):
    def wait(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    class Person(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.session, self.plan, self.sent = uid(), uid(), []
            self.lat, self.moves, self.edits, self.saved, self.restarts = 55.7, 0, 0, 0, 0
            self.model_may_answer = asyncio.Event()
            model.script = self.script
            self.edit()

        def script(self, body):
            if not (results := tool_results(body)):
                return Reply([self.model_may_answer], tool=("run_code", {"code": LOOK}))
            if question(body) == "fail":
                return Reply("Half", cut=True)
            if question(body) == "save":
                return Reply(tool=("plan_save", {"name": self.plan, "airport_codes": ["SVO"], "flight_number": "PR1"}))
            return Reply(str(results[0]))

        @property
        def world(self):
            return self.moves, self.edits, self.saved

        def pick(self, index):
            return self.sent[index % len(self.sent)]

        def ref(self, sent):
            return {"request_id": sent.request_id, "session_id": self.session}

        @precondition(lambda self: sum(sent.final is None for sent in self.sent) < 7)
        @rule(text=st.sampled_from(["ask", "save", "save", "fail"]))
        def send(self, text):
            self.sent.append(sent := Sent(uid(), text, [self.lat, self.travel], self.world))
            wait(server.user.say(text, self.session, sent.request_id, wait=False))

        @precondition(lambda self: self.sent)
        @rule(index=PICK)
        def repeat(self, index):
            sent = self.pick(index)
            wait(server.user.say(sent.text, self.session, sent.request_id, wait=False))

        @precondition(lambda self: self.sent)
        @rule(index=PICK)
        def cancel(self, index):
            sent = self.pick(index)
            sent.cancelled = True
            assert wait(server.user.cancel(self.ref(sent)))["status"] in ("CANCELLED", "DONE", "FAILED")

        @rule()
        def move(self):
            self.lat, self.moves = round(self.lat + 0.1, 1), self.moves + 1
            wait(server.user.move(self.session, self.lat, 37.6))

        @rule()
        def edit(self):
            self.edits += 1
            self.travel = self.edits
            flight = {"to": "SVO", "departure_in_minutes": 300, "travel_minutes": self.travel, "buffer_minutes": 0}
            wait(server.user.ok("PUT", "/core/domain/flights/PR1", body=flight))

        @rule()
        def let_the_model_finish(self):
            loop.call_soon_threadsafe(self.model_may_answer.set)
            for sent in self.sent:
                wait(server.user.settled(self.ref(sent)))
            self.model_may_answer = asyncio.Event()

        @precondition(lambda self: any(sent.text == "save" for sent in self.sent))
        @rule(decision=st.sampled_from(["approve", "approve", "reject"]), times=st.integers(1, 2))
        def confirm(self, decision, times):
            self.let_the_model_finish()
            sent = next(sent for sent in reversed(self.sent) if sent.text == "save")
            for _ in range(times):
                reply = wait(server.user.state(self.ref(sent)))
                if reply["status"] != "AWAITING_CONFIRMATION":
                    return
                assert wait(server.stranger.confirm(reply, decision))[0] == 404
                _, after = wait(server.user.confirm(reply, decision))
                stale = decision == "approve" and sent.world != self.world
                assert after["status"] == ("AWAITING_CONFIRMATION" if stale else "DONE")
                assert wait(server.user.confirm(reply, decision))[0] == (409 if stale else 200)
                self.saved += decision == "approve" and not stale
                sent.world = self.world
                if stale:
                    assert command(after, "SHOW_PROPOSAL")["proposal"]["route"]["geometry"][0][1] == self.lat

        @precondition(lambda self: self.sent and self.restarts < 1)
        @rule()
        def restart(self):
            self.restarts += 1
            wait(server.crash())
            wait(server.start())

        @invariant()
        def promises_hold(self):
            turns = wait(server.user.history(self.session))
            assert [turn["request_id"] for turn in turns] == [sent.request_id for sent in self.sent], (
                "nothing lost or twice"
            )
            assert sum(turn["status"] == "RUNNING" for turn in turns) <= 1
            for sent, turn in zip(self.sent, turns, strict=True):
                assert sent.final in (None, turn), "an ended request never changes"
                if turn["status"] in ("DONE", "FAILED", "CANCELLED"):
                    sent.final = turn
                assert all(step["result"] == sent.saw for step in turn["steps"][:1]), "frozen input"
                assert turn["status"] != ("DONE" if sent.text == "fail" else "FAILED"), "failure is reported as failure"
                assert turn["status"] != "CANCELLED" or sent.cancelled
            view = wait(server.user.view(self.session))
            saved = [plan["version"] for plan in view["plans"] if plan["name"] == self.plan]
            assert saved == [self.saved] * (self.saved > 0), "only an approval writes"
            assert view["position"]["lat"] == self.lat
            assert wait(server.stranger.call("GET", "/core/history", self.session))[0] == 404, "the app owns identity"

        def teardown(self):
            self.let_the_model_finish()
            self.promises_hold()

    return Person


async def test_the_promises_hold_whatever_a_person_does(database_url, model, monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_LEASE_S", "1")
    monkeypatch.setenv("CHAT_AGENT_MAX_ATTEMPTS", "100")
    server = Server(database_url, model)
    await server.start()
    try:
        machine = machine_for(server, model, asyncio.get_running_loop())
        await asyncio.to_thread(
            run_state_machine_as_test, machine, settings=settings(max_examples=15, stateful_step_count=25)
        )
    finally:
        await server.crash()
