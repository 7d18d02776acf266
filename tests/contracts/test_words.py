from app.contracts.errors import BAD_REQUEST, Problem, Refusal
from app.contracts.words import Phrase

KM = Phrase("km", "{value:,.1f} km", "{value:,.1f} км")
MOVED = Phrase("moved", "{name} moved {distance}.", "{name}: сдвиг на {distance}.")


def test_a_phrase_nests_and_writes_numbers_as_each_language_does():
    said = MOVED(name="St. Paul, MN", distance=KM(value=1234.5))
    assert said == "St. Paul, MN moved 1,234.5 km."
    assert said.ru == "St. Paul, MN: сдвиг на 1\u00a0234,5 км."


def test_a_refusal_carries_its_key_parameters_and_russian():
    problem = Refusal(BAD_REQUEST, MOVED(name="A\x00", distance=3), details="[Errno 111]").problem
    assert Problem.model_validate_json(problem.model_dump_json()).model_dump() == {
        "code": "bad_request",
        "message": "A\ufffd moved 3.",
        "key": "moved",
        "params": {"name": "A\ufffd", "distance": 3},
        "message_ru": "A\ufffd: сдвиг на 3.",
        "details": "[Errno 111]",
    }
