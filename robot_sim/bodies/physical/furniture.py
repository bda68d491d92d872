"""A fixture in three dimensions: its parts, the spots for things on it, and where to reach them from."""

import math
from dataclasses import dataclass
from functools import cached_property

from robot_sim.bodies.physical.shapes import Geom, Look, geoms
from robot_sim.world import navigation
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.navigation import Floor

REACH = 1.34  # from the robot's middle to its gripper
HOOD, HOOD_INSET = 0.38, 0.2
_SPACING, _GAP = 0.5, navigation.RADIUS + 0.06
_PERSON = (
    "ellipsoid 19 11 36 / 0 4 108 / #4a86d9",
    "sphere 12 / 0 4 156 / #e0b48f",
    "box 13 7 38 / 0 4 38 / #39424f",
)


@dataclass(frozen=True)
class Furniture:
    """In its own frame x runs along the front, and y from the front to the back."""

    rect: Rect
    look: Look
    floor: Floor

    @cached_property
    def stand(self) -> Point:
        return navigation.stand(self.floor, self.rect) or (self.rect.centre[0], self.rect.y - _GAP)

    @cached_property
    def backward(self) -> Point:
        """On the floor plan, the direction from its front to its back."""
        dx, dy = (a - b for a, b in zip(self.rect.centre, self.stand, strict=True))
        return (math.copysign(1, dx), 0) if abs(dx) > abs(dy) else (0, math.copysign(1, dy))

    @cached_property
    def half(self) -> Point:
        width, depth = self.rect.width / 2 - 0.02, self.rect.depth / 2 - 0.02
        return (depth, width) if self.backward[0] else (width, depth)

    @cached_property
    def front(self) -> Point:
        """Where its latch or switch is."""
        return self._on_floor(0, 0.04 - self.half[1])

    @cached_property
    def spots(self) -> list[Point]:
        """Within the arm's reach, front row first."""
        (w, d), walled = self.half, self.look.style != "table"
        side, near, far = (
            0.22 + 0.08 * (self.look.style == "seat"),
            0.2 + 0.14 * (self.look.style == "case"),
            0.3 if walled else 0.2,
        )
        across = _spread(side - w, w - side)
        spots = [self._on_floor(x, y) for y in _spread(near - d, d - far) for x in across]
        if self.look.style == "person":
            spots = [self._on_floor(x, 0.1 - d) for x in (-0.12, 0.12)]
        return [spot for spot in spots if self.base_for(spot)] or [
            self._on_floor(0, min(near, d) - d)
        ]

    def base_for(self, target: Point) -> Point | None:
        """Its usual stand if that will do, or else a free spot beside the target."""
        if math.dist(self.stand, target) <= REACH:
            return self.stand
        (x, y), around = target, self.rect.grown(_GAP)
        sides = {
            (0, 1): (x, around.y),
            (0, -1): (x, around.y + around.depth),
            (1, 0): (around.x, y),
            (-1, 0): (around.x + around.width, y),
        }
        usable = [
            side
            for facing, side in sides.items()
            if self.look.style == "table" or facing == self.backward
        ]
        near = [
            side for side in usable if math.dist(side, target) <= REACH and self.floor.is_free(side)
        ]
        routed = [side for side in near if navigation.route(self.floor, self.stand, side)]
        return min(routed, key=lambda side: math.dist(side, self.stand), default=None)

    def geoms(self) -> list[Geom]:
        (w, d), top, style = self.half, self.look.top, self.look.style
        parts = geoms(
            _PERSON if style == "person" else self.look.parts,
            (0, d - 0.1, top * (style != "person")),
        )
        if style == "person":
            return [*parts, _box((w, d / 2, 0.015), (0, -d / 2, top - 0.015), "#b98552")]
        if style == "table":
            legs = [
                _box((0.04, 0.04, top / 2 - 0.03), (x * (w - 0.08), y * (d - 0.08), top / 2 - 0.03))
                for x in (-1, 1)
                for y in (-1, 1)
            ]
            return [*parts, *legs, _box((w, d, 0.03), (0, 0, top - 0.03))]
        lining = {"basin": "#6b7683", "stand": "#b98552", "seat": "own"}.get(style, "#e3e6ea")
        parts += [
            _box(
                (w, d, max(top / 2 - 0.02, 0.002)),
                (0, 0, max(top / 2 - 0.02, 0)),
                "#b98552" if style == "stand" else "own",
            ),
            _box((w, d, 0.02), (0, 0, top - 0.02), lining),
        ]
        if style == "seat":
            parts += [_box((w, 0.08, 0.22), (0, d - 0.08, top + 0.22))]
        if style in ("basin", "seat"):
            parts += [_box((0.05, d, 0.07), (x * (w - 0.05), 0, top + 0.07)) for x in (-1, 1)]
        if style == "basin":
            parts += [_box((w, 0.02, 0.07), (0, y * (d - 0.02), top + 0.07)) for y in (-1, 1)]
        return parts

    def door_geoms(self) -> list[Geom]:
        """A glass hood, from its hinge at the top of the back. It swings up, clear of the robot."""
        w, length = self.half[0] - 0.02, 2 * self.half[1] - HOOD_INSET - 0.06
        length = max(length, 0.05)
        return [
            _box((w, length / 2, 0.008), (0, -length / 2, 0), "glass"),
            _box((w, 0.008, HOOD / 2), (0, -length, -HOOD / 2), "glass"),
            _box((w, 0.018, 0.018), (0, -length, 0)),
            *(_box((0.018, length / 2, 0.018), (x * w, -length / 2, 0)) for x in (-1, 1)),
            *(_box((0.018, 0.018, HOOD / 2), (x * w, -length, -HOOD / 2)) for x in (-1, 1)),
        ]

    def _on_floor(self, x: float, y: float) -> Point:
        (cx, cy), (bx, by) = self.rect.centre, self.backward
        return round(cx + y * bx - x * by, 3), round(cy + y * by + x * bx, 3)


def _box(size: tuple[float, ...], at: tuple[float, ...], paint: str = "own") -> Geom:
    return Geom("box", size, at, paint, solid=True)


def _spread(low: float, high: float) -> list[float]:
    gaps = int((high - low) / _SPACING + 0.25)
    return (
        [low + (high - low) * n / gaps for n in range(gaps + 1)] if gaps > 0 else [(low + high) / 2]
    )
