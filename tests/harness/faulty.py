"""A body that fails and a parser that lies, for showing that the promises hold whatever is plugged in."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from robot_sim.bodies.body import BodyError, Clock, TimedBody
from robot_sim.world.state import World
from robot_sim.world.steps import Step, Switch
from tests.harness.random_programs import random_program

Fault = Literal["begin", "poll", "halt", "error", "stall", "skip"]
FAULTS: tuple[Fault, ...] = ("begin", "poll", "halt", "error", "stall", "skip")


class FaultyBody(TimedBody):
    """While `fault` is set it raises in that call, gives up, never ends, or does nothing and says so."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.fault: Fault | None = None
        self.begun: list[Step] = []  # the last few
        self.motions = 0  # steps begun, apart from switching off from afar

    def begin(self, step: Step, world: World) -> None:
        self.begun = [*self.begun[-9:], step]
        self.motions += not (isinstance(step, Switch) and step.remote and not step.on)
        self._raise_if("begin")
        super().begin(step, world)

    def is_finished(self) -> bool:
        self._raise_if("poll")
        if self.fault == "error":
            raise BodyError("the wheel is stuck")
        return self.fault != "stall" and super().is_finished()

    def halt(self) -> tuple[Step, ...]:
        self._raise_if("halt")
        return super().halt()

    def report(self) -> Sequence[Step]:
        return () if self.fault == "skip" else self.begun[-1:]

    def _raise_if(self, fault: Fault) -> None:
        if self.fault == fault:
            raise OSError(f"the cable came out in {fault}")


class LyingParser:
    """Behind the public protocol: it ignores the words, and is sure of a random program."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = Random(seed)

    def parse(self, text: str, world: World) -> Sequence[tuple[str | None, float]]:
        roll = self._rng.random()
        if roll < 0.03:
            raise RuntimeError(f"no idea about {text!r}")
        return [("(slice", 0.99) if roll < 0.06 else (str(random_program(self._rng, world)), 0.99)]
