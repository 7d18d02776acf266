"""What the benchmark says, drawn from a seed. The two parts share no voice, airport or sentence."""

import random
from dataclasses import dataclass, replace
from typing import Literal

Part = Literal["tuning", "held-out"]
Noise = Literal["clean", "white", "pink", "brown"]

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SPELLINGS = {
    ("ru", "latin"): "а бэ цэ дэ е эф гэ аш и йот ка эль эм эн о пэ ку эр эс тэ у вэ дубль-вэ икс игрек зет",
    ("ru", "english"): "эй би си ди и эф джи эйч ай джей кей эл эм эн оу пи кью ар эс ти ю ви дабл-ю экс уай зед",
    ("ru", "icao"): "альфа браво чарли дельта эхо фокстрот гольф отель индия джульетта кило лима майк ноябрь оскар "
    "папа квебек ромео сьерра танго униформ виктор виски икс-рей янки зулу",
    ("en", "english"): "eigh bee see dee ee ef gee aitch eye jay kay ell em en oh pee queue are ess tee you vee "
    "double-you ex why zee",
    ("en", "icao"): "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar "
    "papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu",
}
_DIGITS = {
    "ru": "ноль один два три четыре пять шесть семь восемь девять",
    "en": "zero one two three four five six seven eight nine",
}

# Neighbours such as TEST123 and TEST124 exist side by side, so that one taken for the other counts as wrong.
FLIGHTS = (
    *("TEST123", "TEST124", "TEST132", "TEST205", "TEST47", "SU1402", "SU1420", "SU26", "SU270", "S72511"),
    *("S71015", "U6263", "DP405", "UT571", "BA117", "BA170", "LH1444", "TK413", "KL903", "EK132", "AF15", "AF50"),
)
_AIRPORTS = {
    "tuning": "SVO SVX DME VKO LED KZN AER OVB KJA IKT UFA MMK JFK LHR CDG FRA IST DXB AMS HND UUEE UUWW EGLL KJFK",
    "held-out": "KRR ROV GOJ KUF VVO KHV TJM OMS PEE CEK KGD MRV LAX SFO ORD MAD BCN MUC ZRH PEK SIN ULLI USSS EDDF",
}
_VOICES = {
    ("tuning", "ru"): "aleksandr anna elena artemiy victoria pavel",
    ("tuning", "en"): "en_US-ljspeech-medium bdl clb",
    ("held-out", "ru"): "arina irina mikhail tatiana yuriy evgeniy-rus",
    ("held-out", "en"): "en_US-john-medium slt alan",
}
_SENTENCES = {
    ("tuning", "ru"): (
        "Покажи маршрут до {a} для {f}",
        "Какая полоса в аэропорту {a}?",
        "Когда вылетает рейс {f}?",
        "Сколько километров до {a}?",
        "Сохрани план через {a} для рейса {f}",
        "Покажи на карте {a}",
    ),
    ("tuning", "en"): (
        "Show the route to {a} for {f}",
        "How far is {a} from here?",
        "When does flight {f} leave?",
        "Save a plan through {a} for flight {f}",
        "What is the longest runway at {a}?",
    ),
    ("held-out", "ru"): (
        "Построй маршрут в {a} для рейса {f}",
        "Который час в аэропорту {a}?",
        "Успеваю ли я на рейс {f}?",
        "Найди аэродромы рядом с {a}",
        "Рейс {f} летит в {a}?",
        "Далеко ли до {a}?",
    ),
    ("held-out", "en"): (
        "Draw a line to {a} for flight {f}",
        "What time is it at {a}?",
        "Am I late for flight {f}?",
        "Does {f} go to {a}?",
        "Find airfields near {a}",
    ),
}
# Sentences that sound as if they held a code.
_WITHOUT_CODES = {
    ("tuning", "ru"): (
        *("Да", "А я и не знал, что до вылета сорок минут", "Покажи три ближайших аэропорта"),
        *("Покажи маршрут до Казани", "Сколько лететь до Дели через Баку?", "Сохрани план на лето для папы"),
        *("Я в такси и буду через час", "До вылета сто двадцать минут, дорога семьдесят, запас тридцать"),
    ),
    ("tuning", "en"): (
        *("Yes", "Oh, I see, you are right", "Is there a hotel near the airport?", "Show the route to Delhi"),
        *("How far is it to the sea?", "I need to be at a meeting in Lima", "Is it okay to leave at ten?"),
        "Save a plan for Mike and Oscar",
    ),
    ("held-out", "ru"): (
        *("Нет", "А у нас в запасе сто двадцать минут", "Папа и Виктор летят в ноябре", "Который час в Осло?"),
        *("Далеко ли до Сочи и до Еревана?", "Найди аэродромы рядом с Тверью", "Доеду ли я до дома к обеду?"),
        "Построй маршрут в Индию через Дубай",
    ),
    ("held-out", "en"): (
        *("No", "Why are you showing a route to India?", "I have a flight in two hours", "What time is it in Oslo?"),
        *("Find airfields near Vienna", "Is it easy to get to the city?", "Draw a line to any open airport"),
        "Am I late for tea at five?",
    ),
}
# One letter from an airport above, and no airport's own code: the way to get them wrong is to be too helpful.
_NEAR_MISSES = {
    "tuning": "SAO UVX PME VJO LJD KZM AED OFB KJE IYT UFR MMW ZFK LHZ ODG FPA XST DXZ IMS HNK",
    "held-out": "WRR ROM UOJ XUF OVO FHV TJD OZS PEJ IEK XGD MKV LKX SFI XRD MSD BJN SUC ZRF VEK",
}
CLIPS_PER_LANGUAGE = 40


@dataclass(frozen=True)
class Line:
    name: str
    language: str
    voice: str
    spelling: str
    paced: bool
    """With a pause after each letter, as one spells on the telephone."""
    noise: Noise
    snr_db: int
    spoken: str
    codes: tuple[str, ...]
    """The airport codes and flight numbers that a typist would have written, in order."""


def script(part: Part) -> list[Line]:
    chance = random.Random(part)
    lines = []
    for language in ("ru", "en"):
        voices = _VOICES[part, language].split()
        spellings = [spelling for spoken_in, spelling in _SPELLINGS if spoken_in == language]
        sentences = [chance.choice(_SENTENCES[part, language]) for _ in range(CLIPS_PER_LANGUAGE)]
        for index, sentence in enumerate([*sentences, *_WITHOUT_CODES[part, language]]):
            spelling = chance.choice(spellings)
            airport, flight = chance.choice(_AIRPORTS[part].split()), chance.choice(FLIGHTS)
            names = dict(zip(_ALPHABET, _SPELLINGS[language, spelling].split(), strict=True))
            paced = chance.random() < 0.5
            gap = ", " if paced else " "
            spoken = sentence.format(
                a=gap.join(names[letter] for letter in airport) + gap.strip(),
                f=_say_flight(flight, names, language, gap, by_digit=chance.random() < 0.5),
            )
            slots = sorted((sentence.find(slot), code) for slot, code in (("{a}", airport), ("{f}", flight)))
            lines.append(
                Line(
                    name=f"{part}-{language}-{index:02}",
                    language=language,
                    voice=voices[index % len(voices)],
                    spelling=spelling,
                    paced=paced,
                    noise=chance.choice(("clean", "white", "pink", "brown")),
                    snr_db=chance.choice((15, 20, 25)),
                    spoken=spoken.replace(",?", "?").rstrip(","),
                    codes=tuple(code for position, code in slots if position >= 0),
                )
            )
    return lines


def near_misses(part: Part) -> list[Line]:
    """Codes that do not exist, in the voices and noise of the script's own lines."""
    codes = _NEAR_MISSES[part].split()
    coded = [line for line in script(part) if line.codes]
    lines = []
    for code, line in zip(codes, coded[:: len(coded) // len(codes)], strict=False):
        sentence = next(s for s in _SENTENCES[part, line.language] if "{f}" not in s)
        names = dict(zip(_ALPHABET, _SPELLINGS[line.language, line.spelling].split(), strict=True))
        spelled = (", " if line.paced else " ").join(names[letter] for letter in code)
        lines.append(replace(line, name=f"{line.name}-{code}", spoken=sentence.format(a=spelled), codes=()))
    return lines


def _say_flight(flight: str, names: dict[str, str], language: str, gap: str, *, by_digit: bool) -> str:
    digits = dict(zip("0123456789", _DIGITS[language].split(), strict=True))
    if flight.startswith("TEST"):
        prefix, number = "тест" if language == "ru" else "test", flight[4:]
    else:
        prefix, number = gap.join((names | digits)[sign] for sign in flight[:2]) + gap.strip(), flight[2:]
    if by_digit:
        return " ".join([prefix, *(digits[digit] for digit in number)])
    # The synthesiser reads figures as a whole number; four of them are said in pairs.
    in_pairs = len(number) == 4 and number[2] != "0"
    return f"{prefix} {number[:2]} {number[2:]}" if in_pairs else f"{prefix} {number}"
