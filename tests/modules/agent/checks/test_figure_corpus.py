"""Scores the linking of figures on whole answers, as they are and with one figure at a time made wrong."""

import json
import random
import re
from dataclasses import dataclass, field
from pathlib import Path

from app.contracts.replies import Step
from app.modules.agent.checks.figures import link_figures

CORPUS = Path(__file__).with_name("corpus")
RESULTS = json.loads((CORPUS / "figures-results.json").read_text(encoding="utf-8"))

# Not the check's own reader, so that a figure which it overlooks counts as a miss.
PLANTABLE = re.compile(
    r"(?P<name>`[^`]*`|PC-12|(?:Cessna|Air|Leg) \d+|^\d[.)] |^\| \d \|)"
    r"|(?P<clock>\b\d\d?:\d\d)"
    r"|(?P<number>(?<![\w.,:])\d+(?:[ ,]\d{3}\b)*(?:[.,]\d+)?)"
    r"|(?P<code>\b[A-Z]{3}\b)",
    re.M,
)
OTHER_AIRPORTS = ["MLI", "OVB", "LYS", "BNE", "GOJ"]


def answers(name):
    text = (CORPUS / f"figures-{name}.txt").read_text(encoding="utf-8")
    for results, question, written in re.findall(r"^\[([\w-]+)\] (.*)\n((?:(?!\[[\w-]+\] ).*\n)+)", text, re.M):
        steps = [Step(tool="run_code", arguments={"code": s["code"]}, result=s["result"]) for s in RESULTS[results]]
        for answer in written.split("\n---\n"):
            yield answer.strip(), question, steps


def wrong_number(written, chance):
    """8% to 40% off, and at least one in its last digit, in the same format."""
    digits = re.sub(r"\D", "", written)
    change = max(1, round(int(digits) * chance.uniform(0.08, 0.4)))
    wrong = int(digits) + change * chance.choice([-1, 1])
    if wrong <= 0 or (len(str(wrong)) < len(digits) and digits[0] != "0"):
        wrong = int(digits) + change
    rest = list(str(wrong).zfill(len(digits)))
    ending = "".join(rest.pop() if sign.isdigit() else sign for sign in reversed(written))[::-1]
    return "".join(rest) + ending


def wrong_clock(written, chance):
    hours, minutes = map(int, written.split(":"))
    if chance.random() < 0.5:
        return f"{hours - 1 if hours > 1 else hours + 1}:{minutes:02}"
    return f"{hours}:{(minutes + chance.randint(5, 55)) % 60:02}"


def planted(answer, steps):
    """The answer with each figure in turn replaced, and where."""
    chance = random.Random(answer)
    for found in PLANTABLE.finditer(answer):
        if found["code"] and re.search(rf"(?:code|to|start|end|destination)': '{found[0]}'", str(steps)):
            wrong = chance.choice(OTHER_AIRPORTS)
        elif found["clock"] or found["number"]:
            wrong = (wrong_clock if found["clock"] else wrong_number)(found[0], chance)
        else:
            continue
        yield answer[: found.start()] + wrong + answer[found.end() :], found.start(), found.start() + len(wrong)


@dataclass
class Score:
    answers: int = 0
    right: int = 0
    wrong: int = 0
    marked: list = field(default_factory=list)
    missed: list = field(default_factory=list)


def score(name):
    total = Score()
    for answer, question, steps in answers(name):
        figures = link_figures(answer, question, steps, [])
        total.answers += 1
        total.right += len(figures)
        total.marked += [(f.text, answer[max(0, f.start - 30) : f.end + 15]) for f in figures if f.source is None]
        for spoilt, start, end in planted(answer, steps):
            total.wrong += 1
            there = [f for f in link_figures(spoilt, question, steps, []) if f.start < end and start < f.end]
            if all(figure.source for figure in there):
                total.missed.append((spoilt[start:end], spoilt[max(0, start - 30) : end + 15], there))
    print(
        f"{total.answers} answers; right figures marked: {len(total.marked)} of {total.right}; "
        f"wrong ones marked: {total.wrong - len(total.missed)} of {total.wrong}"
    )
    return total


def test_tuning_answers_have_few_marks_and_their_planted_mistakes_are_marked():
    total = score("tuning")
    assert len(total.marked) <= 0.03 * total.right, total.marked
    assert len(total.missed) <= 0.05 * total.wrong, total.missed


def test_held_out_answers_have_few_marks_and_their_planted_mistakes_are_marked():
    total = score("held-out")
    marked, missed = len(total.marked) / total.right, len(total.missed) / total.wrong
    assert total.answers >= 100
    assert marked <= 0.03
    assert missed <= 0.05
