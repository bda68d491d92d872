from random import Random

import pytest

from console.study.prompts import prepare
from console.study.results import Results
from console.study.sitting import Sitting
from console.study.study_file import SHIPPED_STUDY, read_study
from tests.harness.participants import take_part

SMALL = """
title = "A <b>small</b> study"
consent = "You may <i>stop</i> at any time."
instructions = "Check what the robot says."
seed = 3
threshold = 0.4

[[practice]]
said = "Slice the bread"
meant = "(slice bread)"
readings = [{ program = "(give bread)", confidence = 0.637 }]

[[trials]]
said = "Cut the tomato"
meant = "(slice tomato)"
readings = [{ program = "(slice tomato)", confidence = 0.637 }]

[[trials]]
said = "Cut the potato"
meant = "(slice potato)"
readings = [{ program = "(slice bread)", confidence = 0.637, gloss = "slice the spud" }]

[[trials]]
said = "Hand me the egg"
meant = "(give egg)"
readings = [
  { program = "(put egg garbage_can)", confidence = 0.2 },
  { program = "(give egg)", confidence = 0.01 },
]
"""


class Lab:
    """A study file with its results, to which simulated participants come."""

    def __init__(self, file, folder, world):
        self.file, self.results = file, Results(folder)
        self.material = prepare(read_study(file), world, file)

    def sitting(self, pseudonym="p1"):
        return Sitting(self.material, self.file, self.results, pseudonym)

    def simulate(self, count, habits=None, steps=None):
        start = len(self.results.participants())
        for number in range(start + 1, start + count + 1):
            take_part(self.sitting(f"p{number}"), habits or {}, Random(number), steps)


@pytest.fixture
def lab(tmp_path, kitchen):
    (tmp_path / "small.toml").write_text(SMALL)
    return Lab(tmp_path / "small.toml", tmp_path / "small-results", kitchen)


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, kitchen):
    return Lab(SHIPPED_STUDY, tmp_path_factory.mktemp("shipped"), kitchen)
