"""Carries out a plan on the body, step by step. Only the session starts it."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from console.faults import traceback_of
from console.session.events import Stepped
from gloss.questions.record import Record
from robot_sim.bodies.body import Body, BodyError, Clock, ReportingBody
from robot_sim.world.effects import apply
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss
from robot_sim.world.naming import the
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Drop, Grasp, Release, Step, Switch

_ARRIVED = 0.05  # metres from the end of a route
_POLLS, _POLL = 200, 0.01  # how often a switching off is polled, and the seconds in between
_HAZARDS = {Trait.HEATER, Trait.TAP}


@dataclass
class Progress:
    """What the body did, and what went wrong. Any problem ends the plan."""

    steps: list[Stepped] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    exception: str | None = None  # the first problem's traceback


class Executor:
    """No fault of the body's gets past it as an exception."""

    def __init__(
        self, world: World, body: Body, clock: Clock, sleep: Callable[[float], None]
    ) -> None:
        self.world, self.body = world, body
        self.losses: list[Loss] = []  # of the present or last plan, so far
        self.record = Record()
        self.moving = False
        self._clock, self._sleep = clock, sleep
        self._steps: deque[Step] = deque()
        self._began: float | None = None
        self._braking_failed = False  # so the next halt tries again
        self._switched_on: dict[str, None] = {}

    @property
    def rest(self) -> tuple[Step, ...]:
        return tuple(self._steps)

    @property
    def is_active(self) -> bool:
        """The robot may be moving, or something that it switched on is still on."""
        return self.moving or self._braking_failed or bool(self._left_on())

    @property
    def kept_on(self) -> list[str]:
        """What the robot has switched on, and what it will switch on again after a pause."""
        paused = takewhile(lambda step: isinstance(step, Switch) and step.remote, self._steps)
        return [*self._left_on(), *(step.item for step in paused if isinstance(step, Switch))]

    def start(self, steps: Sequence[Step], *, resuming: bool = False) -> None:
        self._steps, self.moving = deque(steps), bool(steps)
        self.losses = self.losses if resuming else []

    def advance(self, timeout: float) -> Progress:
        """At most one step. The one after it begins only at the next call, once this is logged."""
        progress, step = Progress(), self._steps[0]
        with _noting(progress, "I couldn't finish"):
            if self._began is None:
                self._began = self._clock()
                self.body.begin(step, self.world)
            if self.body.is_finished():
                self._finish(step, progress)
                self._steps.popleft()
                self._began, self.moving = None, bool(self._steps)
            elif self._clock() - self._began > timeout:
                raise BodyError(f"the body took more than {timeout:g} seconds over one step")
        return progress

    def pause(self) -> Progress:
        """Brakes, and switches off every heater and tap. Going on switches them on again."""
        progress = self._brake()
        running = self._hazards()
        self._switch_off(running, progress)
        self._steps.extendleft(Switch(key, on=True, remote=True) for key in reversed(running))
        return progress

    def halt(self) -> Progress:
        """Brakes, and switches off what the robot switched on."""
        progress = self._brake()
        self._steps.clear()
        self._switch_off(self._left_on(), progress)
        return progress

    def abandon(self) -> None:
        """Gives up a paused plan."""
        self._steps.clear()

    def _left_on(self) -> list[str]:
        return [key for key in self._switched_on if key in self.world.items and self.world[key].on]

    def _hazards(self) -> list[str]:
        world = self.world
        return [item.id for item in world if item.on and world.kind(item).traits & _HAZARDS]

    def _brake(self) -> Progress:
        progress, under_way = Progress(), self._began is not None
        self.moving, self._began = False, None
        if not under_way and not self._braking_failed:
            return progress
        with _noting(progress, "The robot may still be moving, since it failed to brake"):
            self._braking_failed = True
            happened = tuple(self.body.halt())
            self._braking_failed = False
            if under_way:  # on a later try, the plan that the step belonged to has ended
                self._note_braked_step(happened, progress)
        return progress

    def _note_braked_step(self, happened: tuple[Step, ...], progress: Progress) -> None:
        foretold = self._steps[0]
        progress.steps += map(self._record, happened)
        # A body may move its base in the course of any step.
        done = tuple(step for step in happened if step == foretold or not isinstance(step, Drive))
        if done == (foretold,):
            self._steps.popleft()
        elif done:
            progress.problems.append(_difference(foretold, happened))

    def _switch_off(self, keys: list[str], progress: Progress) -> None:
        for key in keys:
            step = Switch(key, on=False, remote=True)
            with _noting(progress, f"I couldn't switch off {the(self.world, self.world[key])}"):
                self.body.begin(step, self.world)
                self._await_end()
                self._finish(step, progress)

    def _await_end(self) -> None:
        for _ in range(_POLLS):
            if self.body.is_finished():
                return
            self._sleep(_POLL)
        self.body.halt()
        raise BodyError("the body didn't answer in time")

    def _finish(self, step: Step, progress: Progress) -> None:
        happened = tuple(self.body.report()) if isinstance(self.body, ReportingBody) else (step,)
        as_foretold = len(happened) == 1 and _is_the_same(step, happened[0])
        progress.steps += map(self._record, (step,) if as_foretold else happened)
        if not as_foretold:
            progress.problems.append(_difference(step, happened))

    def _record(self, step: Step) -> Stepped:
        before = self.world
        if not isinstance(step, Step):
            raise BodyError(f"the body reported a {type(step).__name__}, which is no step")
        self.world, losses = apply(before, step)
        self.losses += losses
        self.record = self.record.after(step, losses, before, self.world)
        if isinstance(step, Switch):
            self._switched_on.pop(step.item, None)
            if step.on:
                self._switched_on[step.item] = None
        changed = tuple(item for item in self.world if before.items.get(item.id) is not item)
        gone = tuple(key for key in before.items if key not in self.world.items)
        carried = before.all_contents(step.item) if isinstance(step, Grasp | Release | Drop) else ()
        return Stepped(step, self.world.robot, changed, gone, losses, tuple(carried))


@contextmanager
def _noting(progress: Progress, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - any fault ends in no motion and a message
        cause = str(error) if isinstance(error, BodyError) else "the robot's software failed"
        progress.problems.append(f"{what}: {cause.removesuffix('.')}.")
        progress.exception = progress.exception or traceback_of(error)


def _is_the_same(foretold: Step, happened: Step) -> bool:
    if isinstance(foretold, Drive) and isinstance(happened, Drive):  # a body may find its own way
        return math.dist(foretold.route[-1], happened.route[-1]) <= _ARRIVED
    return foretold == happened


def _difference(foretold: Step, happened: Sequence[Step]) -> str:
    def named(step: Step) -> str:
        return (
            f"{step.step} to {step.route[-1]}"
            if isinstance(step, Drive)
            else f"{step.step} {step.item}"
        )

    did = ", ".join(map(named, happened)) or "nothing"
    return f"The body did not do as foretold. The step was: {named(foretold)}. It reported: {did}."
