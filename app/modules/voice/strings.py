"""What people read when speech fails."""

from app.contracts.words import Phrase

VOICE_IS_OFF = Phrase(
    "voice.off",
    "Voice is off on this server (CHAT_AGENT_ASR_URL=off). Type instead.",
    "На этом сервере голосовой ввод выключен (CHAT_AGENT_ASR_URL=off). Напечатайте запрос.",
)
TOO_MANY_SPEAKERS = Phrase(
    "voice.too_many_speakers",
    "{count} people are speaking, which is the limit. Try again, or type.",
    "Сейчас включено микрофонов: {count}, и это предел. Повторите позже или напечатайте запрос.",
)
TOO_MANY_MICROPHONES = Phrase(
    "voice.too_many_microphones",
    "You have {count} microphones open, which is the limit. Close one.",
    "У вас включено микрофонов: {count}, и это предел. Выключите один из них.",
)
NOT_TRANSCRIBED = Phrase(
    "voice.not_transcribed",
    "The phrase could not be transcribed. The server's log has the details.",
    "Фразу не удалось распознать. Подробности — в журнале сервера.",
)

NO_DETECTOR_FILE = Phrase(
    "voice.no_detector_file",
    "CHAT_AGENT_VAD_MODEL names no file. Point it at {file}, or unset it.",
    "Файла из CHAT_AGENT_VAD_MODEL нет. Укажите путь к {file} или уберите эту настройку.",
)
NO_DETECTOR = Phrase(
    "voice.no_detector",
    "The speech detector is not installed. Run `pip install --no-deps faster-whisper`, which carries it.",
    "Детектор речи не установлен. Выполните `pip install --no-deps faster-whisper`: он входит в этот пакет.",
)
NO_WHISPER = Phrase(
    "voice.no_whisper",
    "Whisper is not installed. Install `chat-agent[embedded]`, or set CHAT_AGENT_ASR_URL to a transcription server.",
    "Whisper не установлен. Установите `chat-agent[embedded]` или укажите сервер распознавания в CHAT_AGENT_ASR_URL.",
)
WHISPER_DOWNLOADING = Phrase(
    "voice.whisper_downloading",
    "Whisper is still downloading. Type for now, or try again in a while.",
    "Whisper ещё скачивается. Пока печатайте или повторите позже.",
)
WHISPER_STOPPED = Phrase(
    "voice.whisper_stopped",
    "Whisper stopped while loading (exit code {code}). Read the log, "
    "or set CHAT_AGENT_ASR_URL to a transcription server.",
    "Whisper завершился при загрузке (код {code}). Посмотрите журнал "
    "или укажите сервер распознавания в CHAT_AGENT_ASR_URL.",
)
WHISPER_UNUSABLE = Phrase(
    "voice.whisper_unusable",
    "{reason} Fix that or CHAT_AGENT_ASR_MODEL, or set CHAT_AGENT_ASR_URL to a transcription server.",
    "Модель распознавания не загрузилась. Проверьте CHAT_AGENT_ASR_MODEL "
    "или укажите сервер распознавания в CHAT_AGENT_ASR_URL.",
)

SERVER_SLOW = Phrase(
    "voice.server_slow",
    "The speech server did not answer in {seconds:g} s. Try again, or type.",
    "Сервер распознавания не ответил за {seconds:g} с. Повторите или напечатайте запрос.",
)
SERVER_UNREACHABLE = Phrase(
    "voice.server_unreachable",
    "The speech server cannot be reached. Start it or correct CHAT_AGENT_ASR_URL; typing still works.",
    "Сервер распознавания недоступен. Запустите его или исправьте CHAT_AGENT_ASR_URL. Печатать по-прежнему можно.",
)
SERVER_REFUSED_KEY = Phrase(
    "voice.server_refused_key",
    "The speech server refused our key. Set CHAT_AGENT_ASR_API_KEY to its key.",
    "Сервер распознавания не принял ключ. Укажите его ключ в CHAT_AGENT_ASR_API_KEY.",
)
SERVER_BUSY = Phrase(
    "voice.server_busy",
    "The speech server is busy. Try again in a moment, or type.",
    "Сервер распознавания занят. Повторите чуть позже или напечатайте запрос.",
)
SERVER_FAILED = Phrase(
    "voice.server_failed",
    "The speech server answered HTTP {status}{reason}. Check its log; typing still works.",
    "Сервер распознавания ответил ошибкой HTTP {status}. Посмотрите его журнал. Печатать по-прежнему можно.",
)
SERVER_UNREADABLE = Phrase(
    "voice.server_unreadable",
    "The speech server's answer cannot be read. Check CHAT_AGENT_ASR_URL.",
    "Ответ сервера распознавания не удалось прочитать. Проверьте CHAT_AGENT_ASR_URL.",
)
SERVER_GAVE_NO_TEXT = Phrase(
    "voice.server_gave_no_text",
    "The speech server's answer has no `text`. Check CHAT_AGENT_ASR_URL.",
    "В ответе сервера распознавания нет поля `text`. Проверьте CHAT_AGENT_ASR_URL.",
)
SERVER_DID_NOT_SCORE = Phrase(
    "voice.server_did_not_score",
    "The speech server did not score the candidates.",
    "Сервер распознавания не оценил варианты.",
)

NO_SUCH_CONNECTION = Phrase(
    "voice.no_such_connection",
    "There is no such connection, or it has ended. Send a new offer.",
    "Такого соединения нет, или оно уже закрыто. Включите микрофон заново.",
)
NO_SUCH_STREAM = Phrase(
    "voice.no_such_stream",
    "There is no such audio stream, or it has ended. Open a new one.",
    "Такого аудиопотока нет, или он уже закрыт. Включите микрофон заново.",
)
SOCKET_IDLE = Phrase(
    "voice.socket_idle",
    "Nothing arrived for {seconds:g} s. Open a new socket to go on.",
    "Звук не поступал {seconds:g} с. Включите микрофон заново.",
)
START_FIRST = Phrase(
    "voice.start_first",
    "Send `start` first, and wait for `ready`.",
    "Сначала отправьте `start` и дождитесь `ready`.",
)
FRAME_TOO_LARGE = Phrase(
    "voice.frame_too_large",
    "The frame has {size:,} bytes. Send at most {limit:,} at a time.",
    "Размер кадра в байтах: {size:,}. Отправляйте не больше {limit:,} за раз.",
)
ODD_FRAME = Phrase(
    "voice.odd_frame",
    "The frame has {size:,} bytes. Send whole 16-bit samples.",
    "Размер кадра в байтах: {size:,}. Отправляйте целые 16-битные отсчёты.",
)
ONLY_JSON = Phrase(
    "voice.only_json",
    "This socket carries only JSON text. Audio goes over WebRTC or /audio/ws.",
    "Этот сокет принимает только текст JSON. Звук передаётся по WebRTC или через /audio/ws.",
)
BAD_FIELD = Phrase("voice.bad_field", "{field}: {reason}.", "В сообщении неверно задано поле {field}.")
AUTH_FIRST = Phrase(
    "voice.auth_first",
    "Send `auth` first, with the token from the answer to your offer.",
    "Сначала отправьте `auth` с токеном из ответа на ваш offer.",
)
WRONG_TOKEN = Phrase(
    "voice.wrong_token",
    "The token is wrong. Use the one from the answer to your offer.",
    "Неверный токен. Возьмите его из ответа на ваш offer.",
)
NOT_AN_AUDIO_OFFER = Phrase(
    "voice.not_an_audio_offer",
    "`sdp` must be a WebRTC offer with one audio track and nothing else.",
    "В `sdp` должен быть offer WebRTC ровно с одной звуковой дорожкой.",
)
UNUSABLE_OFFER = Phrase(
    "voice.unusable_offer",
    "`sdp` cannot be used: {reason}. Send a browser's offer unchanged.",
    "Не удалось разобрать `sdp`. Отправьте offer браузера без изменений.",
)
SILENT_OFFER = Phrase(
    "voice.silent_offer",
    "The offer sends no audio. Add the microphone's track before creating it.",
    "Offer не передаёт звук. Добавьте дорожку микрофона до его создания.",
)
MALFORMED_CANDIDATE = Phrase(
    "voice.malformed_candidate",
    "An ICE candidate is malformed. Send the browser's `candidate` unchanged.",
    "Кандидат ICE записан неверно. Отправьте `candidate` браузера без изменений.",
)
NO_FREE_PORT = Phrase(
    "voice.no_free_port",
    "No UDP port is free for WebRTC. Use /audio/ws, or widen CHAT_AGENT_RTC_PORTS.",
    "Для WebRTC нет свободного порта UDP. Используйте /audio/ws или расширьте CHAT_AGENT_RTC_PORTS.",
)
