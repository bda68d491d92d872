"""The check of words: its objections to right programs, what it catches, and the time it takes.

An argument names a corpus of people's sentences, on which objections are counted too.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import seconds, show
from console.configuration import Setup
from console.studies.trials import Case, case_of, try_case
from parser.corpus.rows import read_corpus
from robot_sim.language.program import Program
from tests.harness.check_trial import is_objected_to, try_corruptions
from tests.harness.corruptions import CORRUPTIONS

_COMMANDS = Path(__file__).parents[1] / "tests" / "sentences" / "test_commands.jsonl"
_DRESSED = ("polite", "shouting")
_ROUNDS = 5


def commands(path: Path, setup: Setup) -> list[Case]:
    cases = (case_of(row, setup.stage.world) for row in read_corpus(path))
    return [c for c in cases if isinstance(c.meant, Program) and not c.meant.is_question]


def objections(name: str, cases: Sequence[Case], setup: Setup, target: str) -> None:
    right = [t for case in cases if (t := try_case(case, setup.parser, setup.policy)).right]
    share = sum(map(is_objected_to, right)) / len(right)
    show(f"objections to {len(right)} right parses of {name}", 100 * share, "%", target)


def corruptions(cases: Sequence[Case]) -> None:
    rng = Random(0)
    tried = [each for case in cases * _ROUNDS for each in try_corruptions(rng, case)]
    tried = list(dict.fromkeys(tried))
    lossy = [each for each in tried if each.has_a_loss]
    show(f"of {len(lossy)} corrupted programs with a loss, ran", sum(e.ran for e in lossy), "", "0")
    for sort in (*CORRUPTIONS, "all"):
        rest = [each for each in tried if not each.has_a_loss and sort in (each.sort, "all")]
        caught = sum(not each.ran for each in rest) / max(len(rest), 1)
        show(f"of {len(rest)} without a loss ({sort}), caught", 100 * caught, "%")


def added_time(cases: Sequence[Case], setup: Setup) -> None:
    totals = {True: 0.0, False: 0.0}
    for case in cases:
        for check in totals:
            judge = partial(try_case, replace(case, check=check), setup.parser, setup.policy)
            totals[check] += min(seconds(judge) for _ in range(3))
    added = totals[True] / totals[False] - 1
    show("time that the check adds to a decision", 100 * added, "%", "10")


def main() -> None:
    setup = Setup()
    cases = commands(_COMMANDS, setup)
    objections("plain commands", [c for c in cases if c.group == "plain"], setup, "2")
    objections("polite or shouted ones", [c for c in cases if c.group in _DRESSED], setup, "")
    objections("all test commands", cases, setup, "")
    for path in map(Path, sys.argv[1:]):
        objections(path.name, commands(path, setup), setup, "10")
    corruptions(cases)
    added_time(cases, setup)


if __name__ == "__main__":
    main()
