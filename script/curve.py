"""Writes the counts behind the tour's curve, from the sentences that the model has not seen.

python script/curve.py CORPUS "where its sentences and labels are from"
"""

import argparse
import sys
from pathlib import Path

import tomlkit

from console.configuration import Setup
from console.demo.curve import CURVE
from console.studies.certification.certifying import score_for_table
from console.studies.certification.counts import THRESHOLDS, passing
from console.studies.certification.screening import screen
from parser.corpus.rows import read_corpus
from robot_sim.files import InputError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("source", help="It is shown on the chart.")
    parser.add_argument("--out", type=Path, default=CURVE)
    given, setup = parser.parse_args(), Setup()
    try:
        scores, _ = score_for_table(
            screen([*read_corpus(given.corpus)], setup.was_seen).rows, setup
        )
    except InputError as error:
        sys.exit(str(error))
    if not (irreversible := sum(score.irreversible for score in scores)):
        sys.exit(f"{given.corpus} has no irreversible command that is new to the model.")
    points = tomlkit.array().multiline(multiline=True)
    for threshold in sorted({*THRESHOLDS, *(hundredths / 100 for hundredths in range(50, 101))}):
        passed = passing(scores, threshold)
        wrong = sum(not score.right for score in passed)
        point = tomlkit.inline_table()
        point.update(threshold=threshold, passed=len(passed), wrong=wrong)
        points.append(point)
    curve = {"source": given.source, "irreversible": irreversible, "points": points}
    given.out.write_text(f"# Written by script/curve.py.\n{tomlkit.dumps(curve)}", "utf-8")


if __name__ == "__main__":
    main()
