"""The physical body, behind the body Protocol."""

from robot_sim.bodies.body import BodyError, Clock
from robot_sim.bodies.physical.motions import StepMotion
from robot_sim.bodies.physical.moves import Motion
from robot_sim.bodies.physical.simulation import TICK, Simulation
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step, Switch

_MOST_TICKS = 12  # in a poll, so that a stop is never kept waiting; a slow machine slows the robot
_BRAKING_TICKS = 15


class PhysicalBody:
    def __init__(self, simulation: Simulation, clock: Clock) -> None:
        self.simulation, self._clock = simulation, clock
        self.speed = 1.0
        self.step: Step | None = None
        self._under_way: tuple[StepMotion, Motion, World] | None = None
        self._polled = self._ticks_due = 0.0

    def begin(self, step: Step, world: World) -> None:
        self.simulation.arrange(world)
        if isinstance(step, Switch) and step.remote:
            self.step = self._under_way = None
            return
        motion = StepMotion(self.simulation, step, world)
        self.step, self._under_way = step, (motion, motion.run(), world)
        self._polled, self._ticks_due = self._clock(), 0.0

    def is_finished(self) -> bool:
        if self._under_way is None:
            return True
        now = self._clock()
        self._ticks_due = min(
            self._ticks_due + (now - self._polled) * self.speed / TICK, _MOST_TICKS
        )
        self._polled = now
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            if next(self._under_way[1], StopIteration) is StopIteration:
                self.step = self._under_way = None
                return True
            self.simulation.tick()
            if self.simulation.bumped:
                raise BodyError("I bumped into the furniture")
        return False

    def halt(self) -> tuple[Step, ...]:
        """The servos hold their last targets, which lie on the route, so the base brakes there."""
        under_way, step, self._under_way, self.step = self._under_way, self.step, None, None
        if under_way is None or step is None:
            return ()
        (motion, _, world), sim = under_way, self.simulation
        for _ in range(_BRAKING_TICKS):
            sim.tick()
        sim.world = motion.after if motion.happened else world
        sim.swinging = sim.falling = sim.stream = None
        base = sim.posture.base
        moved = () if base in (world.robot, sim.home(sim.world)) else (Drive((world.robot, base)),)
        return (step, *moved) if motion.happened else moved
