from app.kit import Example
from app.kit.examples import called

EXAMPLES = [
    Example(
        place=20,
        language="en",
        question="Store OXL as Fjords.",
        calls=[called("plan_save", {"proposed": "Fjords"}, name="Fjords", airport_codes=["OXL"])],
    ),
    Example(
        place=20,
        language="ru",
        question="Запомни OXL как «Фьорд»",
        calls=[called("plan_save", {"proposed": "Фьорд"}, name="Фьорд", airport_codes=["OXL"])],
    ),
]
