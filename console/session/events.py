"""What a session emits. The window, the terminal and the log all consume the same events."""

from dataclasses import dataclass
from typing import Literal

from console.english.uses import WordUse
from console.english.utterance import Hearing, Source
from console.gate.objections import Objection
from console.gate.policy import Policy
from console.gate.rules import Decision, Facts, Rule
from console.household.lessons import Lesson, TaughtRule
from robot_sim.planning.referents import Focus
from robot_sim.world.geometry import Point
from robot_sim.world.hazards import Hazard
from robot_sim.world.losses import Loss
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Step


@dataclass(frozen=True)
class Started:
    version: str
    operator: str
    model: str
    policy: Policy
    guarantee: str
    type: Literal["started"] = "started"


@dataclass(frozen=True)
class Checkpoint:
    world: World
    new_scene: bool = False
    household: tuple[Lesson, ...] = ()
    type: Literal["checkpoint"] = "checkpoint"


@dataclass(frozen=True)
class PolicyChanged:
    policy: Policy
    type: Literal["policy"] = "policy"


@dataclass(frozen=True)
class LoggedCandidate:
    """A candidate of the parser's, as text."""

    meaning: str
    confidence: float
    tokens: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Decided:
    """An input and what came of it. `readback` is what the console said."""

    text: str
    source: Source
    decision: Decision
    rule: Rule
    readback: str
    threshold: float
    program: str | None = None
    confidence: float = 0.0
    candidates: tuple[LoggedCandidate, ...] = ()
    doubt: str | None = None  # the readback's least sure word
    steps: tuple[Step, ...] = ()
    losses: tuple[Loss, ...] = ()
    affected: tuple[str, ...] = ()  # ids of the things that it is about, or to choose from
    options: tuple[str, ...] = ()
    facts: Facts | None = None  # only where the gate weighed a plan
    focus: Focus = Focus()  # noqa: RUF009 - frozen
    hearing: Hearing | None = None
    reply: str | None = None
    waited: float | None = None  # seconds since the question that this answers was put
    took: float = 0.0  # seconds from the input to the decision
    objections: tuple[Objection, ...] = ()
    words: tuple[WordUse, ...] = ()  # how the check accounted for each word of `text`
    question: int | None = None  # the number, in its session, of the question that this puts
    answers: int | None = None  # the number of the question that this answers
    exception: str | None = None  # the traceback of the fault that `readback` tells of
    hazards: tuple[Hazard, ...] = ()  # those that the plan brings about, or takes a safe way round
    overrides: tuple[TaughtRule, ...] = ()  # the taught rules that the plan would break
    obeys: tuple[TaughtRule, ...] = ()  # those that it takes a way round
    to_name: tuple[str, ...] = ()  # ids of the things that a rule wants named in a yes
    said: tuple[str, ...] = ()  # the words that a policy's rules saw, unless they are just `text`
    learnt: tuple[Lesson, ...] = ()
    forgotten: tuple[Lesson, ...] = ()
    type: Literal["decided"] = "decided"

    @property
    def irreversible(self) -> bool:
        return bool(self.losses)


@dataclass(frozen=True)
class Stepped:
    """A finished step with its effects, so that replay needs neither planner nor rules."""

    step: Step
    robot: Point
    changed: tuple[Item, ...] = ()
    gone: tuple[str, ...] = ()
    losses: tuple[Loss, ...] = ()
    carried: tuple[Item, ...] = ()  # what was in the thing that it picked up or let go of
    type: Literal["stepped"] = "stepped"


@dataclass(frozen=True)
class Finished:
    outcome: Literal["done", "halted", "failed"]
    losses: tuple[Loss, ...] = ()  # what was really lost
    problem: str | None = None
    exception: str | None = None  # the traceback of the fault that `problem` tells of
    type: Literal["finished"] = "finished"


@dataclass(frozen=True)
class Ended:
    exception: str | None = None  # the traceback of the fault that ended the session
    type: Literal["ended"] = "ended"


Event = Started | Checkpoint | PolicyChanged | Decided | Stepped | Finished | Ended
