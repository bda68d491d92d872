"""Where the base stands for a task, and the way that the arm takes to its target."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical import arm
from robot_sim.bodies.physical.arm import Posture
from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.parts import Vector, on_plan
from robot_sim.world import navigation
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.navigation import Floor
from robot_sim.world.state import World

LEVEL, SLANTED, STEEP = 0.42, 1.15, 1.45  # pitches of the hand
_MARGIN = 0.042  # round the middle line of the arm
_MOST_TRIES = 120


@dataclass(frozen=True, eq=False)
class Target:
    tip: Vector
    pitch: float = SLANTED
    short: float = 0.0  # the fingertips stop this far before it
    over: float = 0.0  # the height at which the fingertips come in from above
    behind: Furniture | None = None  # if they come in level, through its front
    easy_reach: float = 1.1  # the base comes nearer if it is farther than this


def floor_with_doors(world: World, furniture: Mapping[str, Furniture]) -> Floor:
    floor = world.floor()
    opened = (each for key, each in furniture.items() if key in world.items and world[key].open)
    rects = (rect for each in opened for rect in (*each.open_rects, *each.clearance_rects))
    return Floor(floor.bounds, (*floor.furniture, *rects))


@lru_cache(maxsize=256)
def resting_base(floor: Floor, wanted: Point) -> Point:
    """Where the world says, unless an open door or drawer is in the way."""
    if floor.is_free(wanted):
        return wanted
    points = _free_points(floor, wanted, 1.3, 0.04)
    return _point(points[np.hypot(*(points - wanted).T).argmin()]) if len(points) else wanted


def ways_to(
    target: Target, start: Posture, floor: Floor, solids: Vector, also: Sequence[Vector] = ()
) -> Iterator[list[Posture]]:
    """Postures from the folded arm to the target, the nearest first. `also` must be in reach too."""
    centre = on_plan(target.tip)
    points = _free_points(floor, centre, arm.LONGEST + 0.1, 0.08)
    points = np.concatenate([[start.base], points]) if floor.is_free(start.base) else points
    for point in (target.tip, *also):
        away = np.hypot(*(points - on_plan(point)).T)
        nearest = math.hypot(
            arm.FOLDED + target.short + arm.HAND * math.cos(target.pitch), arm.SIDE
        )
        points = points[(away > nearest) & (away < arm.LONGEST + 0.15)]
    away = np.hypot(*(points - centre).T)
    cost = np.hypot(*(points - start.base).T) + 2 * np.maximum(away - target.easy_reach, 0)
    if target.behind:
        front = target.behind.matrix[:2, 1] * (-1, 1)
        cost += 3 * ((points - centre) @ front < 0.85 * away)
    gaps = np.maximum(solids[:, 0] - target.tip, target.tip - solids[:, 1]).max(1)
    near = solids[gaps < arm.LONGEST + 0.4]
    for x, y in islice(points[np.argsort(cost, kind="stable")].tolist(), _MOST_TRIES):
        way = _way(target, start._replace(x=x, y=y))
        yield way if _is_clear(way, near) else []


def route(start: Point, goal: Point, *floors: Floor) -> tuple[Point, ...]:
    """On the first of the floors that has one."""
    for floor in floors:
        if found := navigation.route(floor, start, goal):
            return found
    raise BodyError("I found no way round the furniture")


def with_rects(floor: Floor, rects: Sequence[Rect]) -> Floor:
    return Floor(floor.bounds, (*floor.furniture, *rects))


def _way(target: Target, start: Posture) -> list[Posture]:
    goal = arm.aimed(start, target.tip, target.pitch, target.short)
    first = start._replace(turn=goal.turn)
    if target.behind:
        gap = math.dist(start.base, target.behind.rect.nearest_point(start.base))
        raised = goal._replace(height=goal.height + 0.015)
        entry = min(max(gap - arm.HAND - 2 * target.short - 0.1, arm.FOLDED), goal.reach)
        return [first, raised._replace(reach=entry), raised, goal]
    hover = max(goal.height, target.over + arm.HAND * math.sin(target.pitch))
    return [first._replace(height=max(first.height, hover)), goal._replace(height=hover), goal]


def _is_clear(way: list[Posture], solids: Vector) -> bool:
    postures = [a.between(b, n / 5) for a, b in pairwise(way) for n in range(1, 6)]
    points = arm.outline(postures)
    low, high = solids[:, 0] - _MARGIN, solids[:, 1] + _MARGIN
    near = ((low < points.max(0)) & (high > points.min(0))).all(1)
    return not ((points[:, None] > low[near]) & (points[:, None] < high[near])).all(2).any()


def _free_points(floor: Floor, centre: Point, radius: float, step: float) -> Vector:
    steps = np.arange(-round(radius / step), round(radius / step) + 1) * step
    points = (np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2) + centre).round(3)
    free = _inside(points, floor.bounds.grown(-navigation.RADIUS - 0.02))
    for rect in floor.furniture:
        free &= ~_inside(points, rect.grown(navigation.RADIUS + 0.03))
    return np.asarray(points[free])


def _inside(points: Vector, rect: Rect) -> np.ndarray:
    x, y = points.T
    return np.asarray(
        (x > rect.x) & (x < rect.x + rect.width) & (y > rect.y) & (y < rect.y + rect.depth)
    )


def _point(pair: Vector) -> Point:
    return float(pair[0]), float(pair[1])
