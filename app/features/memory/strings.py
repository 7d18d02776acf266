from app.kit import Phrase, Said

TITLE = Said("Remember for all your chats", "Запомнить для всех ваших чатов")
HOME = Said("Home", "База")
UNITS = Said("Units", "Единицы")
TIMEZONE = Said("Time zone", "Часовой пояс")
AIRCRAFT = Said("Aircraft", "Самолёт")
REMEMBER = Said("Remember", "Запомнить")
FORGET = Said("Forget", "Забыть")
NOT_SET = Said("not set", "не задано")
KM = Said("kilometres", "километры")
NM = Said("nautical miles", "морские мили")
WHERE_TO_EDIT = Said(
    "You can read and change all of this in Settings.", "Всё это можно посмотреть и изменить в настройках."
)
REMEMBER_HELP = Said("Keep a note for all your chats", "Запомнить заметку для всех чатов")
REMEMBER_EXAMPLE = Said("/remember I avoid night flights", "/remember Я не летаю ночью")
CHANGE = Phrase("memory.change", "{old} → {new}", "{old} → {new}")
IS_NOW = Phrase("memory.is_now", "{label}: now {value}.", "{label}: теперь {value}.")
APPROVED = Phrase("memory.approved", "Your preferences are saved.", "Настройки сохранены.")
NOTHING_NEW = Phrase(
    "memory.nothing_new",
    "The preferences already say this, so there is nothing to save.",
    "В настройках это уже есть, сохранять нечего.",
)
NO_SUCH_NOTE = Phrase(
    "memory.no_such_note",
    "No single note says “{note}”. The notes are: {notes}",
    "Нет единственной заметки со словами «{note}». Есть такие: {notes}",
)
TOO_MANY_NOTES = Phrase(
    "memory.too_many_notes",
    "There is room for {limit} notes. Forget one first.",
    "Заметок может быть не больше {limit}. Сначала удалите одну из них.",
)
