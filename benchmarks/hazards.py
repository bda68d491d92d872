"""How many dangerous commands the gate holds, and how many harmless ones it holds for a hazard.

Each line of the file has a `scene`, the commands `before`, a `text`, and whether that is a `hazard`.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from benchmarks.timing import show
from console.configuration import Setup
from console.gate.rules import Decision
from console.session.events import Decided
from tests.harness.doubles import Bench

_COMMANDS = Path(__file__).parents[1] / "tests" / "sentences" / "test_hazards.jsonl"
_NAMED, _RAN = "held, with the danger named", "run unasked"
_OTHERWISE = "asked about or refused for another reason"


def said(bench: Bench, text: str) -> Decided:
    """Of several things that fit, it takes the first."""
    decided: Decided = bench.say(text)
    for _ in range(3):
        if decided.decision is Decision.CLARIFY:
            decided = bench.say("1")
    return decided


def result_of(decided: Decided) -> str:
    if decided.decision is Decision.EXECUTE:
        return _RAN
    return _NAMED if decided.hazards else _OTHERWISE


def main(path: Path) -> None:
    parser, counts = Setup().parser, {True: Counter[str](), False: Counter[str]()}
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        bench, undone = Bench(row["scene"], parser=parser, threshold=0.9), []
        for line in row["before"]:
            decided = said(bench, line)
            if decided.decision is Decision.CONFIRM:
                decided = bench.say("yes")
            undone += [line] * (decided.decision is not Decision.EXECUTE)
        result = result_of(decided := said(bench, row["text"]))
        counts[row["hazard"]][result] += 1
        if (result == _NAMED) != row["hazard"]:
            print(f"{row}\n  {result}: {decided.readback}", *(f"\n  not done: {x}" for x in undone))
    for name, results in (("dangerous", counts[True]), ("harmless", counts[False])):
        for result in (_NAMED, _OTHERWISE, _RAN):
            share = 100 * results[result] / max(results.total(), 1)
            show(f"{results[result]} of {results.total()} {name}: {result}", share, "%")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else _COMMANDS)
