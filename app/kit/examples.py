"""Short ways to write example dialogues.

No code, number or wording in one may come from the evaluation's scenarios; a test holds that.
The model may take an example for part of the chat, so prefer codes that name nothing: reusing one gives an error.
"""

from app.contracts.base import Json
from app.contracts.features import Example, ExampleCall


def ran(code: str, result: Json) -> ExampleCall:
    return ExampleCall(tool="run_code", arguments={"code": code}, result=result)


def called(tool: str, result: Json, /, **arguments: Json) -> ExampleCall:
    return ExampleCall(tool=tool, arguments=arguments, result=result)


def dialogue(
    place: int, *calls: ExampleCall, en: tuple[str, str | None], ru: tuple[str, str | None], dispensable: bool = False
) -> list[Example]:
    """A question and its answer in each language, with the same calls between them."""
    shared = {"calls": calls, "place": place, "dispensable": dispensable}
    return [
        Example.model_validate(shared | {"language": language, "question": question, "answer": answer})
        for language, (question, answer) in (("en", en), ("ru", ru))
    ]
