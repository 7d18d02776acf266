from app.kit import Phrase, Said

CHANGED_MEANWHILE = Phrase(
    "changed_meanwhile",
    "{subject} was changed{by} after you read it, so nothing was saved. Look at the new version and try again.",
    "{subject}: пока вы работали, данные изменились{by}, поэтому ничего не сохранено. "
    "Посмотрите новую версию и повторите.",
)
BY = Phrase("changed_by", " by {author}", " (автор — {author})")
NO_SUCH_REVISION = Phrase(
    "no_such_revision",
    "If-Match names revision {seen}, but the data is only at {latest}. Read it again.",
    "В If-Match указана версия {seen}, а последняя версия данных — {latest}. Прочитайте их заново.",
)
BAD_IF_MATCH = Phrase(
    "bad_if_match",
    'If-Match must be the data_revision that you last read, in quotes, such as "12".',
    'В If-Match нужна прочитанная вами data_revision в кавычках, например "12".',
)
NO_CHANGE = Phrase(
    "no_change",
    "There is no change {revision}. Choose one from the history.",
    "Изменения {revision} нет. Выберите его в истории.",
)
ALREADY_UNDONE = Phrase(
    "already_undone",
    "Change {revision} has already been undone, by change {by}.",
    "Изменение {revision} уже отменено изменением {by}.",
)
TOO_OLD = Phrase(
    "change_too_old",
    "Change {revision} is over {days} days old, and what it replaced is no longer kept.",
    "Изменению {revision} больше {days} дн., и прежние данные уже не хранятся.",
)
CHANGED_AGAIN = Phrase(
    "changed_again",
    "Nothing was undone: {subject} has been changed again since. Undo the later change first.",
    "Ничего не отменено: {subject} с тех пор меняли ещё раз. Сначала отмените более позднее изменение.",
)
UNDID = Phrase("undid", "Undone: {title}", "Отменено: {title}")
FIELD_CHANGED = Phrase("field_changed", "{field}: {old} → {new}", "{field}: {old} → {new}")
EMPTY = Said("none", "нет")
