from app.kit import Phrase, Said

NOW_OPEN = Phrase("airport_opened", "{code} is now open.", "Аэропорт {code} теперь открыт.")
NOW_CLOSED = Phrase("airport_closed", "{code} is now closed.", "Аэропорт {code} теперь закрыт.")
MOVED = Phrase(
    "airport_moved", "The position of {code} changed by {distance}.", "Координаты {code} сместились на {distance}."
)
RENAMED = Phrase("airport_renamed", "{code} is now named “{name}”.", "{code} теперь называется «{name}».")
DETAILS_CHANGED = Phrase(
    "airport_changed", "The details of {code} changed.", "Сведения об аэропорте {code} изменились."
)
UNRELATED = Phrase(
    "unrelated_change",
    "Airport or flight data changed, but the change does not touch this plan.",
    "Данные об аэропортах или рейсах изменились, но этот план изменения не затрагивают.",
)
GONE = Phrase(
    "airport_gone",
    "Nothing was saved: airport {code} no longer exists. Ask again.",
    "Ничего не сохранено: аэропорта {code} больше нет. Попросите ещё раз.",
)
TOO_MANY_POINTS = Phrase(
    "too_many_points",
    "The map shows {most} airports at once. Choose fewer.",
    "На карте помещается не больше {most} аэропортов сразу. Выберите меньше.",
)
NEAREST = Phrase("nearest", "Nearest: {airports}.", "Ближайшие: {airports}.")
AT_DISTANCE = Phrase("at_distance", "{code} ({distance})", "{code} ({distance})")
NONE_NEAR = Said("No open airport matches.", "Подходящих открытых аэропортов нет.")
CLOSED_NOTE = Phrase("closed", "Closed: {codes}.", "Закрыты: {codes}.")
FIRST_ROWS = Phrase("first_rows", "The first {shown} of {total}.", "Первые {shown} из {total}.")

AIRPORTS = Said("Airports", "Аэропорты")
CODE = Said("Code", "Код")
AIRPORT = Said("Airport", "Аэропорт")
CITY = Said("City", "Город")
DISTANCE = Said("Distance", "Расстояние")
BEARING = Said("Bearing", "Пеленг")
LONGEST_RUNWAY = Said("Longest runway", "Самая длинная полоса")
ELEVATION = Said("Elevation", "Превышение")
LOCAL_TIME = Said("Local time", "Местное время")
RUNWAY = Said("Runway", "Полоса")
LENGTH = Said("Length", "Длина")
SURFACE = Said("Surface", "Покрытие")
PAVED = Said("paved", "твёрдое")
UNPAVED = Said("unpaved or unknown", "грунт или неизвестно")
CLOSED = Said("closed", "закрыта")
