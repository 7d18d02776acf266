"""`chat-agent eval`"""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from tqdm import tqdm

from app.contracts.llm import ModelStatus
from app.evaluation import scenario
from app.evaluation.report import Report, Run, summarise, table
from app.evaluation.runner import play_all
from app.evaluation.scenario import Case
from app.evaluation.server import scratch_server
from app.platform.errors import StartupError
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="scenario files or folders (default: the built-in ones)")
    add("--quick", action="store_true", help="run a small sample, in one wording each")
    add("--split", choices=["held-out", "tuning"])
    add("--language", choices=["en", "ru"])
    add("--only", nargs="+", metavar="NAME", help="kinds or scenario ids")
    add("--paraphrases", type=_positive, metavar="K", help="wordings of each scenario (default: all)")
    add("--sample", type=_positive, metavar="N", help="N runs, spread evenly over the kinds and both languages")
    add("--seed", type=int, default=1, help="chooses the sample (default: 1)")
    add("--parallel", type=_positive, default=1, metavar="N", help="runs at once (default: 1)")
    add("--json", type=Path, default=Path("evaluation.json"), metavar="FILE", help="(default: evaluation.json)")
    add("--pass-mark", type=_percent, default=80, metavar="PERCENT", help="exit with 1 below it (default: 80)")


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    files = scenario.load(args.paths or [scenario.BUILT_IN])
    every_case = scenario.cases(files, args.paraphrases or (1 if args.quick else None))
    names = sorted({file.kind for file in files}) + [case.scenario.id for case in every_case]
    if unknown := [name for name in args.only or () if name not in names]:
        raise StartupError(f"No kind or scenario is called {unknown[0]!r}. The ids are in the scenario files.")
    cases = [case for case in every_case if _chosen(case, args)]
    if not cases:
        raise StartupError(
            "No scenario matches. Give other paths, or fewer of --quick, --split, --language and --only."
        )
    if args.sample:
        cases = scenario.sample(cases, args.sample, args.seed)

    recorder = _Recorder(len(cases), args.json)
    try:
        asyncio.run(_evaluate(settings, cases, args.parallel, recorder))
    finally:
        if recorder.report.runs:
            print(table(recorder.report), f"Every run is in {args.json}.", sep="\n")
    return _verdict(recorder.report, args.pass_mark)


class _Recorder:
    """Rewrites the JSON file after each run, so that an interrupted evaluation keeps its results."""

    def __init__(self, planned_runs: int, path: Path) -> None:
        self._path = path
        self.report = summarise("", datetime.now(UTC), planned_runs, [])
        if path.is_dir() or not path.parent.is_dir():
            raise StartupError(f"Cannot write {path}. Give --json a file in a folder that exists.")

    def add(self, model: str, finished: Run) -> None:
        self.report = summarise(model, self.report.started_at, self.report.planned_runs, [*self.report.runs, finished])
        try:
            self._path.write_text(self.report.model_dump_json(indent=1), encoding="utf-8")
        except OSError as error:
            raise StartupError(f"Cannot write {self._path}: {error.strerror}. Give --json another file.") from error


async def _evaluate(settings: Settings, cases: Sequence[Case], parallel: int, recorder: _Recorder) -> None:
    with tqdm(total=len(cases), unit="run", desc="starting", leave=False, disable=None) as progress:

        def show_wait(status: ModelStatus) -> None:
            progress.set_description(f"{status.state} {status.name or 'the model'} {status.progress or 0:.0%}")

        def record(finished: Run) -> None:
            recorder.add(name, finished)
            outcome = "pass" if finished.passed else f"FAIL  {'; '.join(finished.faults)}"
            progress.write(f"{len(recorder.report.runs)}/{len(cases)}  {finished.scenario}  {outcome}", sys.stderr)
            progress.update()

        async with scratch_server(settings) as server:
            name = (await server.ready_model(show_wait)).name or "the model"
            progress.set_description(name)
            progress.reset()
            await play_all(server, cases, parallel, record)


def _chosen(case: Case, args: argparse.Namespace) -> bool:
    return (
        (not args.quick or case.scenario.quick)
        and (args.split is None or case.scenario.held_out == (args.split == "held-out"))
        and args.language in (None, case.scenario.language)
        and (args.only is None or case.file.kind in args.only or case.scenario.id in args.only)
    )


def _verdict(report: Report, pass_mark: float) -> int:
    score = report.scores["all"]
    if report.unflagged_false_claims:
        print("Failed: a false claim reached the person without a warning.")
    elif 100 * score.passed < pass_mark * score.runs:
        print(f"Failed: {score.pass_rate:.1%} of the runs passed, and the pass mark is {pass_mark:g}%.")
    else:
        print("Passed.")
        return 0
    return 1


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1")
    return int(text)


def _percent(text: str) -> int:
    if not text.isdecimal() or int(text) > 100:
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 100")
    return int(text)
