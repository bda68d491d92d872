"""The robot's body: whatever turns steps into motion. The world changes when a step is finished."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from robot_sim.world.geometry import first_part, length
from robot_sim.world.state import World
from robot_sim.world.steps import Cut, Drive, Fill, Look, Pour, Rest, Step, Switch, Wipe, Work

Clock = Callable[[], float]  # seconds, never running backwards
_METRES_A_SECOND = 1.8


class BodyError(Exception):
    """The body can't finish its step."""


class Body(Protocol):
    """What a robot needs in order to stand behind the gate. It gets one step at a time."""

    def begin(self, step: Step, world: World) -> None:
        """Start the step, and return without waiting for its end."""

    def is_finished(self) -> bool:
        """Polled until it is true. Raises BodyError if it never will be."""

    def halt(self) -> tuple[Step, ...]:
        """Stop now. The result is what really happened of the step: a part of a drive, say."""


@runtime_checkable
class ReportingBody(Body, Protocol):
    def report(self) -> Sequence[Step]:
        """What really happened, once a step is finished. Anything but that step halts the plan."""


class InstantBody:
    def begin(self, step: Step, world: World) -> None:
        pass

    def is_finished(self) -> bool:
        return True

    def halt(self) -> tuple[Step, ...]:
        return ()


class TimedBody:
    """Takes a lifelike time over each step, so that people can watch and stop it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._began = 0.0
        self.speed = 1.0
        self.step: Step | None = None

    @property
    def progress(self) -> float:
        return (
            min((self._clock() - self._began) * self.speed / seconds_for(self.step), 1.0)
            if self.step
            else 1.0
        )

    def begin(self, step: Step, world: World) -> None:  # noqa: ARG002 - a physical body needs it
        at_once = isinstance(step, Switch) and step.remote
        self.step, self._began = None if at_once else step, self._clock()

    def is_finished(self) -> bool:
        if self.progress == 1:
            self.step = None
        return self.step is None

    def halt(self) -> tuple[Step, ...]:
        step, progress, self.step = self.step, self.progress, None
        return (Drive(first_part(step.route, progress)),) if isinstance(step, Drive) else ()


def seconds_for(step: Step) -> float:
    match step:
        case Drive():
            return 0.15 + length(step.route) / _METRES_A_SECOND
        case Cut() | Pour() | Fill() | Wipe() | Work() | Look() | Switch(on=False):
            return 1.0
        case Rest():
            return 0.6
        case _:
            return 0.4
