"""What chat clients ask of their model for themselves: a title, tags, follow-up suggestions, search queries.

These start no chat and call no model. A title is the start of the first question, as for our own chats; the rest are
empty.
"""

import json
import re
import textwrap

from app.contracts.base import JsonObject
from app.modules.core.completions.shapes import TITLE_MODEL, CompletionBody

_TITLE_CHARS = 50
_INSTRUCTION_CHARS = 500
_ASKS_FOR_TITLE = re.compile(
    r"\b(?:concise|short|brief)\b[^.?!]{0,60}\btitle\b[^.?!]{0,60}\b(?:conversation|chat)\b"
    r"|\b(?:generate|create|write|provide|reply with) a title for (?:the|this|a) (?:following )?(?:conversation|chat)\b"
    r"|^Analyze this conversation and provide",
    re.IGNORECASE,
)
# Open WebUI quotes the chat in this tag, and shows the JSON that it wants.
_QUOTED_CHAT = "<chat_history>"
_JSON_KEY = re.compile(r'\{\s*"(title|tags|follow_ups|queries|text)"\s*:')
_EMPTY: JsonObject = {"tags": [], "follow_ups": [], "queries": [], "text": ""}
_FIRST_QUESTION = re.compile(r"^[ \t|>]{0,8}user:\s{0,8}\"?(.+)", re.IGNORECASE | re.MULTILINE)


def answer_chore(body: CompletionBody) -> str | None:
    """None if the request is a person's."""
    prompt = body.messages[-1].text
    instructions, quoted, chat = prompt.partition(_QUOTED_CHAT)
    if quoted and (wanted := _JSON_KEY.search(instructions)):
        return json.dumps({wanted[1]: _EMPTY.get(wanted[1], _title(body, chat))}, ensure_ascii=False)
    if body.model != TITLE_MODEL and not _ASKS_FOR_TITLE.search(prompt[:_INSTRUCTION_CHARS]):
        return None
    title = _title(body, chat or prompt)
    as_json = (body.response_format or {}).get("type", "text") != "text"
    return json.dumps({"title": title}, ensure_ascii=False) if as_json else title


def _title(body: CompletionBody, chat: str) -> str:
    quoted = _FIRST_QUESTION.search(chat)
    question = quoted[1] if quoted else next((m.text for m in body.messages if m.role == "user"), "")
    lines = textwrap.wrap(question[: 2 * _TITLE_CHARS], _TITLE_CHARS) or [body.model]
    return lines[0] + "…" * (len(lines) > 1)
