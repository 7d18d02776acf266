"""How letters are said in Russian and English."""

from string import ascii_uppercase
from typing import Literal

Language = Literal["ru", "en"]
Way = tuple[Language, Literal["latin", "english", "icao"]]
"""A way of spelling: Russians say both the Latin and the English names of letters."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _names(table: str) -> dict[str, list[str]]:
    """One entry for each of A to Z. Variants follow the usual name, after a slash."""
    return {letter: entry.split("/") for letter, entry in zip(ascii_uppercase, table.split(), strict=True)}


NAMES: dict[Way, dict[str, list[str]]] = {
    ("ru", "latin"): _names(
        "а бэ/бе цэ/це дэ/де е/э эф гэ/ге/жэ аш/ха и йот/йод/жи ка эль/эл эм эн о пэ/пе ку эр эс тэ/те у вэ/ве "
        "дубль-вэ/дубльвэ/дубль-ве икс игрек зет/зэт"
    ),
    ("ru", "english"): _names(
        "эй би си ди и эф джи эйч ай джей/джэй кей/кэй эл эм эн оу/ау пи кью ар эс ти ю ви дабл-ю/даблю/дабл-ъю "
        "экс уай/вай зед/зэд/зи"
    ),
    ("ru", "icao"): _names(
        "альфа браво чарли дельта эхо/эко фокстрот гольф отель/хотел/хотэл индия/индиа джульетта/джульет/джулиет "
        "кило лима майк ноябрь/новембер/новэмбер оскар/аскар папа квебек/кебек ромео/ромио сьерра/сиерра/сиера танго "
        "униформ/юниформ виктор виски икс-рей/эксрей/иксрей/экс-рей янки зулу"
    ),
    ("en", "english"): _names(
        "ay/a bee/be see/sea dee ee ef/eff gee aitch/haitch eye/i jay kay el/ell em en oh pee cue/queue ar/are ess "
        "tee/tea you vee double-you/double-u ex why zee/zed"
    ),
    ("en", "icao"): _names(
        "alpha/alfa bravo charlie delta echo foxtrot golf hotel india juliet/juliett/juliette kilo lima mike november "
        "oscar papa quebec romeo sierra tango uniform victor whiskey/whisky x-ray/xray yankee zulu"
    ),
}

LETTER_BY_NAME = {
    way: {name: letter for letter, names in table.items() for name in names} for way, table in NAMES.items()
}
# Russian «и» is I in the Latin names and E in the English ones, so a name has a set of letters.
LETTERS_OF = {
    name: {way[name] for way in LETTER_BY_NAME.values() if name in way}
    for table in LETTER_BY_NAME.values()
    for name in table
}

ICAO_WORDS = frozenset(
    name for (_, style), table in NAMES.items() if style == "icao" for names in table.values() for name in names
)

COMMON_WORDS = _set("а и о у в к с те ха эй ай a i be see sea gee eye oh are tea you why")
"""Names of letters that are far more often plain words."""

PLACE_CUES = _set(
    "до в во на через из от для с со к у и или около возле про карте код аэропорт аэропорта аэропорту аэропорте "
    "to at in via through from near for of is and or about code airport show"
)
"""Words after which a code is likely."""

FLIGHT_CUES = _set("рейс рейса рейсу рейсе рейсом борт борта flight")
FLIGHT_LEADS = FLIGHT_CUES | {"для", "for"}
"""Words after which a flight number is likely."""

ABBREVIATIONS = _set("впп гсм мск спб мчс оаэ оон ссср мкад мвд фсб увд вип аэс гэс тэц мкр пгт снт трк кпп дтп млн")
"""Russian ones, which are not Latin codes however they sound."""

_ROMAN = dict(
    zip(
        "абвгдезийклмнопрстуфхцыэжчшщюя",
        [*"abvgdezijklmnoprstufhcye", "zh", "ch", "sh", "sh", "ju", "ja"],
        strict=True,
    )
)
_ROMANISE = str.maketrans(_ROMAN | {"ё": "jo", "ь": "", "ъ": ""})


def ways_of(language: Language) -> list[Way]:
    return [way for way in NAMES if way[0] == language]


def romanise(word: str) -> str:
    """By sound, never by shape: «СВО» is SVO."""
    return word.lower().translate(_ROMANISE)
