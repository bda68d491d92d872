"""Trains a parser and fits its calibrator: from a pretrained encoder, or on from another parser."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from parser import seen
from parser.calibration.digest import CALIBRATOR_FILE
from parser.checksums import CHECKPOINT_FILE, write_checksums
from parser.corpus.rows import Row
from parser.corpus.talk import TALK
from parser.training.calibrating import Progress, calibrate
from parser.training.loop import Checkpoint, Schedule, fit
from parser.training.pretrained import ENCODER, fresh_model, grown
from parser.training.saving import load_model, save_model
from parser.training.stream import FULL_MIX, GENERATED, USER, Stream

FULL_CHUNKS, ADAPTING_CHUNKS = 540, 12
FEWEST_TO_CALIBRATE = 300
_ADAPTING_MIX = {GENERATED: 0.5, TALK: 0.2, USER: 0.3}


@dataclass(frozen=True)
class Recipe:
    train: Sequence[Row]
    tune: Sequence[Row]
    base: Path | None = None
    chunks: int | None = None
    seed: int = 0
    encoder: str = ENCODER
    full: bool = False  # teach `base` today's whole language, as a fresh encoder would be taught
    rate: float = 1.0  # scales the learning rates

    @property
    def adapts(self) -> bool:
        return self.base is not None and not self.full

    def digest(self) -> str:
        settings = f"{self.base} {self.chunks} {self.seed} {self.encoder} {self.full} {self.rate}"
        rows = "\n".join(f"{row.text}\t{row.program}" for row in self.train)
        return hashlib.sha256(f"{settings}\n{rows}".encode(errors="replace")).hexdigest()


def train(recipe: Recipe, out: Path, report: Progress) -> None:
    """Goes on from the checkpoint in `out`, if a run of the same recipe left one."""
    torch.manual_seed(recipe.seed)
    network, featuriser = load_model(recipe.base) if recipe.base else fresh_model(recipe.encoder)
    if recipe.base and recipe.full:
        network, featuriser = grown(network, featuriser)
    chunks = recipe.chunks or (ADAPTING_CHUNKS if recipe.adapts else FULL_CHUNKS)
    encoder_rate, decoder_rate = (3e-5, 1.5e-4) if recipe.adapts else (1.5e-4, 8e-4)
    schedule = Schedule(chunks, encoder_rate * recipe.rate, decoder_rate * recipe.rate, recipe.seed)
    mix = _ADAPTING_MIX if recipe.adapts else FULL_MIX
    stream = Stream(recipe.train, featuriser, mix, recipe.seed)
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, recipe.digest())
    fit(network, stream, schedule, checkpoint, lambda n: report("Training", n, schedule.chunks))
    save_model(out, network, featuriser)
    hashes = stream.seen | {seen.sentence_hash(row.text) for row in recipe.train}
    if recipe.base and len(recipe.tune) < FEWEST_TO_CALIBRATE:
        shutil.copyfile(recipe.base / CALIBRATOR_FILE, out / CALIBRATOR_FILE)
    else:
        hashes.update(map(seen.sentence_hash, calibrate(out, recipe.tune, report)))
    inherited = seen.read_seen(recipe.base) if recipe.base else frozenset()
    (out / seen.SEEN_FILE).write_bytes(seen.pack(hashes | inherited))
    write_checksums(out)
