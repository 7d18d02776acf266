"""The English and Russian words that the claim check reads. All are lower case, with е for ё."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _forms(stems: str, endings: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ["", *endings.split()])


def _done(participles: str, past: str = "") -> frozenset[str]:
    """Russian short participles and past tenses, in every gender and number."""
    return _forms(participles, "а о ы") | _forms(past, "а и")


DRAWN = (
    _words("drawn drew redrawn redrew plotted replotted mapped pinned sketched charted drawing plotting")
    | _done("нарисован отрисован перерисован начерчен прочерчен", "нарисовал отрисовал перерисовал начертил прочертил")
    | _words("рисую отрисовываю")
)
"""Mean drawing whatever their object is."""

SHOWN = (
    _words("shown showed displayed highlighted traced rendered visualized visualised built laid visible")
    | _words("showing displaying")
    | _done(
        "построен перестроен проложен показан отображен выведен визуализирован",
        "построил перестроил проложил показал отобразил визуализировал",
    )
    | _words("показываю строю прокладываю отображаю отображается отображаются отобразился вывел вывела провел провела")
)
"""Mean drawing when they speak of a route or the map."""

MARKED = _words("marked marking") | _done("отмечен обозначен", "отметил обозначил") | _words("отмечаю")
"""Mean drawing when they speak of airports too."""

SEE = _words("see seen view find видите видишь видеть увидеть посмотреть смотрите")
MAY_SEE = _words("can should you'll можно можете можешь")

PLACED = (
    SEE
    | _words("put placed added updated dropped shows displays appears appear appeared sent highlights marks")
    | _done("нанесен добавлен выделен обновлен размещен поставлен подсвечен", "добавил выделил обновил разместил")
    | _forms("поставил подсветил появил", "а и ся ась ись")
    | _words("нанес нанесла виден видна видны видно показывает представлен представлены")
)
"""Mean drawing only when the map is named."""

SAVED = _words("saved saving") | _done("сохранен", "сохранил") | _words("сохраняю сохранился сохранились")
"""Mean saving unless their object is time, money or the like."""

STORED = _words("stored recorded kept created added updated written") | _done(
    "записан создан добавлен обновлен занесен внесен", "записал запомнил создал добавил обновил"
)
"""Mean saving only when a plan is named."""

MAP = _words("map карта карте карту карты")
ROUTE = _words("route routes path line leg legs путь пути линия линию курс") | _forms("маршрут", "а ы ом е ов")
AIRPORT = (
    _words("airport airports airfield airfields point points marker markers pin pins")
    | _forms("аэропорт аэродром маркер", "а ы ов")
    | _words("точка точки точку точек метка метки метку")
)
PRONOUN = _words("it it's they they're them он они его их")
PLAN = _words("plan plans itinerary") | _forms("план", "а ы ов ах ам")
AIRCRAFT = _words("aircraft plane position самолет позиция положение борт судно")
NOT_A_PLAN = _words("time minutes hours fuel money km kilometres kilometers время минут запас топливо")
UNDECIDED = _words("proposal draft card approval предложение черновик карточка карточку подтверждения подтверждение")
NOT_A_DRAWING = _words(
    "below above table list follows closed open as distance data ниже выше таблице списке как закрытый расстояние"
)
"""With these, and no map, something is "shown" or "marked" in the text or the data."""

HEDGE = _words(
    "not no never nothing none neither nor cannot unable failed "
    "can could will would shall should may might must be get gets let need needs requires want wants like try "
    "ask say help able let's click tap select choose drag move "
    "не ни нет ничего нельзя невозможно будет будут быть бы ли могу можно может можем можете умею помогу "
    "хотите нужно нужен надо попросите покажу построю отмечу нарисую показать построить отметить нарисовать"
)
"""Before a verb in its clause, these deny it or leave it for later."""

BEFORE_A_GERUND = _words("about for by from of without before")
CONDITION_OR_TIME = _words("after before после пока только")
CONDITION = CONDITION_OR_TIME | _words("if once when whenever until unless whether если когда чтобы")
EARLIER = _words("earlier already previously previous still ago ранее раньше уже прежнему прошлый прошлом")
ASKING = _words("do does did is are was were has have would should shall can could which what where хотите какой что")
BEING = _words("is are it's they're here's route's that's")
DOER = _words("i i've we we've have successfully just and")
SPEAKER = _words("i'm am now")
IN_GENERAL = _words("routes plans a маршруты планы")
DETERMINER = _words("the a an your my any no two three four five these those this of")

ASKS_TO_DRAW = _words("show draw plot mark display build") | _forms(
    "покажи нарисуй построй проложи отметь выведи", "те"
)
ASKS_TO_SAVE = _words("save store create keep make") | _forms("сохрани запиши создай", "те")
