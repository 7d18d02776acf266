from app.kit import Phrase, Said

OTHER_AIRPORT = Phrase(
    "flight_airport_changed",
    "The airport of flight {number} is now {new}, not {old}.",
    "Аэропорт рейса {number} теперь {new}, а не {old}.",
)
LATER = Phrase(
    "flight_later", "Flight {number} now leaves {minutes} min later.", "Рейс {number} вылетает на {minutes} мин позже."
)
EARLIER = Phrase(
    "flight_earlier",
    "Flight {number} now leaves {minutes} min earlier.",
    "Рейс {number} вылетает на {minutes} мин раньше.",
)
OTHER_TIME = Phrase(
    "flight_time_changed", "The departure time of flight {number} changed.", "Время вылета рейса {number} изменилось."
)
OTHER_TRAVEL = Phrase(
    "flight_travel_changed",
    "The travel time for flight {number} is now {new} min, not {old}.",
    "Дорога для рейса {number} теперь занимает {new} мин, а не {old}.",
)
OTHER_BUFFER = Phrase(
    "flight_buffer_changed",
    "The buffer for flight {number} is now {new} min, not {old}.",
    "Запас для рейса {number} теперь {new} мин, а не {old}.",
)
GONE = Phrase(
    "flight_gone",
    "Nothing was saved: flight {number} no longer exists. Ask again.",
    "Ничего не сохранено: рейса {number} больше нет. Попросите ещё раз.",
)
UNKNOWN = Phrase(
    "no_flight",
    "There is no flight {number}. Check the number against the list of flights.",
    "Рейса {number} нет. Сверьте номер со списком рейсов.",
)
UNKNOWN_BUT_CLOSE = Phrase(
    "no_flight_but_close",
    "There is no flight {number}. Close matches: {matches}.",
    "Рейса {number} нет. Похожие: {matches}.",
)
SUMMARY = Phrase(
    "flight_summary",
    "{flight_number}, airport {to}: {departure_in_minutes} min to departure, travel {travel_minutes} min, "
    "buffer {buffer_minutes} min.",
    "{flight_number}, аэропорт {to}: до вылета {departure_in_minutes} мин, дорога {travel_minutes} мин, "
    "запас {buffer_minutes} мин.",
)
TIME_LEFT = Phrase("time_left", "**{minutes} min** to spare.", "Остаётся **{minutes} мин**.")
TIME_SHORT = Phrase("time_short", "**{minutes} min** short.", "Не хватает **{minutes} мин**.")
TITLE = Phrase("flight_title", "Flight {number}", "Рейс {number}")

FLIGHTS = Said("Flights", "Рейсы")
FLIGHT = Said("Flight", "Рейс")
AIRPORT = Said("Airport", "Аэропорт")
DEPARTS_IN = Said("Departs in", "До вылета")
TRAVEL = Said("Travel", "Дорога")
BUFFER = Said("Buffer", "Запас")
TO_SPARE = Said("To spare", "Остаётся")
