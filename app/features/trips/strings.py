from app.kit import Phrase, Said


def day(iso: str) -> Said:
    return Said(iso[:10], ".".join(reversed(iso[:10].split("-"))))


NO_SUCH_AIRCRAFT = Phrase(
    "no_aircraft",
    "The fleet has no aircraft “{name}”. It has: {fleet}. Or give a speed and a range.",
    "В парке нет самолёта «{name}». Есть: {fleet}. Можно также указать скорость и дальность.",
)
WHICH_AIRCRAFT = Phrase(
    "which_aircraft",
    "Name an aircraft, or give a speed and a range. The fleet has: {fleet}.",
    "Укажите самолёт либо скорость и дальность. В парке есть: {fleet}.",
)
BAD_FIGURE = Phrase(
    "aircraft_figure",
    "The aircraft's {what} ({field}) must be a number from {least} to {most}, not {given}.",
    "У самолёта {what} ({field}) — число от {least} до {most}, а не {given}.",
)
MISSING_FIGURE = Phrase(
    "aircraft_figure_missing", "The aircraft needs a {what} ({field}).", "У самолёта не указана {what} ({field})."
)
BAD_FIELD = Phrase(
    "aircraft_field",
    "The aircraft's “{field}” cannot be used. Its fields are: {fields}.",
    "Поле самолёта «{field}» не подходит. Допустимые поля: {fields}.",
)
FIGURE_TWICE = Phrase("aircraft_figure_twice", "Give {one} or {other}, not both.", "Укажите либо {one}, либо {other}.")
BAD_NAME = Phrase(
    "aircraft_name",
    "An aircraft needs a name of 1 to 60 characters, the same in the path and the body.",
    "Самолёту нужно название от 1 до 60 знаков, одинаковое в пути и в теле запроса.",
)
FLEET_FULL = Phrase("fleet_full", "The fleet holds {most} aircraft.", "В парке помещается {most} самолётов.")
NAME_TAKEN = Phrase("aircraft_name_taken", "The fleet already has {name}.", "В парке уже есть {name}.")
EDITED_MEANWHILE = Phrase(
    "aircraft_edited_meanwhile",
    "Someone has changed {name} meanwhile. Open it again to see its figures.",
    "Кто-то только что изменил {name}. Откройте его заново, чтобы увидеть данные.",
)
AIRCRAFT_GONE = Phrase(
    "aircraft_gone",
    "Nothing was saved: aircraft {name} is no longer in the fleet.",
    "Ничего не сохранено: самолёта {name} больше нет в парке.",
)
FIGURE_CHANGED = Phrase(
    "aircraft_changed", "{name}: the {what} is now {new}, not {old}.", "{name}: {what} теперь {new}, а не {old}."
)
FIGURES = {
    "cruise_kmh": Said("cruise speed", "крейсерская скорость"),
    "range_km": Said("range", "дальность"),
    "burn_per_hour": Said("fuel burn an hour", "расход топлива в час"),
    "fuel_unit": Said("fuel unit", "единица топлива"),
    "min_runway_m": Said("shortest runway", "минимальная длина полосы"),
    "paved": Said("need for a paved runway", "потребность в твёрдом покрытии"),
    "max_crosswind_kt": Said("crosswind limit in knots", "предел бокового ветра в узлах"),
    "extra_minutes": Said("number of extra minutes a leg", "добавка в минутах на участок"),
    "stop_minutes": Said("number of minutes at a stop", "стоянка в минутах"),
}
YES, NO, NOT_SET = Said("yes", "да"), Said("no", "нет"), Said("not set", "не задано")

NO_SUCH_COUNTRY = Phrase(
    "no_country",
    "There is no country “{name}”. Use its two-letter code, such as CA.",
    "Страны «{name}» нет. Укажите её двухбуквенный код, например CA.",
)
TOO_MANY_STOPS = Phrase(
    "trip_stop_count", "A trip has at most {most} stops after its start.", "После вылета может быть до {most} посадок."
)
NAMED_STOPS = Phrase(
    "trip_named_stops",
    "Stops are chosen, and so avoided, only when you name just the two ends.",
    "Посадки подбираются, а значит и исключаются, только когда указаны лишь начало и конец.",
)
GAP = Phrase(
    "trip_gap",
    "There is no way with a range of {range}. The least that would do is {gap}, for {start} → {end}.",
    "С дальностью {range} пути нет. Нужно не меньше {gap}: столько на участке {start} → {end}.",
)
BLOCKED = Phrase(
    "trip_blocked",
    "The range would do, but every way crosses something that is to be avoided.",
    "Дальности хватает, но любой путь пересекает то, что нужно обойти.",
)
ONLY_SCHEDULED = Phrase(
    "trip_only_scheduled",
    "Only airports with scheduled flights were tried. Add “all airfields” to try the others.",
    "Рассмотрены только аэропорты с регулярными рейсами. Добавьте «все аэродромы», чтобы учесть остальные.",
)
STILL_AIR = Said(
    "Times are local, and for still air along great circles. We do not know where fuel is sold.",
    "Время местное, для штиля и полёта по ортодромии. Где продаётся топливо, нам неизвестно.",
)
EXAMPLE = Phrase(
    "trip_example_aircraft",
    "{name} is an example with round figures. Put your own in the fleet.",
    "{name} — пример с округлёнными данными. Внесите в парк свои.",
)
IN_THE_PAST = Said("The departure is in the past.", "Время вылета уже прошло.")
NO_COMPASS = Said(
    "A magnetic course is left out near a magnetic pole, and outside 2025–2029.",
    "Магнитный курс не указывается у магнитных полюсов и вне 2025–2029 годов.",
)

DIRECT = Phrase("trip_direct", "{ends}: {distance}, non-stop.", "{ends}: {distance}, без посадок.")
WITH_STOPS = Phrase(
    "trip_with_stops", "{ends}: {distance}, stopping at {stops}.", "{ends}: {distance}, посадки: {stops}."
)
LANDS = Phrase("trip_lands", "Lands at {time} local time.", "Прибытие в {time} по местному времени.")
LANDS_ON = Phrase(
    "trip_lands_on", "Lands at {time} local time on {date}.", "Прибытие {date} в {time} по местному времени."
)
SUN_SETS = Phrase("trip_sun_sets", "Sunset there is at {time}.", "Заход солнца там в {time}.")
HAS_PROBLEMS = Said("It has problems: see below.", "Есть замечания: они ниже.")
NO_WAY = Phrase("trip_no_way", "{ends}: no way was found.", "{ends}: путь не найден.")

ZONE_UNKNOWN = Phrase(
    "not_a_zone",
    "“{text}” is neither an airport nor a time zone. Use a code, UTC, or a name such as America/Denver.",
    "«{text}» — не аэропорт и не часовой пояс. Укажите код, UTC или название вроде Europe/Moscow.",
)
ZONE_LETTERS = Phrase(
    "zone_letters",
    "“{text}” could be a time zone or an airport. Use a name such as America/Denver, or an ICAO code.",
    "«{text}» может быть и поясом, и аэропортом. Укажите название вроде America/Denver или код ИКАО.",
)
WHOSE_TIME = Phrase(
    "time_without_zone",
    "Say where it is “{text}”: give an offset, a source airport or zone, or set your time zone.",
    "Уточните, где именно «{text}»: укажите смещение, исходный аэропорт или пояс либо задайте свой пояс.",
)
SUN_TITLE = Phrase("sun_title", "The sun at {code} on {date}", "Солнце в {code}, {date}")
SUN_REASONS = {
    "polar_day": Said("Polar day: the sun stays up all night.", "Полярный день: солнце не заходит."),
    "polar_night": Said("Polar night: the sun does not rise.", "Полярная ночь: солнце не восходит."),
    "white_night": Said("A white night: twilight lasts until morning.", "Белая ночь: сумерки длятся до утра."),
}
SUN_EVENTS = {
    "dawn": Said("Dawn", "Рассвет"),
    "sunrise": Said("Sunrise", "Восход"),
    "sunset": Said("Sunset", "Заход"),
    "dusk": Said("Dusk", "Конец сумерек"),
}
SUN_NOTE = Said(
    "Local times, for a level horizon. Dawn and dusk bound civil twilight.",
    "Время местное, для ровного горизонта. Сумерки гражданские.",
)

FLEET = Said("Fleet", "Парк")
AIRCRAFT = Said("Aircraft", "Самолёт")
SPEED = Said("Cruise", "Скорость")
RANGE = Said("Range", "Дальность")
LEG = Said("Leg", "Участок")
DEPARTS = Said("Departs", "Вылет")
ARRIVES = Said("Arrives", "Прибытие")
MAGNETIC = Said("Mag. course", "Магн. курс")
IN_THE_AIR = Said("In the air", "В воздухе")
ELAPSED = Said("With stops", "Со стоянками")
FUEL = Said("Fuel", "Топливо")
FUEL_UNITS = {en: Said(en, ru) for en, ru in (("kg", "кг"), ("L", "л"), ("lb", "фунты"), ("gal", "галлоны"))}
SUNSET_AT = Phrase("sunset_at", "Sunset at {code}", "Заход солнца в {code}")
MARKED_EXAMPLE = Phrase("marked_example", "{name} (example)", "{name} (пример)")
SAVE = Said("Save", "Сохранить")
SAVE_AS = Phrase("save_trip", "Save the trip {name}", "Сохрани перелёт {name}")
