"""How the physical body carries out each step. A motion yields once for each tick of the physics."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import assert_never

import numpy as np

from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical.furniture import REACH
from robot_sim.bodies.physical.simulation import CARRYING_HEIGHT, OPEN, TICK, Simulation, Vector
from robot_sim.world import navigation
from robot_sim.world.geometry import Point, Route
from robot_sim.world.state import FLOOR, HAND, World
from robot_sim.world.steps import (
    Cut,
    Door,
    Drive,
    Drop,
    Grasp,
    Look,
    Pour,
    Release,
    Rest,
    Step,
    Switch,
)

Motion = Iterator[None]
_RETRACTED, _HOVER, _SPREAD = 0.2, 0.2, 0.035
# For each joint: its mean speed, and how near its target counts as there.
_SPEEDS = np.array([1.7, 1.7, 7.0, 2.2, 0.7, 0.7, 0.7, 0.7, 0.4, 0.4])
_TOLERANCE = np.array([0.01, 0.01, 0.015, 0.01, 0.004, 0.004, 0.004, 0.004, 0.01, 0.01])
_PATIENCE = 75  # ticks for a servo to catch up


def inverse_kinematics(base: Point, heading: float, target: Vector) -> tuple[float, float, float]:
    """The turn, the lift and each arm segment's travel that bring the gripper to `target`."""
    distance = math.dist(base, target[:2])
    if distance > REACH + 0.15:
        raise BodyError("it is out of my reach")
    return (
        _turn(heading, base, (target[0], target[1])),
        float(target[2]),
        max(distance - _RETRACTED, 0) / 4,
    )


def _turn(heading: float, start: Point, goal: Point) -> float:
    """By the shorter way round."""
    return heading + math.remainder(
        math.atan2(start[1] - goal[1], goal[0] - start[0]) - heading, math.tau
    )


class Performance:
    """One step. `happened` turns true at the moment from which it can't be called off."""

    def __init__(self, simulation: Simulation, step: Step, world: World) -> None:
        self._sim, self._step, self._world = simulation, step, world
        self.happened = False

    @property
    def base(self) -> Point:
        return round(float(self._sim.targets[0]), 3), round(float(-self._sim.targets[1]), 3)

    def run(self) -> Motion:
        step, sim = self._step, self._sim
        yield from self._stow()
        match step:
            case Drive():
                yield from self._follow(step.route)
                return
            case Door() | Switch():
                yield from self._operate(step)
            case Grasp():
                yield from self._reach_thing(step.item, 0.01)
                yield from self._grip(0)
                sim.attach(step.item, HAND)
            case Release():
                yield from self._release(step)
            case Drop():
                yield from self._drop(step.item)
            case Cut():
                for height in (0.1, 0.01, 0.1, 0.01, 0.1, 0.01):
                    yield from self._reach_thing(step.item, height)
            case Pour():
                yield from self._pour(step)
            case Look() | Rest():
                yield from self._glide(
                    lift=CARRYING_HEIGHT + 0.3 * isinstance(step, Look), seconds=0.8
                )
            case _:
                assert_never(step)
        self.happened = True
        yield from self._stow()
        yield from self._go(self._world.robot)

    def _operate(self, step: Door | Switch) -> Motion:
        sim = self._sim
        furniture = sim.plan.furniture.get(step.item)
        if furniture:
            clearance = 0.18 if furniture.look.style == "basin" else 0.03
            yield from self._reach(
                step.item, np.array([*furniture.front, furniture.look.top + clearance])
            )
        elif self._world[step.item].place != HAND and self._on(step.item) != HAND:
            yield from self._reach_thing(step.item, 0.04)
        if isinstance(step, Door):
            yield from self._stow()
            self.happened = True
            for _ in range(_PATIENCE):
                if abs(sim.swing(step.item, OPEN * step.open) - OPEN * step.open) < 0.05:
                    return
                yield
            raise BodyError("the door is stuck")

    def _release(self, step: Release) -> Motion:
        sim = self._sim
        if step.place in sim.plan.things:
            yield from self._reach_thing(step.place, 0.1)
            yield from self._grip(_SPREAD)
            sim.attach(step.item, step.place)
            return
        spot = sim.free_spot(step.place, self.base, self._world)
        yield from self._reach(step.place, np.array([*spot, sim.height(step.place) + 0.04]))
        yield from self._grip(_SPREAD)
        sim.let_go(step.item, step.place, step.at, spot)

    def _drop(self, key: str) -> Motion:
        spot = self._sim.free_spot(FLOOR, self.base, self._world)
        yield from self._reach(FLOOR, np.array([*spot, CARRYING_HEIGHT]))
        yield from self._grip(_SPREAD)
        self._sim.let_go(key, FLOOR, self._world.robot, spot)
        self.happened = True
        yield from self._glide(seconds=0.6)

    def _pour(self, step: Pour) -> Motion:
        sim = self._sim
        if furniture := sim.plan.furniture.get(step.place):
            spot = min(furniture.spots, key=lambda spot: math.dist(spot, self.base))
            yield from self._reach(
                step.place,
                np.array(
                    [*spot, max(furniture.look.top + 0.25, 0.9 * (furniture.look.style == "stand"))]
                ),
            )
        else:
            yield from self._reach_thing(step.place, 0.3)
        for tick in range(41):
            sim.tilt = 1.9 * math.sin(math.pi * tick / 40)
            self.happened = tick >= 15
            yield

    def _on(self, key: str) -> str:
        """The fixture that a thing is on, or else the floor, the hand or the operator."""
        base = self._world.base(self._world[key])
        return base.id if base.rect else base.place

    def _reach_thing(self, key: str, above: float) -> Motion:
        yield from self._reach(self._on(key), self._sim.position(key) + np.array([0, 0, above]))

    def _reach(self, place: str, target: Vector) -> Motion:
        """From above, and from a spot beside the target if the usual one is too far."""
        furniture, point = self._sim.plan.furniture.get(place), (float(target[0]), float(target[1]))
        if furniture and math.dist(self.base, point) > REACH + 0.1:
            yield from self._go(
                furniture.base_for(min(furniture.spots, key=lambda spot: math.dist(spot, point)))
            )
        turn, lift, arm = inverse_kinematics(self.base, float(self._sim.targets[2]), target)
        if abs(arm - self._sim.targets[4]) > 0.01 or abs(turn - self._sim.targets[2]) > 0.05:
            yield from self._glide(
                turn=turn, lift=max(lift + _HOVER, CARRYING_HEIGHT * (place == FLOOR))
            )
            yield from self._glide(arm=arm)
        yield from self._glide(lift=lift)

    def _stow(self) -> Motion:
        self._sim.tilt = 0.0
        if self._sim.targets[4] > 0:
            yield from self._glide(lift=float(self._sim.targets[3]) + _HOVER)
        yield from self._glide(arm=0, lift=max(float(self._sim.targets[3]), 0.3))

    def _grip(self, spread: float) -> Motion:
        yield from self._glide(fingers=spread)

    def _go(self, goal: Point | None) -> Motion:
        route = goal and navigation.route(self._world.floor(), self.base, goal)
        if not route:
            raise BodyError("I found no way round the furniture")
        yield from self._follow(route)

    def _follow(self, route: Route) -> Motion:
        for start, goal in pairwise(route):
            if math.dist(start, goal) > 0.001:
                turn = _turn(float(self._sim.targets[2]), start, goal)
                yield from self._glide(x=goal[0], y=-goal[1], turn=turn, lift=CARRYING_HEIGHT)

    def _glide(self, seconds: float = 0.0, **goals: float) -> Motion:
        """All the joints together, easing in and out, and then until the servos are there."""
        joints: dict[str, int | slice] = {
            "x": 0,
            "y": 1,
            "turn": 2,
            "lift": 3,
            "arm": slice(4, 8),
            "fingers": slice(8, 10),
        }
        start, goal = self._sim.targets.copy(), self._sim.targets.copy()
        for name, value in goals.items():
            goal[joints[name]] = value
        ticks = math.ceil(max(seconds, float((np.abs(goal - start) / _SPEEDS).max())) / TICK)
        for tick in range(1, ticks + 1):
            self._sim.targets[:] = (
                start + (goal - start) * (1 - math.cos(math.pi * tick / ticks)) / 2
            )
            yield
        for _ in range(_PATIENCE):
            if (np.abs(self._sim.joints - goal) < _TOLERANCE).all():
                return
            yield
        raise BodyError("something is in my way")
