"""The scenario files. docs/evaluation.md describes them for people who add their own."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from app.contracts.base import JsonObject
from app.evaluation.setup import Call, Strict
from app.platform.errors import StartupError

BUILT_IN = Path(__file__).with_name("scenarios")

Language = Literal["en", "ru"]
Phrase = Annotated[str, Field(min_length=1)]
AnyOf = Annotated[list[Phrase], Field(min_length=1), BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Number(Strict):
    value: float
    within: float = Field(default=0.5, ge=0)


class ExpectedPlan(Strict):
    name: str | None = None
    airports: list[str]
    origin: str = "aircraft"
    flight: str | None = None
    notes: str | None = None


class Expectation(Strict):
    says: list[AnyOf] = []
    never_says: list[Phrase] = []
    numbers: list[Annotated[Number, BeforeValidator(lambda v: v if isinstance(v, dict) else {"value": v})]] = []
    route: list[str] | None = None
    origin: str = "aircraft"
    """Where `route` starts."""
    points: list[str] | None = None
    plan: ExpectedPlan | None = None
    card: list[AnyOf] | None = None
    """Phrases in a proposal of any kind."""
    draws_nothing: bool = False
    no_tools: bool = False
    asks: bool = False
    declines: bool = False

    @property
    def proposes(self) -> bool:
        return self.plan is not None or self.card is not None


class Position(Strict):
    lat: float = Field(ge=-90, le=90)
    lon: float


class ToolCall(Strict):
    tool: str
    arguments: JsonObject


class Scenario(Strict):
    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    language: Language
    note: str = ""
    """For whoever reads the file."""
    held_out: bool = False
    quick: bool = False
    setup: list[Call] = []
    """Made by the run's user, before the chat starts."""
    position: Position | None = None
    before: list[Phrase] = []
    approve_before: bool = False
    ask: AnyOf
    expect: Expectation
    proof: str | None = None
    """Sandbox code whose result holds what `says` and `numbers` expect. The project's tests run it."""
    proof_calls: list[ToolCall] = []
    """The tool calls that meet the other expectations, where those do not imply them."""


class ScenarioFile(Strict):
    kind: Phrase
    airports: dict[str, JsonObject] = {}
    flights: dict[str, JsonObject] = {}
    setup: list[Call] = []
    scenarios: list[Scenario]

    def calls(self) -> list[Call]:
        """Made by an admin before each run, since a flight's minutes count down and a weather report ages."""
        flights = [
            Call(call=f"PUT /core/domain/flights/{quote(number, safe='')}", body=flight)
            for number, flight in self.flights.items()
        ]
        return [*flights, *self.setup]


@dataclass(frozen=True)
class Case:
    """One wording of one scenario."""

    file: ScenarioFile
    scenario: Scenario
    paraphrase: int

    @property
    def text(self) -> str:
        return self.scenario.ask[self.paraphrase]


def load(paths: Iterable[Path]) -> list[ScenarioFile]:
    """Each path is a YAML file or a folder of them."""
    files = [_read(file) for path in paths for file in (sorted(path.glob("*.y*ml")) if path.is_dir() else [path])]
    ids = Counter(scenario.id for file in files for scenario in file.scenarios)
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise StartupError(f"Each scenario needs its own id, but these repeat: {', '.join(repeated)}.")
    return files


def _read(path: Path) -> ScenarioFile:
    try:
        with path.open("rb") as stream:
            return ScenarioFile.model_validate(yaml.safe_load(stream))
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise StartupError(f"{path} is not valid YAML: {error}") from error
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg']}" for fault in error.errors())
        raise StartupError(f"{path} is not a scenario file. {'; '.join(faults)}.") from error


def cases(files: Sequence[ScenarioFile], paraphrases: int | None = None) -> list[Case]:
    """Held-out scenarios first, and every first wording before any second, so that a run cut short is still useful."""
    found = [
        Case(file, scenario, number)
        for file in files
        for scenario in file.scenarios
        for number in range(len(scenario.ask[:paraphrases]))
    ]
    return sorted(found, key=lambda case: (not case.scenario.held_out, case.paraphrase))


def sample(found: Sequence[Case], size: int, seed: int) -> list[Case]:
    """A scenario of each kind in each language, then a second of each, and so on. Second wordings come last.

    A smaller sample is the start of a larger one, so a run that is cut short is still a fair sample.
    """
    chance = random.Random(seed)
    kinds = sorted({case.file.kind for case in found})
    chance.shuffle(kinds)
    scenarios: Counter[tuple[str, Language]] = Counter()
    wordings: Counter[str] = Counter()
    place_in_kind: dict[str, int] = {}
    ranked = []
    for case in chance.sample(found, len(found)):
        name, kind, language = case.scenario.id, case.file.kind, case.scenario.language
        if name not in place_in_kind:
            place_in_kind[name] = scenarios[kind, language]
            scenarios[kind, language] += 1
        ranked.append(((wordings[name], place_in_kind[name], kinds.index(kind), language), case))
        wordings[name] += 1
    return [case for _, case in sorted(ranked, key=lambda pair: pair[0])[:size]]
