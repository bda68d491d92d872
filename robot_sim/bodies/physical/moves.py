"""The moves of which every step is made. A motion yields once for each tick of the physics."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress

import numpy as np

from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical import arm, stances
from robot_sim.bodies.physical.arm import Posture
from robot_sim.bodies.physical.parts import Vector
from robot_sim.bodies.physical.simulation import TICK, Simulation
from robot_sim.bodies.physical.stances import Target
from robot_sim.world.geometry import Point, Rect, Route, first_part, length

Motion = Iterator[None]
_SPEEDS = Posture(1.7, 1.7, 6.5, 1.9, 1.6, 5.0, 3.5, 0.4, 9.0, 6.0, 3.5, 3.0, 1.0)  # on average
_TURNING = 6.0  # radians a second, while it drives
_LONGEST_SIDESTEP = (
    1.3  # over a shorter way than this, the base moves sideways and keeps facing its work
)
_SETTLING_TICKS = 60  # ticks for the servos to catch up


def eased(seconds: float) -> Iterator[float]:
    """From just over 0 to 1, slowly at both ends."""
    ticks = math.ceil(seconds / TICK)
    return ((1 - math.cos(math.pi * tick / ticks)) / 2 for tick in range(1, ticks + 1))


def glide(sim: Simulation, goal: Posture, seconds: float = 0.0) -> Motion:
    start = sim.posture
    needed = max(abs(b - a) / speed for a, b, speed in zip(start, goal, _SPEEDS, strict=True))
    for share in eased(max(seconds, needed + 0.08 * (needed > 0.005))):
        sim.posture = start.between(goal, share)
        yield
    yield from settle(sim, 0.03)


def trace(sim: Simulation, path: Callable[[float], Posture], seconds: float) -> Motion:
    for share in eased(seconds):
        sim.posture = path(share)
        yield
    yield from settle(sim, 0.03)


def settle(sim: Simulation, tolerance: float) -> Motion:
    for _ in range(_SETTLING_TICKS):
        if sim.lag < tolerance:
            return
        yield
    raise BodyError("something is in my way")


def fold(sim: Simulation) -> Motion:
    """Back by the way that the arm came, wherever a halt may have left it."""
    while sim.way_back:
        back = sim.way_back[-1]
        goal = sim.posture._replace(reach=back.reach, height=back.height, pitch=back.pitch, roll=0)
        if len(sim.way_back) == 1:
            goal = sim.carrying(goal)._replace(height=goal.height)
        yield from glide(sim, goal)
        sim.way_back.pop()
    yield from glide(sim, sim.carrying(sim.posture))


def follow(sim: Simulation, route: Route, facing: float | None = None) -> Motion:
    """Looking ahead on a long way, and ending up `facing` if that is given."""
    metres = length(route)
    if metres < 0.001:
        return
    for share in eased(0.2 + metres / _SPEEDS.x):
        (x, y), now = first_part(route, share)[-1], sim.posture
        to_x, to_y = first_part(route, share + 0.3 / metres)[-1]
        wanted = (
            math.atan2(y - to_y, to_x - x) if math.dist((x, y), (to_x, to_y)) > 0.05 else now.turn
        )
        if metres < _LONGEST_SIDESTEP or (facing is not None and (1 - share) * metres < 0.25):
            wanted = now.turn if facing is None else facing
        turning = math.remainder(wanted - now.turn, math.tau) * 0.2
        turning = min(max(turning, -_TURNING * TICK), _TURNING * TICK)
        sim.posture = now._replace(x=x, y=y, turn=now.turn + turning)
        yield
    yield from settle(sim, 0.03)


def go(sim: Simulation, goal: Point, facing: float | None = None) -> Motion:
    floors = sim.floor(sim.world), sim.world.floor()
    yield from follow(sim, stances.route(sim.posture.base, goal, *floors), facing)


def take_stance(
    sim: Simulation, target: Target, clear_of: Sequence[Rect] = (), also: Sequence[Vector] = ()
) -> Generator[None, None, list[Posture]]:
    """Moves the base if need be, and gives the arm's way from there."""
    plain = sim.world.floor()
    for floor in (stances.with_rects(sim.floor(sim.world), clear_of), plain):
        ways = stances.ways_to(target, sim.posture, floor, sim.solids, also)
        for number, way in enumerate(ways, 1):
            if way and _has_route(sim, way[0].base):
                yield from go(sim, way[0].base, way[0].turn)
                return [p._replace(turn=arm.nearest_angle(p.turn, sim.posture.turn)) for p in way]
            if number % 4 == 0:
                yield  # a long search must not keep a stop waiting
    raise BodyError("it is out of my reach")


def extend(sim: Simulation, way: list[Posture], **hand: float) -> Motion:
    """`hand` says how the fingers, and what they hold, are to arrive."""
    yield from glide(sim, way[0])
    for posture in way[1:]:
        sim.way_back.append(sim.posture)
        yield from glide(sim, posture._replace(**hand))
    yield from settle(sim, 0.006)


def check_grip(sim: Simulation, target: Target) -> None:
    """By where the physics has really put the fingertips."""
    if abs(float(np.linalg.norm(sim.tip - target.tip)) - target.short) > 0.025:
        raise BodyError("my fingers missed it")


def _has_route(sim: Simulation, goal: Point) -> bool:
    with suppress(BodyError):
        return bool(stances.route(sim.posture.base, goal, sim.world.floor()))
    return False
