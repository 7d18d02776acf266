"""What both the bus and the HTTP server have to say."""

from app.contracts.words import Phrase

INTERNAL_ERROR = Phrase(
    "platform.internal",
    "An internal error. The server's log has the details.",
    "Внутренняя ошибка. Подробности записаны в журнал сервера.",
)
SHUTTING_DOWN = Phrase(
    "platform.shutting_down", "The server is shutting down. Try again.", "Сервер останавливается. Повторите попытку."
)
