"""Scripted stand-ins for OpenAI and Ollama. Both answer as `ModelServer` does, once a request is to their liking."""

import json

from aiohttp import web

from tests.support.model_server import ModelServer

# The request fields of OpenAI's reference for chat completions.
OPENAI_FIELDS = """model messages audio frequency_penalty logit_bias logprobs max_completion_tokens max_tokens metadata
modalities n parallel_tool_calls prediction presence_penalty reasoning_effort response_format seed service_tier stop
store stream stream_options temperature tool_choice tools top_logprobs top_p user verbosity""".split()  # noqa: SIM905


def refusal(message, param=None, code=None, status=400):
    error = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    return web.json_response({"error": error}, status=status)


class StandIn(ModelServer):
    """`refused` holds the bodies that were turned away."""

    owner = ""

    def __init__(self, *models):
        super().__init__()
        self.models, self.refused = models, []

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def _handle(self, request):
        body = json.loads(await request.read() or "{}")
        if request.path == "/v1/models":
            return web.json_response({"data": [{"id": name, "owned_by": self.owner} for name in self.models]})
        if request.path != "/v1/chat/completions":
            return self.other_route(request.path, body)
        if (objection := self.objection(body)) is not None:
            self.refused.append(body)
            return objection
        return await self._chat(request)

    def other_route(self, path, body):
        return refusal(f"Invalid URL ({path})", status=404)


class StrictOpenAi(StandIn):
    """One objection at a time, in the shapes that OpenAI's API sends. Never compared with the live service."""

    owner = "system"

    def objection(self, body):
        model = body["model"]
        if model not in self.models:
            return refusal(f"The model `{model}` does not exist.", code="model_not_found", status=404)
        reasons = not model.startswith("gpt-4")
        for name in body:
            if name in OPENAI_FIELDS and (reasons or name != "reasoning_effort"):
                continue
            if reasons:
                return refusal(f"Unknown parameter: '{name}'.", name, "unknown_parameter")
            return refusal(f"Unrecognized request argument supplied: {name}")
        objection = self._in_messages(body)
        return self._as_a_reasoning_model(body) if objection is None and reasons else objection

    @staticmethod
    def _in_messages(body):
        if "tools" not in body and (stray := {"tool_choice", "parallel_tool_calls"} & body.keys()):
            return refusal(f"'{min(stray)}' is only allowed when 'tools' are specified.", min(stray))
        unanswered = set()
        for number, message in enumerate(body["messages"]):
            if message["role"] == "tool" and message["tool_call_id"] in unanswered:
                unanswered.remove(message["tool_call_id"])
            elif unanswered or message["role"] == "tool":
                return refusal("Each tool call must be followed by its tool message.", f"messages.[{number}].role")
            unanswered |= {call["id"] for call in message.get("tool_calls", ())}
            if any(len(call_id) > 40 for call_id in unanswered):
                return refusal("String too long.", f"messages[{number}].tool_calls[0].id", "string_above_max_length")
        return None

    @staticmethod
    def _as_a_reasoning_model(body):
        model = body["model"]
        for name in ("max_tokens", *(("temperature", "parallel_tool_calls") if model == "o3-mini" else ())):
            if name in body:
                instead = " Use 'max_completion_tokens' instead." if name == "max_tokens" else ""
                message = f"Unsupported parameter: '{name}' is not supported with this model.{instead}"
                return refusal(message, name, "unsupported_parameter")
        if body.get("temperature", 1) != 1:
            message = "Unsupported value: 'temperature' does not support 0 with this model."
            return refusal(message, "temperature", "unsupported_value")
        if model.startswith("gpt-5.6") and "tools" in body and body.get("reasoning_effort") != "none":
            return refusal(f"Function tools with reasoning_effort are not supported for {model}.", "reasoning_effort")
        return None


class Ollama(StandIn):
    """The replies of Ollama 0.24. A model whose name starts with `plain` has no tools."""

    owner = "library"

    def __init__(self, *models, context=4096):
        super().__init__(*models)
        self.context, self.loaded = context, set()

    def _find(self, body):
        name = body["model"].lower()
        return next((model for model in self.models if model in (name, f"{name}:latest")), None)

    def objection(self, body):
        if (model := self._find(body)) is None:
            return refusal(f"model '{body['model']}' not found", status=404)
        if model.startswith("plain") and "tools" in body:
            return refusal(f"{model} does not support tools")
        return None

    def other_route(self, path, body):
        if path == "/api/ps":
            running = [{"name": name, "context_length": self.context} for name in self.loaded]
            return web.json_response({"models": running})
        if path not in ("/api/show", "/api/generate") or (model := self._find(body)) is None:
            return web.Response(status=404, text="404 page not found")
        if path == "/api/generate":
            self.loaded.add(model)
            return web.json_response({"done": True, "done_reason": "load"})
        capabilities = ["completion"] if model.startswith("plain") else ["completion", "tools"]
        return web.json_response({"capabilities": capabilities, "model_info": {"general.parameter_count": 8 * 10**9}})
