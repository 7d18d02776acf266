"""What the agent itself says to a person."""

from app.contracts.words import Phrase

REQUEST_ID_TAKEN = Phrase(
    "request_id_taken",
    "That request_id was used for another message. Send a new one.",
    "Этот request_id уже использован для другого сообщения. Отправьте новый.",
)
CHAT_FULL = Phrase(
    "chat_queue_full",
    "{count} messages are waiting in this chat. Let one finish, or stop one.",
    "В этом чате уже ждут сообщения: {count}. Дождитесь ответа или остановите одно.",
)
QUEUE_FULL = Phrase(
    "queue_full",
    "Too many messages are waiting for the model. Try again in a moment.",
    "Слишком много сообщений ждут модель. Повторите чуть позже.",
)
RATE_LIMITED = Phrase(
    "rate_limited",
    "The limit is {count} messages a minute. Wait a little.",
    "Предел сообщений в минуту: {count}. Немного подождите.",
)
CHAT_DELETED = Phrase("chat_deleted", "The chat has been deleted.", "Чат удалён.")
NO_REQUEST = Phrase(
    "no_request",
    "This chat has no such request. Check request_id and session_id.",
    "В этом чате нет такого запроса. Проверьте request_id и session_id.",
)
NO_PROPOSAL = Phrase(
    "request_has_no_proposal",
    "This request has no such proposal. Use the ids on its card.",
    "У этого запроса нет такого предложения. Возьмите идентификаторы из его карточки.",
)
INTERRUPTED = Phrase(
    "interrupted",
    "The server stopped {count} times while working on this. Send it again.",
    "Сервер останавливался во время работы над этим (попыток: {count}). Отправьте ещё раз.",
)
DEADLINE = Phrase(
    "deadline",
    "No answer within {seconds:g} s. Try again, or raise CHAT_AGENT_DEADLINE_S.",
    "Нет ответа за {seconds:g} с. Повторите или увеличьте CHAT_AGENT_DEADLINE_S.",
)
INTERNAL = Phrase(
    "attempt_failed",
    "An internal error. The server's log has the details.",
    "Внутренняя ошибка. Подробности в журнале сервера.",
)
STEP_LIMIT = Phrase(
    "step_limit",
    "The model took {count} steps without answering. Ask for one thing at a time.",
    "Модель так и не ответила (шагов: {count}). Просите о чём-то одном.",
)
BAD_CALLS = Phrase(
    "bad_tool_calls",
    "The model wrote {count} tool calls that could not run. The last: {fault}",
    "Вызовы инструментов, которые написала модель, не удалось выполнить (попыток: {count}). Спросите иначе.",
)
TRUNCATED = Phrase(
    "truncated",
    "The answer reached the length limit and was cut. Ask for the rest.",
    "Ответ достиг предельной длины и обрезан. Попросите продолжить.",
)
NOT_CORRECTED = Phrase(
    "not_corrected",
    "The model was asked to correct this answer and failed, so it may be wrong or incomplete. {reason}",
    "Модель попросили исправить этот ответ, но она не смогла. Он может быть неверным или неполным. {reason}",
)
HISTORY_TRIMMED = Phrase(
    "history_trimmed",
    "The start of this chat no longer fits the model's memory. Repeat anything from it that still matters.",
    "Начало этого чата больше не помещается в память модели. Повторите то, что ещё важно.",
)
REPLY_SHORTENED = Phrase(
    "reply_shortened",
    "This reply was too large to show whole, so some of its details are left out.",
    "Ответ слишком велик, чтобы показать его целиком: часть подробностей опущена.",
)
FIGURES_UNCHECKED = Phrase(
    "figures_unchecked",
    "Only the figures in the first {count:,} characters of this answer were checked.",
    "Числа проверены только в первых {count:,} знаках этого ответа.",
)
MAP_FULL = Phrase(
    "map_full",
    "Not drawn: this answer has put too much on the map already.",
    "Не нарисовано: этот ответ уже вывел на карту слишком много.",
)
ONE_PROPOSAL = Phrase(
    "one_proposal", "One message can make only one proposal.", "В одном сообщении может быть только одно предложение."
)
NOT_RUNNING_HERE = Phrase("not_running_here", "That request is not running here.", "Этот запрос здесь не выполняется.")
ONLY_CODE = Phrase(
    "only_code",
    "{tool} has no argument {name!r}. Put everything in `code`.",
    "У {tool} нет аргумента «{name}». Всё передаётся в `code`.",
)
ARTIFACT_USAGE = Phrase(
    "artifact_usage",
    "Call it as artifact_read(artifact_id: str, offset=0, limit=10).",
    "Правильный вызов: artifact_read(artifact_id: str, offset=0, limit=10).",
)
NO_SUCH_ARTIFACT = Phrase(
    "no_such_artifact",
    "This chat has no artifact {id!r}. Compute the result again.",
    "В этом чате нет сохранённого результата «{id}». Вычислите его заново.",
)
ARTIFACT_PAGE = Phrase(
    "artifact_page",
    "offset must be from 0 to {count}, and limit from 1 to {most}.",
    "offset должен быть от 0 до {count}, а limit — от 1 до {most}.",
)
