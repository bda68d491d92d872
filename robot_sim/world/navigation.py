"""Where the robot stands to reach things, and the shortest way round the furniture."""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from robot_sim.world.geometry import Point, Rect, Route

RADIUS = 0.28  # of the robot's base, in metres
FLOOR_REACH = 0.5  # from its middle to a thing on the floor that it handles
_CLEARANCE = RADIUS + 0.06


@dataclass(frozen=True)
class Floor:
    bounds: Rect
    furniture: tuple[Rect, ...]

    def __hash__(self) -> int:
        return self._hash

    def is_free(self, point: Point) -> bool:
        inside = self.bounds.grown(-RADIUS).contains(point)
        return inside and not any(rect.contains(point) for rect in self._obstacles)

    def is_clear(self, start: Point, end: Point) -> bool:
        return not any(rect.crossed_by(start, end) for rect in self._obstacles)

    @cached_property
    def _obstacles(self) -> tuple[Rect, ...]:
        return tuple(rect.grown(RADIUS) for rect in self.furniture)

    @cached_property
    def _hash(self) -> int:
        """A floor is in the key of every cached route."""
        return hash((self.bounds, self.furniture))


@lru_cache(maxsize=4096)
def stand(floor: Floor, rect: Rect) -> Point | None:
    """The free spot in front of `rect`: on the side that is nearest to the middle of the room."""
    (x, y), around = rect.centre, rect.grown(_CLEARANCE)
    sides = (
        (x, around.y + around.depth),
        (x, around.y),
        (around.x, y),
        (around.x + around.width, y),
    )
    # The long sides come first: nobody works at the end of a counter.
    for spots in (sides[:2], sides[2:]) if rect.width >= rect.depth else (sides[2:], sides[:2]):
        if free := [_rounded(spot) for spot in spots if floor.is_free(spot)]:
            return min(free, key=lambda spot: math.dist(spot, floor.bounds.centre))
    return None


def around(point: Point, distance: float) -> list[Point]:
    """Sixteen points on a circle."""
    turns = (math.tau * n / 16 for n in range(16))
    return [
        _rounded((point[0] + distance * math.cos(a), point[1] + distance * math.sin(a)))
        for a in turns
    ]


@lru_cache(maxsize=4096)
def free_around(floor: Floor, point: Point) -> tuple[Point, ...]:
    """The free floor at arm's length."""
    return tuple(filter(floor.is_free, around(point, FLOOR_REACH)))


def stand_near(floor: Floor, start: Point, spot: Point) -> Point | None:
    """Where the robot, coming from `start`, stands to reach a spot on the floor."""
    if math.dist(start, spot) <= FLOOR_REACH + 0.01:
        return start
    free = sorted(free_around(floor, spot), key=lambda point: math.dist(point, start))
    return next((point for point in (*free, spot) if route(floor, start, point)), None)


@lru_cache(maxsize=4096)
def route(floor: Floor, start: Point, goal: Point) -> Route | None:
    """A* over the corners of the furniture."""
    queue: list[tuple[float, float, Route]] = [(0.0, 0.0, (start,))]
    reached: set[Point] = set()
    while queue:
        _, cost, way = heapq.heappop(queue)
        here = way[-1]
        if here in reached or (len(way) > 1 and not floor.is_clear(way[-2], here)):
            continue
        if here == goal:
            return way
        reached.add(here)
        for point in (goal, *_corners(floor)):
            onward = cost + math.dist(here, point)
            heapq.heappush(queue, (onward + math.dist(point, goal), onward, (*way, point)))
    return None


@lru_cache(maxsize=64)
def _corners(floor: Floor) -> tuple[Point, ...]:
    corners = (corner for rect in floor.furniture for corner in rect.grown(_CLEARANCE).corners)
    return tuple(_rounded(corner) for corner in corners if floor.is_free(corner))


def _rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)
