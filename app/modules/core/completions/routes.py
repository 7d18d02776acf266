from functools import partial
from typing import Any

from litestar import Request, Response, Router, get, post
from litestar.params import FromPath, JSONBody
from litestar.response import Stream

from app.contracts.base import new_id
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.replies import Usage
from app.contracts.words import Phrase
from app.modules.core.completions.chores import answer_chore
from app.modules.core.completions.errors import check_model, check_supported, respond_as_openai
from app.modules.core.completions.exchange import Exchange, completion
from app.modules.core.completions.shapes import Completion, CompletionBody, ListedModel, ListedModels
from app.modules.core.completions.streaming import events
from app.modules.core.links import page_url
from app.platform.web.access import USER, Caller

# A body holds the whole conversation. One with an image must get far enough to be refused by name.
_MAX_BODY_BYTES = 8 << 20
_UNBUFFERED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_NO_SUCH_API = Phrase(
    "completions.no_such_api",
    "chat-agent has no /v1/{name}. Of OpenAI's API it has /v1/chat/completions and /v1/models.",
    "В chat-agent нет /v1/{name}. Из API OpenAI есть только /v1/chat/completions и /v1/models.",
)


@get("/models", opt=USER)
async def list_models() -> ListedModels:
    """As OpenAI's API lists models. The only one is the agent."""
    return ListedModels()


@get("/models/{model:str}", opt=USER)
async def read_model(model: FromPath[str]) -> ListedModel:
    """One entry of that list."""
    check_model(model)
    return ListedModel(id=model)


@post("/chat/completions", opt=USER, status_code=200, request_max_body_size=_MAX_BODY_BYTES)
async def complete_chat(
    caller: Caller, data: JSONBody[CompletionBody], request: Request[Any, Any, Any]
) -> Response[Completion]:
    """Puts the last message to the agent, as OpenAI's API would to a model. With `stream`, as server-sent events."""
    check_model(data.model)
    if (chore := answer_chore(data)) is None:
        check_supported(data)
        exchange = await Exchange.begin(caller, data)
        request_id, finish = exchange.place.request_id, partial(exchange.finish, page_url(caller.runtime, request))
    else:
        request_id = new_id()
        finish = partial(_ready, completion(request_id, data.model, chore, Usage()))
    if data.stream:
        return Stream(events(data, request_id, finish), media_type="text/event-stream", headers=_UNBUFFERED)  # type: ignore[return-value]
    return Response(await finish())


async def _ready(answer: Completion) -> Completion:
    return answer


@post("/{api:path}", opt=USER, include_in_schema=False)
async def refuse_other(api: FromPath[str]) -> None:
    raise Refusal(NOT_FOUND, _NO_SUCH_API(name=api.lstrip("/")[:40]))


ROUTER = Router(
    "/v1",
    route_handlers=[list_models, read_model, complete_chat, refuse_other],
    exception_handlers={Exception: respond_as_openai},
)
