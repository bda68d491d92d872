"""Points and rectangles on the floor, in metres from the room's top left corner."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float]
Route = tuple[Point, ...]


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    depth: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.depth / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return tuple(
            (x, y) for x in (self.x, self.x + self.width) for y in (self.y, self.y + self.depth)
        )

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.depth + 2 * margin
        )

    def contains(self, point: Point) -> bool:
        return self.x < point[0] < self.x + self.width and self.y < point[1] < self.y + self.depth

    def nearest_point(self, point: Point) -> Point:
        return (
            min(max(point[0], self.x), self.x + self.width),
            min(max(point[1], self.y), self.y + self.depth),
        )

    def gap(self, other: "Rect") -> float:
        """The distance between the nearest edges."""
        across = max(self.x, other.x) - min(self.x + self.width, other.x + other.width)
        down = max(self.y, other.y) - min(self.y + self.depth, other.y + other.depth)
        return math.hypot(max(across, 0), max(down, 0))

    def overlaps(self, other: "Rect") -> bool:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.depth, other.y + other.depth) - max(self.y, other.y)
        return min(across, down) > 1e-6

    def crossed_by(self, start: Point, end: Point) -> bool:
        enter, leave = 0.0, 1.0
        for a, b, low, size in (
            (start[0], end[0], self.x, self.width),
            (start[1], end[1], self.y, self.depth),
        ):
            if a != b:
                first, last = sorted(((low - a) / (b - a), (low + size - a) / (b - a)))
                enter, leave = max(enter, first), min(leave, last)
            elif not low < a < low + size:
                return False
        return enter < leave


def length(route: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(route))


def first_part(route: Route, fraction: float) -> Route:
    """The route as far as `fraction` of its length."""
    left = length(route) * fraction
    for number, (a, b) in enumerate(pairwise(route), 1):
        leg = math.dist(a, b)
        if left < leg:
            x, y = (round(p + (q - p) * left / leg, 3) for p, q in zip(a, b, strict=True))
            return (*route[:number], (x, y))
        left -= leg
    return route
