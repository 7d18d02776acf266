"""What the application itself says in a chat."""

from app.contracts.agent import Language

_PHRASES: dict[str, tuple[str, str]] = {
    "waiting": (
        "A plan is waiting for your decision. Nothing is saved until you approve it.",
        "План ждёт вашего решения. Он сохранится, только если вы его подтвердите.",
    ),
    "approved": ("The plan is saved as version {version}.", "План сохранён, версия {version}."),
    "rejected": ("You rejected the plan. Nothing was saved.", "Вы отклонили план. Ничего не сохранено."),
    "superseded": (
        "A newer proposal replaced this one. It was not saved.",
        "Это предложение заменено новым и не сохранено.",
    ),
    "failed": ("The plan could not be saved.", "План не удалось сохранить."),
    "route": ("Route to {code}: {km} km.", "Маршрут до {code}: {km} км."),
    "closed": ("Closed: {codes}.", "Закрыты: {codes}."),
    "nearest": ("| Code | Airport | Distance, km | Bearing, ° |", "| Код | Аэропорт | Расстояние, км | Пеленг, ° |"),
    "none_near": ("No open airport matches.", "Подходящих открытых аэропортов нет."),
    "flight": (
        "{flight_number}, airport {to}: {departure_in_minutes} min to departure, travel {travel_minutes} min, "
        "buffer {buffer_minutes} min.",
        "{flight_number}, аэропорт {to}: до вылета {departure_in_minutes} мин, дорога {travel_minutes} мин, "
        "запас {buffer_minutes} мин.",
    ),
    "time_left": ("**{minutes} min** to spare.", "Остаётся **{minutes} мин**."),
    "time_short": ("**{minutes} min** short.", "Не хватает **{minutes} мин**."),
    "usage": ("Write it as: {usage}", "Пишите так: {usage}"),
}


def phrase(name: str, language: Language, /, **values: object) -> str:
    english, russian = _PHRASES[name]
    return (russian if language == "ru" else english).format(**values)
