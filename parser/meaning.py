"""What goes into a parse and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from robot_sim.language.program import Program, Thing
from robot_sim.language.verbs import Role
from robot_sim.world.kinds import Kinds, shipped_kinds
from robot_sim.world.state import World


class Reason(StrEnum):
    NEGATED = "negated"
    NOT_A_COMMAND = "not_command"
    UNKNOWN_THING = "unknown_thing"
    BEYOND = "beyond"


@dataclass(frozen=True)
class NoProgram:
    reason: Reason
    word: str | None = None

    def __str__(self) -> str:
        return f"no program: {self.reason}" + (f" ({self.word})" if self.word else "")


@dataclass(frozen=True)
class Amendment:
    """Part of a command, such as "no, the green one". The head `it` stands for "one"."""

    role: Role
    thing: Thing
    additive: bool = False  # "the potato as well": the same again, for this thing

    def __str__(self) -> str:
        return f"({'likewise' if self.additive else f'amend_{self.role}'} {self.thing})"


Meaning = Program | Amendment | NoProgram


@dataclass(frozen=True)
class Context:
    """What the parser knows of the world."""

    room: frozenset[str]
    holding: str | None = None
    kinds: Kinds = field(default_factory=shipped_kinds)
    liquids: Mapping[str, frozenset[str]] = field(default_factory=dict)
    sampling: bool = False  # draw the runners-up by nucleus sampling, not by beam search
    world: World | None = field(default=None, compare=False, repr=False)  # of a live command


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    confidence: float
    tokens: tuple[tuple[str, float], ...] = ()

    @property
    def doubtful_token(self) -> str | None:
        """The least sure token, if it is unsure at all."""
        token, confidence = min(self.tokens, key=lambda scored: scored[1], default=(None, 1.0))
        return token if confidence < 0.98 else None


@dataclass(frozen=True)
class Mention:
    """Characters `start:end` truly name the heads in `named` and may stand for those in `near`.

    In a `Parse`, a group word names its group and each of its members.
    """

    start: int
    end: int
    named: frozenset[str]
    near: frozenset[str]
    plural: bool = False

    @property
    def kinds(self) -> frozenset[str]:
        return self.named | self.near


@dataclass(frozen=True)
class Parse:
    """At least one candidate, the likeliest first."""

    candidates: tuple[Candidate, ...]
    mentions: tuple[Mention, ...] = ()

    @property
    def best(self) -> Candidate:
        return self.candidates[0]


class DetailedParser(Protocol):
    """A parser that also gives each token's confidence, corrections, and why there is no program."""

    @property
    def trained_kinds(self) -> frozenset[str] | None:
        """None if it was not trained on a list of kinds."""

    def parse(self, text: str, context: Context) -> Parse: ...
