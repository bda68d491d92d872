"""Trains a parser and fits its calibrator: from a pretrained encoder, or on from another parser."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from parser.calibration.calibrator import Calibrator, evidence, fit_calibrator
from parser.calibration.digest import CALIBRATOR_FILE
from parser.corpus.generator import Example, generate
from parser.corpus.held_out import held_out
from parser.corpus.rows import WALK, Row
from parser.meaning import NoProgram, Reason
from parser.neural.neural_parser import NeuralParser
from parser.neural.weights import load_model, save_model
from parser.scoring import is_right
from parser.training.examples import context_for
from parser.training.loop import Checkpoint, Schedule, fit
from parser.training.pretrained import fresh_model
from parser.training.stream import FULL_MIX, GENERATED, Stream

FULL_CHUNKS, ADAPTING_CHUNKS = 290, 12
CHECKPOINT_FILE = "checkpoint.safetensors"
FEWEST_TO_CALIBRATE = 300
_ADAPTING_MIX = {GENERATED: 0.7, "user": 0.3}
_GENERATED_TO_CALIBRATE = 1500
Report = Callable[[str, int, int], None]  # what is being done, how much of it, and out of how much


@dataclass(frozen=True)
class Recipe:
    train: Sequence[Row]
    tune: Sequence[Row]
    base: Path | None = None
    chunks: int | None = None
    seed: int = 0

    def digest(self) -> str:
        settings = f"{self.base} {self.chunks} {self.seed}"
        rows = "\n".join(f"{row.text}\t{row.program}" for row in self.train)
        return hashlib.sha256(f"{settings}\n{rows}".encode(errors="replace")).hexdigest()


def train(recipe: Recipe, out: Path, report: Report) -> None:
    """Goes on from the checkpoint in `out`, if a run of the same recipe left one."""
    torch.manual_seed(recipe.seed)
    if recipe.base:
        network, featuriser = load_model(recipe.base)
        schedule = Schedule(recipe.chunks or ADAPTING_CHUNKS, 3e-5, 1.5e-4, recipe.seed)
    else:
        network, featuriser = fresh_model()
        schedule = Schedule(recipe.chunks or FULL_CHUNKS, 1.5e-4, 8e-4, recipe.seed)
    stream = Stream(
        recipe.train, featuriser, _ADAPTING_MIX if recipe.base else FULL_MIX, recipe.seed
    )
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, recipe.digest())
    fit(
        network,
        stream,
        schedule,
        checkpoint,
        lambda done, _: report("Training", done, schedule.chunks),
    )
    save_model(out, network, featuriser)
    if recipe.base and len(recipe.tune) < FEWEST_TO_CALIBRATE:
        shutil.copyfile(recipe.base / CALIBRATOR_FILE, out / CALIBRATOR_FILE)
    else:
        calibrate(out, recipe.tune, report)


def calibrate(folder: Path, tune: Sequence[Row], report: Report) -> None:
    """Fits the calibrator on people's sentences, with their labels as they are, and generated ones."""
    _save(Calibrator(), folder)
    parser, rng = NeuralParser(folder), Random(0)
    examples = [
        Example(row.text, row.program or NoProgram(Reason.NOT_A_COMMAND), context_for(row, rng), "")
        for row in tune
        if row.group != WALK
    ]
    size = min(_GENERATED_TO_CALIBRATE, max(len(examples), 100))
    examples += held_out(parser.lexicon, "tune", size)
    # ALFRED's writers often left out what they saw done. Everyday orders mean just what they say.
    examples += [generate(rng, "tune", "commands") for _ in range(size)]
    found, right = [], []
    for number, example in enumerate(examples, 1):
        raw = parser.parse_uncalibrated(example.text, example.context)
        found.append(evidence(example.text, example.context, raw))
        right.append(is_right(raw.best.meaning, example.meaning, example.context))
        report("Calibrating", number, len(examples))
    _save(fit_calibrator(found, right), folder)


def _save(calibrator: Calibrator, folder: Path) -> None:
    (folder / CALIBRATOR_FILE).write_text(calibrator.model_dump_json(indent=1) + "\n", "utf-8")
