"""Carries out a plan on the body, step by step. Only the session starts it."""

from collections import deque
from collections.abc import Sequence

from console.session.events import Stepped
from robot_sim.bodies.body import Body
from robot_sim.world.effects import apply
from robot_sim.world.losses import Loss
from robot_sim.world.state import World
from robot_sim.world.steps import Step, Switch


class Driver:
    def __init__(self, world: World, body: Body) -> None:
        self.world = world
        self.body = body
        self.losses: list[Loss] = []  # of the current or last plan, so far
        self._steps: deque[Step] = deque()
        self._begun = False
        self._switched_on: dict[str, None] = {}

    @property
    def moving(self) -> bool:
        return bool(self._steps)

    def start(self, steps: Sequence[Step]) -> None:
        self._steps, self._begun, self.losses = deque(steps), False, []

    def advance(self) -> Stepped | None:
        """The next finished step. The one after it begins only at the next call, once this is logged."""
        if not self._begun:
            self.body.begin(self._steps[0], self.world)
            self._begun = True
        if not self.body.is_finished():
            return None
        self._begun = False
        return self._record(self._steps.popleft())

    def halt(self) -> list[Stepped]:
        """Brakes, and switches off what the robot switched on."""
        partial = self.body.halt() if self._begun else ()
        self._steps.clear()
        self._begun = False
        steps = [*partial, *(Switch(key, on=False) for key in self._switched_on)]
        return [self._record(step) for step in steps]

    def _record(self, step: Step) -> Stepped:
        before = self.world
        self.world, losses = apply(before, step)
        self.losses += losses
        if isinstance(step, Switch):
            self._switched_on.pop(step.item, None)
            if step.on:
                self._switched_on[step.item] = None
        changed = tuple(item for item in self.world if before.items.get(item.id) is not item)
        gone = tuple(key for key in before.items if key not in self.world.items)
        return Stepped(step, self.world.robot, changed, gone, losses)
