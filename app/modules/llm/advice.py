"""What to tell the person who runs a model server, in that server's own terms."""

from difflib import SequenceMatcher

from app.contracts.errors import Problem
from app.contracts.llm_details import ServerKind
from app.contracts.words import Phrase, Said, joined
from app.modules.llm.card import ModelCard

MODEL_WARNING = "model_warning"
_MOST_NAMED = 12

MORE_CONTEXT: dict[ServerKind, Phrase] = {
    "vllm": Phrase("llm.context.vllm", "Raise vLLM's --max-model-len.", "Увеличьте --max-model-len у vLLM."),
    "llama.cpp": Phrase("llm.context.llama", "Raise llama.cpp's --ctx-size.", "Увеличьте --ctx-size у llama.cpp."),
    "ollama": Phrase(
        "llm.context.ollama",
        "Start Ollama with OLLAMA_CONTEXT_LENGTH={wanted} or more, or raise num_ctx in the model's Modelfile.",
        "Запустите Ollama с OLLAMA_CONTEXT_LENGTH={wanted} или больше либо увеличьте num_ctx в Modelfile модели.",
    ),
    "other": Phrase("llm.context.other", "Give the server a longer context.", "Увеличьте контекст на сервере."),
}
TOOL_PARSING: dict[ServerKind, str] = {
    "vllm": "vLLM needs --enable-auto-tool-choice and the model's --tool-call-parser",
    "llama.cpp": "llama.cpp needs --jinja",
    "ollama": "`ollama show` must list tools among the model's capabilities",
    "other": "it must parse tool calls; vLLM needs the model's --tool-call-parser, and llama.cpp needs --jinja",
}

_NOT_CHOSEN = Phrase(
    "llm.not_chosen",
    "The server has several models, and {name} is used only because it is the first. Set CHAT_AGENT_LLM_MODEL.",
    "На сервере несколько моделей, и {name} выбрана лишь потому, что она первая. Задайте CHAT_AGENT_LLM_MODEL.",
)
_NOT_LISTED = Phrase(
    "llm.not_listed",
    "The server does not list the model {name}. Check CHAT_AGENT_LLM_MODEL.",
    "Модели {name} нет в списке сервера. Проверьте CHAT_AGENT_LLM_MODEL.",
)
_NO_TOOLS = Phrase(
    "llm.no_tools",
    "The model {name} cannot call tools, so it cannot answer here. Set CHAT_AGENT_LLM_MODEL to one that can.",
    "Модель {name} не умеет вызывать инструменты и отвечать не сможет. Укажите другую в CHAT_AGENT_LLM_MODEL.",
)
_CHOICES = Phrase("llm.choices", "{problem} Other choices: {names}.", "{problem} Другие варианты: {names}.")
_MORE = Phrase("llm.more_choices", "{count} more", "и ещё {count}")
_SHORT_CONTEXT = Phrase(
    "llm.short_context",
    "The server's context is {context:,} tokens, less than the {wanted:,} that a chat needs. {remedy}",
    "Контекст сервера — {context:,} токенов, а для разговора нужно {wanted:,}. {remedy}",
)


def warnings(card: ModelCard, *, chosen: bool, wanted_context: int) -> list[Problem]:
    found = [model_warning(card, chosen=chosen), context_warning(card.server, card.context_tokens, wanted_context)]
    return [Problem(code=MODEL_WARNING, message=said) for said in found if said]


def model_warning(card: ModelCard, *, chosen: bool) -> Said | None:
    others = list(card.others)
    if not card.listed:
        problem = _NOT_LISTED(name=card.name)
        others.sort(key=lambda other: -SequenceMatcher(None, card.name.lower(), other.lower()).ratio())
    elif card.lacks_tools:
        problem = _NO_TOOLS(name=card.name)
    elif others and not chosen:
        problem = _NOT_CHOSEN(name=card.name)
    else:
        return None
    names = others[:_MOST_NAMED] + ([_MORE(count=len(others) - _MOST_NAMED)] if others[_MOST_NAMED:] else [])
    return _CHOICES(problem=problem, names=joined(names, ", ")) if names else problem


def context_warning(server: ServerKind, context: int | None, wanted: int) -> Said | None:
    if context is None or context >= wanted:
        return None
    return _SHORT_CONTEXT(context=context, wanted=wanted, remedy=MORE_CONTEXT[server](wanted=wanted))
