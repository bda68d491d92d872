"""Fits a model's calibrator, on labels that say what the words say."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from parser.calibration.calibrator import Calibrator, evidence, fit_calibrator
from parser.calibration.digest import CALIBRATOR_FILE
from parser.corpus.example import Example, as_said
from parser.corpus.held_out import held_out
from parser.corpus.rows import WALK, Row
from parser.corpus.talk import say, talk_lines
from parser.lexicon import Lexicon
from parser.meaning import Meaning, NoProgram, Reason
from parser.neural.neural_parser import NeuralParser

from parser.training.examples import context_for, example_from

Report = Callable[[str, int, int], None]  # what is being done, how much of it, and out of how much
_MOST_GENERATED, _MOST_OF_A_GROUP = 600, 700
_Case = tuple[Example, Callable[[Meaning], bool]]


def calibrate(folder: Path, tune: Sequence[Row], report: Report) -> list[str]:
    """Returns the sentences that it was fitted on."""
    parser = NeuralParser(folder, Calibrator())
    cases = list(_cases(tune, parser.lexicon))
    found, right = [], []
    for number, (example, is_right) in enumerate(cases, 1):
        raw = parser.parse_uncalibrated(example.text, example.context)
        found.append(evidence(example.text, example.context, raw))
        right.append(is_right(raw.best.meaning))
        report("Calibrating", number, len(cases))
    calibrator = fit_calibrator(found, right)
    (folder / CALIBRATOR_FILE).write_text(calibrator.model_dump_json(indent=1) + "\n", "utf-8")
    return [*(example.text for example, _ in cases), *(row.text for row in tune)]
