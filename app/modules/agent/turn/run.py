"""Runs one attempt to its end, and says what to store."""

import asyncio
from dataclasses import dataclass

import structlog

from app.contracts.agent import DEADLINE, INTERRUPTED
from app.contracts.base import Traced, new_id
from app.contracts.errors import INTERNAL, Refusal
from app.contracts.features import GET_BRIEFING, RUN_COMMAND, BriefingQuery, CommandUse
from app.contracts.llm import GET_LLM_STATUS
from app.contracts.replies import Figure
from app.modules.agent import strings
from app.modules.agent.checks.drawings import drawn_codes
from app.modules.agent.outages import patiently
from app.modules.agent.requests.attempt import Attempt
from app.modules.agent.requests.history import History, PastTurn
from app.modules.agent.requests.proposals import Proposals, showing, verdict
from app.modules.agent.requests.records import Ending, Exchange, Request
from app.modules.agent.sandbox.artifacts import Artifacts
from app.modules.agent.sandbox.monty import Sandbox
from app.modules.agent.sandbox.plain_values import compact_json
from app.modules.agent.settings import AgentSettings
from app.modules.agent.turn.coaching import Coach
from app.modules.agent.turn.conversation import Conversation
from app.modules.agent.turn.loop import Turn, run_loop
from app.modules.agent.turn.model import GatewayModel
from app.modules.agent.turn.prompt import Audience, Prefixes, user_message
from app.modules.agent.turn.record import TurnRecord
from app.modules.agent.turn.review import Review
from app.modules.agent.turn.tools import Toolbox

log = structlog.get_logger()


@dataclass(frozen=True)
class Turns:
    tuning: AgentSettings
    history: History
    proposals: Proposals
    prefixes: Prefixes
    sandbox: Sandbox
    artifacts: Artifacts

    async def run(self, attempt: Attempt) -> Ending:
        request, seconds = attempt.request, attempt.runtime.settings.request_deadline_s
        try:
            if request.attempts - request.handovers > self.tuning.max_attempts:
                raise Refusal(INTERRUPTED, strings.INTERRUPTED(count=self.tuning.max_attempts))
            async with asyncio.timeout(seconds):
                past = await patiently(lambda: self._past(request))
                toolbox = Toolbox(attempt, self.sandbox, self.artifacts, self.tuning.max_result_bytes)
                return await (_command if request.source == "command" else self._question)(attempt, past, toolbox)
        except TimeoutError:
            failure = Refusal(DEADLINE, strings.DEADLINE(seconds=seconds))
        except Refusal as refusal:
            failure = refusal
        except Exception:
            log.exception("attempt failed", request_id=request.request_id)
            failure = Refusal(INTERNAL, strings.INTERNAL())
        return Ending(status="FAILED", outcome=attempt.outcome(errors=failure.problems, partial_text=attempt.text))

    async def _question(self, attempt: Attempt, past: list[PastTurn], toolbox: Toolbox) -> Ending:
        request = attempt.request
        status = await attempt.ask(GET_LLM_STATUS, Traced(**request.envelope()))
        query = BriefingQuery(
            **request.envelope(),
            snapshot=request.snapshot,
            text=request.text,
            small_model=status.small,
            earlier_text=past[-1].text if past else "",
        )
        briefing = await attempt.ask(GET_BRIEFING, query)
        audience = Audience(True, request.inbound.language, status.few_examples) if status.small else Audience(False)
        prefix = await patiently(lambda: self.prefixes.get(briefing, audience))
        conversation = Conversation(past, user_message(request.text, briefing), request.position)
        coach = Coach(attempt, conversation, status.small)
        review = Review(attempt, TurnRecord(attempt, past, briefing, toolbox), coach)
        model = GatewayModel(attempt, prefix, conversation, coach, self.tuning.max_steps)

        def stopped() -> Ending:
            """Later prompts hold what had been written, so that the model can be asked to go on."""
            warnings, figures = review.check(attempt.text)
            outcome = attempt.outcome(result=attempt.text, figures=figures, warnings=[*attempt.warnings, *warnings])
            context = conversation.context(attempt.text, conversation.exchanges(), drawn_codes(attempt.client_events))
            return Ending(status="CANCELLED", outcome=outcome, context=context if attempt.text.strip() else None)

        attempt.stopped = stopped
        answer, figures = await review.conclude(await run_loop(Turn(prefix, conversation, toolbox, review), model))
        if model.latest.truncated:
            attempt.warn("truncated", strings.TRUNCATED())
        return _ending(attempt, conversation, conversation.exchanges(), answer, figures)

    async def _past(self, request: Request) -> list[PastTurn]:
        past = await self.history.window(request.session_id)
        if any(turn.undecided for turn in past):
            await self.proposals.sync(request.session_id)
            past = await self.history.window(request.session_id)
        return [*await self.history.given(request, past), *past]


async def _command(attempt: Attempt, past: list[PastTurn], toolbox: Toolbox) -> Ending:
    request = attempt.request
    use = CommandUse(**request.envelope(), snapshot=request.snapshot, text=request.text, call=request.inbound.call)
    command = await attempt.ask(RUN_COMMAND, use)
    exchanges = []
    for taken in command.steps:
        step, call_id = taken.step, f"call_{new_id()[:8]}"
        result = compact_json(await toolbox.replay(step, taken.output, call_id))
        if not taken.output.proposal:
            exchanges.append(Exchange(id=call_id, tool=step.tool, arguments=step.arguments, result=result))
    if command.problems:
        return Ending(status="FAILED", outcome=attempt.outcome(errors=command.problems))
    answer = command.text.in_language(request.inbound.language)
    return _ending(attempt, Conversation(past, request.text, request.position), exchanges, answer, [])


def _ending(
    attempt: Attempt, conversation: Conversation, exchanges: list[Exchange], answer: str, figures: list[Figure]
) -> Ending:
    drawn, language = drawn_codes(attempt.client_events), attempt.request.inbound.language
    if (proposal := attempt.proposal) is None:
        outcome = attempt.outcome(result=answer, figures=figures)
        return Ending(status="DONE", outcome=outcome, context=conversation.context(answer, exchanges, drawn))
    ids = {"proposal_id": proposal.card.proposal_id, "tool_call_id": attempt.proposal_call_id}
    return Ending(
        status="AWAITING_CONFIRMATION",
        outcome=showing(attempt.outcome(words=answer, figures=figures, **ids), proposal, language),
        context=conversation.context(verdict(proposal, language), exchanges, drawn | {"proposal": "unsaved"}),
    )
