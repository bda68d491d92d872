"""Reads `assets/tuning.txt`: household talk by other writers than those of the training talk."""

from collections.abc import Iterator
from dataclasses import dataclass

import assets
from parser.corpus.example import read_meaning
from parser.meaning import Meaning
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import World


@dataclass(frozen=True)
class TuningLine:
    text: str
    meanings: tuple[Meaning, ...]  # each would do
    world: World  # as its scene starts


def tuning_lines() -> Iterator[TuningLine]:
    for part in (assets.ROOT / "tuning.txt").read_text(encoding="utf-8").split("\n= ")[1:]:
        scene, *lines = part.strip().splitlines()
        world = load_scene(scene).world
        for text, _, labels in (line.rpartition(" => ") for line in lines):
            yield TuningLine(text, tuple(map(read_meaning, labels.split(" | "))), world)
