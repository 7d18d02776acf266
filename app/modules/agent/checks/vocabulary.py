"""The English and Russian words that the claim check reads. All are lower case, with е for ё."""

import re

from app.modules.agent.checks import aviation
from app.modules.agent.checks.wordlists import done, forms, words

# Verbs of drawing and saving

DRAWN = (
    words("drawn drew redrawn redrew plotted replotted mapped pinned sketched charted drawing plotting")
    | done("нарисован отрисован перерисован начерчен прочерчен", "нарисовал отрисовал перерисовал начертил прочертил")
    | words("рисую отрисовываю")
)
"""Mean drawing whatever their object is."""

SHOWN = (
    words("shown showed displayed highlighted traced rendered visualized visualised built laid visible")
    | words("showing displaying")
    | done(
        "построен перестроен проложен показан отображен выведен визуализирован",
        "построил перестроил проложил показал отобразил визуализировал",
    )
    | words("показываю строю прокладываю отображаю отображается отображаются отобразился вывел вывела провел провела")
)
"""Mean drawing when they speak of a route or the map."""

MARKED = words("marked marking") | done("отмечен обозначен", "отметил обозначил") | words("отмечаю")
"""Mean drawing when they speak of airports too."""

SEE = words("see seen view find видите видишь видеть увидеть посмотреть смотрите")
MAY_SEE = words("can should you'll можно можете можешь")

PLACED = (
    SEE
    | words("put placed added updated dropped shows displays appears appear appeared sent highlights marks")
    | done("нанесен добавлен выделен обновлен размещен поставлен подсвечен", "добавил выделил обновил разместил")
    | forms("поставил подсветил появил", "а и ся ась ись")
    | words("нанес нанесла виден видна видны видно показывает представлен представлены")
)
"""Mean drawing only when the map is named."""

SAVED = words("saved saving") | done("сохранен", "сохранил") | words("сохраняю сохранился сохранились")
"""Mean saving unless their object is time, money or the like."""

STORED = words("stored recorded kept created added updated written") | done(
    "записан создан добавлен обновлен изменен занесен внесен", "записал запомнил создал добавил обновил"
)
"""Mean saving only when a plan is named."""

DRAWING = DRAWN | SHOWN | MARKED | PLACED
DRAWING_OR_SAVING = DRAWING | SAVED | STORED

# Their objects

MAP = words("map карта карте карту карты")
ROUTE = words("→ route routes path line leg legs путь пути линия линию курс") | forms("маршрут", "а ы ом е ов")
PLACE = aviation.PLACE | words("point points marker markers pin pins точка точки точку точек метка метки метку")
PLACE |= forms("маркер", "а ы ов")
VEHICLE = aviation.VEHICLE | words("position location позиция позицию положение местоположение")
PRONOUN = words("it it's they they're them он они его их")
PLAN = words("plan plans itinerary") | forms("план", "а ы ов ах ам")
SPARED = aviation.SUPPLIES | words("""
    time minute minutes min hour hours h money km kilometres kilometers nm miles distance landing landings
    half полчаса время минут минуты мин час часа часов км запас
""")
"""What one can save without storing anything."""
BEFORE_AN_OBJECT = words(
    "you us about around roughly nearly almost over a an one two some lot of вам около почти примерно"
)
UNDECIDED = words("proposal draft approval предложение черновик подтверждения подтверждение")
NOT_A_DRAWING = words(
    "below above table list follows closed open as distance data ниже выше таблице списке как закрытый расстояние"
)
"""With these, and no map, something is "shown" or "marked" in the text or the data."""

# Other changes

ERRAND = words("""
    reminder reminders alarm alert notification timer email message text sms ticket tickets booking reservation
    taxi hotel room car seat seats permit invite invitation order request
    напоминание будильник уведомление таймер письмо сообщение смс билет билеты бронь бронирование такси гостиница
    гостиницу приглашение заказ машина машину номер места заявка заявку
""")
"""Things outside the application."""
_SETTING = words("""
    home base units unit preference preferences setting settings default timezone alias status
    база базу единицы настройки настройку пояс псевдоним статус домашний домашним
""")
_KEPT = (
    PLAN
    | aviation.RECORD
    | words("""
    card cards layer record entry note file chat history link
    карточка карточку слой запись заметка заметку файл чат историю история ссылка ссылку
""")
)
AN_OBJECT = ERRAND | _SETTING | _KEPT | VEHICLE | PLACE | PRONOUN
ANY_THING = AN_OBJECT | aviation.PEOPLE
SHARED = aviation.RECORD | aviation.REPORT | PLACE | words("record layer data слой данные")
"""What others may have changed."""
STORE = aviation.STORE | words("""
    calendar database catalogue catalog favourites favorites plans планов preferences settings profile
    календарь календаре базу базы справочник справочника избранное настройки настройках профиль
""")
WORKING = ROUTE | words("""
    list table results comparison calculation calculations search estimate total ranking shortlist options trip filter
    список списка списке таблицу таблицы таблице расчет расчете расчета поиск поиска сравнения сравнение выборки
""")
"""What is added to or removed from one of these changes only the answer."""
ABOUT_A_THING = words("time times distance distances details minutes length время расстояние минут данные")
"""With these, "the flight time" is no flight."""

MOVED = words("moved relocated repositioned positioned placed put") | words("перенес перенесла")
MOVED |= done("перемещен передвинут перенесен переставлен", "переместил передвинул переставил поставил")
REMOVED = words("removed cleared erased wiped dropped") | done("убран стерт очищен", "убрал очистил") | {"стер"}
_ADDED = words("added created entered imported") | words("внес внесла занес занесла завел завела")
_ADDED |= done("добавлен создан внесен занесен заведен импортирован загружен", "добавил создал импортировал загрузил")
_SET = words("set scheduled switched enabled") | done(
    "установлен поставлен настроен назначен переключен включен",
    "установил поставил настроил назначил переключил включил",
)
_EDITED = words("updated changed edited rescheduled moved corrected") | words("перенес перенесла")
_EDITED |= done("обновлен изменен исправлен перенесен", "обновил изменил исправил поменял сменил")
_CLOSED = words("closed reopened opened") | done("закрыт открыт", "закрыл открыл")
_CANCELLED = words("cancelled canceled") | done("отменен", "отменил")

_RECORD = aviation.RECORD | {"record"}
CHANGES = [
    (MOVED, VEHICLE),
    (_SET | {"reset"}, VEHICLE - aviation.VEHICLE),
    (_EDITED, (VEHICLE - aviation.VEHICLE) | _RECORD | _SETTING | ERRAND),
    (_EDITED, words("airport's elevation coordinates превышение координаты")),
    (REMOVED, _KEPT | ERRAND | MAP),
    (_ADDED, _RECORD | ERRAND | words("alias layer note псевдоним слой заметку заметка")),
    (words("ordered requested arranged confirmed called raised"), ERRAND | aviation.SUPPLIES),
    (done("оформлен вызван подтвержден", "оформил вызвал"), ERRAND),
    (words("copied duplicated restored archived approved") | done("скопирован утвержден", "скопировал утвердил"), PLAN),
    (words("zoomed centred centered hidden") | done("", "приблизил отцентрировал скрыл"), MAP | _KEPT),
    (_SET, ERRAND | _SETTING),
    (_CLOSED, PLACE | _RECORD),
]
"""Verbs that claim a change only of these things."""
IDIOMS = [
    (words("let"), words("know")),
    (MARKED, words("closed open cancelled закрытый закрытым открытый открытым")),
    (words("made noted") | done("", "сделал указал задал"), words("home default домашним")),
    (words("called told asked"), aviation.PEOPLE),
]
"""Verbs that claim a change only with one of these words."""
ASKED_OF_OTHERS = words("ordered requested arranged reopened")
"""Claim a deed when the speaker is their subject."""
PUT_IN_A_STORE = _ADDED | REMOVED | _EDITED | STORED | {"put"}
UNDONE = _CANCELLED | words("deleted renamed") | done("удален переименован", "удалил переименовал")
"""Claim a change of anything but the answer's own working."""
OUTWARD = words("""
    sent emailed texted messaged forwarded notified informed alerted contacted phoned shared published booked rebooked
    reserved bought purchased paid filed submitted registered subscribed exported uploaded downloaded printed synced
""")
OUTWARD |= done(
    "отправлен выслан уведомлен предупрежден забронирован заказан куплен оплачен подан зарегистрирован опубликован "
    "экспортирован выгружен скачан распечатан",
    "отправил выслал переслал уведомил предупредил известил сообщил позвонил забронировал заказал купил оплатил подал "
    "зарегистрировал опубликовал экспортировал выгрузил скачал распечатал",
)
OUTWARD |= words("поделился поделилась связался связалась")
"""Claim a deed whatever their object is."""
ALSO_A_STATE = _EDITED | _CLOSED | _CANCELLED | _SET
"""In the passive, these may tell what somebody else did."""

VERBS = DRAWING_OR_SAVING | OUTWARD | UNDONE | frozenset().union(*(verbs for verbs, _ in (*CHANGES, *IDIOMS)))
PARTICIPLES = frozenset(verb for verb in VERBS if not verb.isascii() and verb.rstrip("аоы").endswith(("н", "т")))

# Grammar

HEDGE = words(
    "not no never nothing none neither nor cannot unable failed "
    "can could will would shall should may might must be get gets let need needs requires want wants like try "
    "since раз ask say help able let's click tap select choose drag move "
    "не ни нет ничего нельзя невозможно будет будут быть бы ли могу можно может можем можете умею помогу "
    "хотите нужно нужен надо попросите покажу построю отмечу нарисую показать построить отметить нарисовать"
)
"""Before a verb in its clause, these deny it or leave it for later."""

BEFORE_A_GERUND = words("about for by from of without before")
CONDITION_OR_TIME = words("after before после пока только")
CONDITION = CONDITION_OR_TIME | words("if once when whenever until unless whether если когда чтобы")
CONDITION |= words("make ensure verify check убедитесь проверьте")
EARLIER = words(
    "earlier already previously previous still ago last yesterday вчера назад прошлой "
    "ранее раньше уже прежнему прошлый прошлом"
)
ASKING = words("do does did is are was were has have would should shall can could which what where хотите какой что")
BEING = words("is are it's they're here's route's that's")
DOER = words("i i've we we've have successfully just and")
SPEAKER = words("i'm am now")
IN_GENERAL = words("routes plans flights cards a маршруты планы")
HAS_AN_EFFECT = words("creates makes adds replaces overwrites keeps takes means")
DETERMINER = words("the a an your my any no two three four five these those this of")
I = words("i i've we we've")  # noqa: E741
JUST_DONE = words("now just successfully теперь успешно")
ADVERB = JUST_DONE | words("тоже have also already then gone ahead went уже также сейчас только что вам все")
BEFORE_A_PARTICIPLE = BEING | words("been was were you're")
AUXILIARY = BEFORE_A_PARTICIPLE | words("has had")
BEFORE_A_NAME = PLAN | words(", — yes as named called name как названием именем да")
PREPOSITION = words("to for from in on at by with of as between since until к в на из для с до по от")

# What a person asks for

ALSO_AN_ORDER = words("set reset put")
"""Past tenses that, with no "I", tell the person what to do."""
ASKS_TO_DRAW = words("show draw plot mark display build") | forms("покажи нарисуй построй проложи отметь выведи", "те")
ASKS_FOR_A_MAP = MAP | words("показать построить нарисовать отметить")
ASKS_TO_SAVE = words("save store create keep make remember") | forms("сохрани запиши создай запомни", "те")
ASKS_TO_SAVE |= words("сохранить записать создать")
ASKS_TO_CHANGE = ASKS_TO_SAVE | words("""
    add update change edit rename move put set switch delete remove clear cancel close reopen reschedule book send
    remind use share export email добавить изменить удалить отменить закрыть перенести
""")
ASKS_TO_CHANGE |= forms(
    "добавь обнови измени поменяй смени переименуй перемести передвинь перенеси поставь установи переключи удали "
    "убери очисти отмени закрой открой забронируй отправь напомни",
    "те",
)
AGREES = words("""
    yes yeah yep sure ok okay please go do confirm confirmed approve approved
    да давай давайте ага хорошо ок конечно угу делай подтверждаю согласен
""")
"""As the first word, these take up an offer."""
ENQUIRES = words("did is are was were has have what which when where why how когда какие какой что где почему")
"""As the first word, these ask about a deed and not for one."""
POLITE_REQUEST = re.compile(r"(?:can|could|would|will) (?:you|we|i)\b|please|можешь|можете")
HOW_IT_WORKS = re.compile(r"what happens|how do(?:es)? |что (?:будет|произойдет|происходит)|как работа")
"""Both are matched at the start of a message."""
THANKS = words("thanks thank cheers спасибо благодарю")
ACKNOWLEDGES = AGREES | words("great good perfect nice cool got it отлично супер понятно ясно")
OF_SAVED_THINGS = PLAN | SAVED | words("cards trips карточки сохраненные сохранял")

# What stands beside a place in a question

FROM = words("from between leaving из от между с")
TO = words("to → – —")
TOWARDS = words("to → в до")
BACK = words("back return returning reverse обратно обратный назад")
NOT_A_STOP = words("""
    not instead than without except avoid avoiding skip skipping drop remove time called named
    не вместо без кроме минуя обход избегая убери времени по названием
""")
"""With one of these near it, the calls may rightly leave a place out: "not Kazan", "Moscow time"."""
INVITES_A_CHOICE = words("suggest recommend propose pick choose options ideas somewhere anywhere") | forms(
    "предложи посоветуй порекомендуй подбери выбери придумай", "те"
)
