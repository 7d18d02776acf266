"""What Whisper is told before it listens, and how to recognise what it makes up."""

import re

# Whisper copies codes from its prompt into what it hears, so these are codes that no airport has.
# Our worker keeps only the line in the language that it hears.
_ENGLISH = (
    "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar Papa Quebec Romeo "
    "Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu. Route, airport, flight. Codes: ZQJ, XQQW."
)
_RUSSIAN_CODES = (
    "Коды по буквам: ку, эс, вэ; джей, кью, эм; ю, эф, дубль-вэ; ка, йот, ку; ви, оу, экс; ку, цэ, дэ; ку, эр, эн."
)
PROMPT = f"{_ENGLISH}\nМаршрут до аэропорта ку, икс, зет для рейса. {_RUSSIAN_CODES}"
# A small model needs the sentence. A large one follows it, and writes «до аэропорта» in the place of a code.
LARGE_MODEL_PROMPT = f"{_ENGLISH}\n{_RUSSIAN_CODES} Маршрут, аэропорт, рейс."
HYPHENS_PROMPT = "Airport codes: Z-Q-J, Q-R-N.\nКоды: Q-X-Z, J-Q-M."
"""For scoring candidates, whose letters are written so."""

# It learned from subtitles, and writes their credits and captions when it hears no words.
_SUBTITLES = re.compile(
    r"субтитр|продолжение следует|спасибо за просмотр|подписывайтесь на|корректор [а-я]\b|subtitles by|amara\.org"
    r"|thank(s| you) for watching|subscribe to (my|our|the) channel|^\W*you\W*$|^\s*[\[(*♪].*[\])*♪]\s*$",
    re.IGNORECASE,
)
_PROMPT_WORDS_IN_A_ROW = 6
_CODES_OF_THE_PROMPT = {code.lower() for code in re.findall(r"\b[A-Z]{3,4}\b", PROMPT)}
_MAX_LETTERS_PER_SECOND = 35
_LOOP = re.compile(r"([^\W\d].{0,40}?)(?:\W*\1){7,}|(\d.{0,8}?)(?:\W*\2){14,}")


def without_copied_capitals(text: str) -> str:
    """Whisper writes the prompt's first word as it stands there: «Покажи Маршрут»."""
    return re.sub(r"(?<=\w )Маршрут", "маршрут", text)


def is_made_up(text: str, seconds: float) -> bool:
    words = _words(text)
    return (
        not words
        or _SUBTITLES.search(text) is not None
        or _is_from_prompt(words)
        or len("".join(words)) > _MAX_LETTERS_PER_SECOND * seconds
        or _LOOP.search(text) is not None
    )


def _is_from_prompt(words: list[str]) -> bool:
    prompts = PROMPT + LARGE_MODEL_PROMPT
    if _CODES_OF_THE_PROMPT.intersection(words) and set(words) <= set(_words(prompts)):
        return True
    if len(words) >= _PROMPT_WORDS_IN_A_ROW:
        return " ".join(words) in " ".join(_words(prompts))
    return words in map(_words, prompts.split("."))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
