"""The file that fixes a study: its texts, conditions, trials and seed."""

import hashlib
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

import assets
from console.gate.offers import MAX_OPTIONS
from console.gate.policy import Share
from robot_sim.files import read_toml
from robot_sim.world.kinds import AnyCase
from robot_sim.world.scene import DEFAULT_SCENE

SHIPPED_STUDY = assets.ROOT / "studies" / "kitchen.toml"
MOST_TRIALS, LONGEST_SENTENCE = 1000, 300
FIXED_FIELDS = ("instructions", "seed", "conditions", "threshold", "practice", "trials")
Sentence = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_SENTENCE)
]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000)]


class Condition(StrEnum):
    GLOSS = "gloss"  # the first reading as an order, with a yes or a no
    LIST = "list"  # every reading as an order, to pick from or to rewrite
    QUESTION = "question"  # what the gate asks about the first reading


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Reading(_Table):
    program: Passage
    confidence: Share
    gloss: Sentence | None = None  # in place of the grammar's


class Trial(_Table):
    said: Sentence
    meant: Passage
    also: tuple[Passage, ...] = ()  # other programs that count as right
    readings: tuple[Reading, ...] = Field(min_length=1, max_length=MAX_OPTIONS)

    @model_validator(mode="after")
    def _likeliest_first(self) -> Self:
        if any(reading.confidence > self.confidence for reading in self.readings):
            raise ValueError("put the reading with the highest confidence first")
        return self

    @property
    def confidence(self) -> float:
        return self.readings[0].confidence


class Study(_Table):
    format: Literal[1] = 1
    title: Sentence
    consent: Passage
    instructions: Passage
    debrief: Passage = "Thank you for taking part."
    scene: Passage = DEFAULT_SCENE
    seed: int = Field(strict=True)
    conditions: tuple[Annotated[Condition, AnyCase], ...] = Field(tuple(Condition), min_length=1)
    threshold: Share | None = None  # for the analysis's line "tuned"
    practice: tuple[Trial, ...] = Field((), max_length=20)
    trials: tuple[Trial, ...] = Field(max_length=MOST_TRIALS)

    @model_validator(mode="after")
    def _can_be_shared_out(self) -> Self:
        if twice := [name for name, times in Counter(self.conditions).items() if times > 1]:
            raise ValueError(f"conditions: {twice[0]} is named twice")
        if len(self.trials) < len(self.conditions):
            raise ValueError("trials: there must be at least one for each condition")
        return self

    @property
    def design(self) -> str:
        """A digest of all that must stay the same for answers to be comparable."""
        fixed = self.model_dump_json(include={*FIXED_FIELDS}, exclude_none=True)
        return hashlib.sha256(fixed.encode()).hexdigest()[:16]


def read_study(path: Path) -> Study:
    return read_toml(path, Study)


def scene_of(study: Study, path: Path) -> str:
    """A shipped scene's name, or the path of a scene file, which is relative to the study's."""
    is_file = study.scene.lower().endswith(".toml")
    return str(path.parent / study.scene) if is_file else study.scene
