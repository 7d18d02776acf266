"""Runs one attempt to its end, and says what to store."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

import structlog

from app.contracts.agent import DEADLINE, INTERRUPTED
from app.contracts.base import Traced
from app.contracts.errors import INTERNAL, Refusal
from app.contracts.llm import GET_LLM_STATUS
from app.contracts.replies import Figure, Status
from app.contracts.snapshots import FIND_MENTIONS
from app.modules.agent.artifacts import Artifacts
from app.modules.agent.attempt import Attempt
from app.modules.agent.commands import SlashCommand
from app.modules.agent.conversation import Conversation
from app.modules.agent.history import History, PastTurn
from app.modules.agent.loop import run_loop
from app.modules.agent.outages import patiently
from app.modules.agent.phrases import phrase
from app.modules.agent.prompt import prefix_messages, user_message
from app.modules.agent.proposals import Proposals, offered
from app.modules.agent.records import Context, Outcome
from app.modules.agent.sandbox import Sandbox
from app.modules.agent.settings import AgentSettings
from app.modules.agent.tools import Toolbox
from app.modules.agent.turn import Turn

log = structlog.get_logger()


class Ending(NamedTuple):
    status: Status
    outcome: Outcome
    context: Context | None = None


@dataclass(frozen=True)
class Runner:
    tuning: AgentSettings
    history: History
    proposals: Proposals
    sandbox: Sandbox
    artifacts: Artifacts

    async def run(self, attempt: Attempt) -> Ending:
        request, seconds = attempt.request, attempt.runtime.settings.request_deadline_s
        try:
            if request.attempts - request.handovers > self.tuning.max_attempts:
                message = f"The server stopped {self.tuning.max_attempts} times while working on this. Send it again."
                raise Refusal(INTERRUPTED, message)
            async with asyncio.timeout(seconds):
                return await self._answer(attempt)
        except TimeoutError:
            failure = Refusal(DEADLINE, f"No answer within {seconds:g} s. Try again, or raise CHAT_AGENT_DEADLINE_S.")
        except Refusal as refusal:
            failure = refusal
        except Exception:
            log.exception("attempt failed", request_id=request.request_id)
            failure = Refusal(INTERNAL, "An internal error. The server's log has the details.")
        return Ending("FAILED", attempt.outcome(errors=failure.problems))

    async def _answer(self, attempt: Attempt) -> Ending:
        request = attempt.request
        past = await patiently(lambda: self._past(request.session_id))
        toolbox = Toolbox(attempt, self.sandbox, self.artifacts, self.tuning.max_result_bytes)
        figures: list[Figure] = []
        if request.source == "command":
            conversation = Conversation([], past, request.text, request.position)
            answer = await SlashCommand(toolbox, conversation, request.inbound.language).run(request.text)
        else:
            model = await patiently(lambda: attempt.runtime.bus.call(GET_LLM_STATUS, Traced(**request.envelope())))
            mentions = await toolbox.ask_domain(FIND_MENTIONS, text=request.text)
            question = user_message(request.text, mentions.airports, model.small)
            prefix = prefix_messages(model.small, request.inbound.language, model.name)
            conversation = Conversation(prefix, past, question, request.position)
            turn = Turn(attempt, toolbox, conversation, past, self.tuning.max_steps, model.small)
            answer, figures = turn.conclude(await run_loop(turn))
        outcome = attempt.outcome(result=answer, figures=figures, offer=attempt.offer)
        if attempt.offer is None:
            return Ending("DONE", outcome, conversation.context(answer, attempt.routed(), attempt.marked()))
        context = conversation.context(phrase("waiting", request.inbound.language), attempt.routed(), attempt.marked())
        return Ending("AWAITING_CONFIRMATION", offered(request, outcome), context)

    async def _past(self, session_id: str) -> list[PastTurn]:
        past = await self.history.window(session_id)
        if not any(turn.undecided for turn in past):
            return past
        await self.proposals.sync(session_id)
        return await self.history.window(session_id)
