"""Asks a server which models it has, and what the one in use is like."""

from cachetools import TTLCache

from app.contracts.base import Json, JsonObject, storable
from app.contracts.errors import Refusal
from app.contracts.llm import MODEL_UNAVAILABLE
from app.contracts.llm_details import ServerKind
from app.modules.llm import strings
from app.modules.llm.card import ModelCard
from app.modules.llm.client import Client
from app.modules.llm.failures import KeyRejected, Rejected
from app.modules.llm.profiles import SMALL_BELOW_PARAMETERS, is_small

_OWNERS: dict[str, ServerKind] = {"vllm": "vllm", "llamacpp": "llama.cpp", "openai": "other", "system": "other"}
_REMEMBER_S = 60
_MOST_EXAMINED = 16
_OLLAMA_DEFAULT_CONTEXT = 4096


class Listing:
    def __init__(self, client: Client, model: str | None) -> None:
        self._client = client
        self._model = model
        self._not_ollama: TTLCache[str, bool] = TTLCache(1, _REMEMBER_S)
        self._shown: TTLCache[str, JsonObject] = TTLCache(2 * _MOST_EXAMINED, _REMEMBER_S)
        self._contexts: dict[str, int] = {}
        """What Ollama gave each model when it was last loaded."""

    async def describe(self, *, retry: bool = True) -> ModelCard:
        try:
            entries = _objects(await self._client.json("/v1/models", retry=retry), "data")
        except Rejected as rejection:
            # Some gateways list nothing, and a named model needs no list.
            if self._model is None or isinstance(rejection, KeyRejected):
                raise
            entries = []
        served = {storable(str(entry.get("id"))): entry for entry in entries}
        name = self._model or next(iter(served), None)
        if name is None:
            raise Refusal(MODEL_UNAVAILABLE, strings.NO_MODEL_LISTED())
        kind = _OWNERS.get(str(entries[0].get("owned_by"))) if entries else None
        if kind is None and (running := await self._running_on_ollama(name)) is not None:
            return await self._ollama_card(name, list(served), running)
        entry = served.get(name, {})
        meta = _object(entry, "meta")
        # vLLM, llama.cpp and OpenRouter each have their own name for it.
        context = entry.get("max_model_len") or meta.get("n_ctx") or entry.get("context_length")
        return ModelCard(
            name,
            _is_small(name, meta.get("n_params")),
            _positive(context),
            kind or "other",
            listed=name in served or not served,
            others=tuple(other for other in served if other != name),
        )

    async def load(self, card: ModelCard) -> ModelCard:
        """With no prompt, Ollama loads the model and generates nothing."""
        await self._optional("/api/generate", {"model": card.name, "stream": False})
        self._contexts.setdefault(_tagged(card.name), _OLLAMA_DEFAULT_CONTEXT)
        return await self.describe()

    async def _running_on_ollama(self, name: str) -> list[JsonObject] | None:
        if name in self._not_ollama:
            return None
        reply = await self._optional("/api/ps")
        if isinstance(reply.get("models"), list):
            return _objects(reply, "models")
        self._not_ollama[name] = True
        return None

    async def _ollama_card(self, name: str, served: list[str], running: list[JsonObject]) -> ModelCard:
        own, shown = _tagged(name), await self._show(name)
        loaded = next((model for model in running if _tagged(str(model.get("name"))) == own), None)
        if context := _positive((loaded or {}).get("context_length")):
            self._contexts[own] = context
        others = [other for other in served if _tagged(other) != own]
        listed = len(others) < len(served)
        if self._model is None or not listed or _lacks_tools(shown):
            unfit = [other for other in others[:_MOST_EXAMINED] if _lacks_tools(await self._show(other))]
            others = [other for other in others if other not in unfit]
        return ModelCard(
            name,
            _is_small(name, _object(shown, "model_info").get("general.parameter_count")),
            self._contexts.get(own),
            "ollama",
            listed=listed,
            others=tuple(others),
            lacks_tools=_lacks_tools(shown),
            # A model in Ollama's cloud is never loaded here.
            loaded=loaded is not None or "remote_host" in shown,
        )

    async def _show(self, name: str) -> JsonObject:
        if (shown := self._shown.get(name)) is None:
            shown = self._shown[name] = await self._optional("/api/show", {"model": name})
        return shown

    async def _optional(self, path: str, body: JsonObject | None = None) -> JsonObject:
        try:
            reply = await self._client.json(path, body, retry=False)
        except Rejected:
            return {}
        return reply if isinstance(reply, dict) else {}


def _tagged(name: str) -> str:
    """Ollama reads `Qwen3` as `qwen3:latest`."""
    return name.lower().removesuffix(":latest")


def _lacks_tools(shown: JsonObject) -> bool:
    capabilities = shown.get("capabilities")
    return isinstance(capabilities, list) and "tools" not in capabilities


def _is_small(name: str, parameters: Json) -> bool:
    return parameters < SMALL_BELOW_PARAMETERS if isinstance(parameters, int) else is_small(name)


def _positive(value: Json) -> int | None:
    return value if isinstance(value, int) and value > 0 else None


def _object(parent: JsonObject, name: str) -> JsonObject:
    return value if isinstance(value := parent.get(name), dict) else {}


def _objects(parent: Json, name: str) -> list[JsonObject]:
    items = parent.get(name) if isinstance(parent, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
