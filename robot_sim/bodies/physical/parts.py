"""The solids from which everything in the room is built. Lengths are in metres, with z up."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Triple = tuple[float, float, float]
Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]  # 4 by 4
Form = Literal["box", "ball", "lathe", "tube", "prism", "sheet"]
ORIGIN: Triple = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Part:
    """`paint` is a colour or a role such as "own", then perhaps a finish: "#b98552 wood"."""

    form: Form
    numbers: tuple[float, ...]
    at: Triple = ORIGIN
    paint: str = "own"
    turn: Triple = ORIGIN  # degrees about x, then y, then z
    stretch: Triple = (1.0, 1.0, 1.0)
    solid: bool = False  # a box that the robot must not touch
    cover: bool = False  # it turns clear when the view looks inside
    when: tuple[str, ...] = ()  # the states in which it shows: on, off, open, closed, full

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Part":
        return replace(self, at=(self.at[0] + x, self.at[1] + y, self.at[2] + z))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Part":
        return replace(self, turn=(x, y, z))

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> "Part":
        return replace(self, stretch=(x, y, z))

    @property
    def matrix(self) -> Matrix:
        x, y, z = map(math.radians, self.turn)
        return pose(self.at, z, y, x) @ scaling(*self.stretch)

    @property
    def corners(self) -> Vector:
        """Of a box that holds it."""
        numbers = np.array(self.numbers)
        match self.form:
            case "box" | "ball" | "sheet":
                high = np.append(numbers, 0)[:3] / 2
                low = -high
            case "lathe":
                radius, heights = numbers[::2].max(), numbers[1::2]
                low = np.array([-radius, -radius, heights.min()])
                high = np.array([radius, radius, heights.max()])
            case "tube":
                points = numbers[1:].reshape(-1, 3)
                low, high = points.min(0) - numbers[0], points.max(0) + numbers[0]
            case "prism":
                points = numbers[1:].reshape(-1, 2)
                low, high = np.append(points.min(0), 0), np.append(points.max(0), numbers[0])
        return transformed(self.matrix, np.where(_CORNERS, high, low))


_CORNERS = np.array([[n & 1, n & 2, n & 4] for n in range(8)], bool)
SIDES = (-1, 1)
Span = tuple[float, float]


def box(size: Triple, at: Triple, paint: str = "own", rounding: float = 0.006) -> Part:
    """`at` is its middle."""
    return Part("box", (*(max(side, 0.001) for side in size), rounding), at, paint)


def block(x: Span, y: Span, z: Span, paint: str = "own", rounding: float = 0.006) -> Part:
    """A box from here to there along each axis."""
    size = abs(x[1] - x[0]), abs(y[1] - y[0]), abs(z[1] - z[0])
    return box(size, (sum(x) / 2, sum(y) / 2, sum(z) / 2), paint, rounding)


def ball(size: Triple, at: Triple, paint: str = "own") -> Part:
    return Part("ball", size, at, paint)


def lathe(profile: Sequence[Span], at: Triple = ORIGIN, paint: str = "own") -> Part:
    """Radii and heights, turned about z: from below, up the outside and down the inside."""
    return Part("lathe", tuple(value for point in profile for value in point), at, paint)


def cylinder(radius: float, height: float, at: Triple, paint: str = "own") -> Part:
    """`at` is the middle of its base."""
    return lathe([(0, 0), (radius, 0), (radius, height), (0, height)], at, paint)


def ring(radius: float, thickness: float, at: Triple, paint: str = "own") -> Part:
    angles = [math.tau * n / 6 for n in range(7)]
    section = [(radius + thickness * math.sin(a), -thickness * math.cos(a)) for a in angles]
    return lathe(section, at, paint)


def tube(radius: float, points: Iterable[Triple], paint: str = "own") -> Part:
    """Along the points, with its bends rounded."""
    return Part("tube", (radius, *(value for point in points for value in point)), ORIGIN, paint)


def prism(height: float, outline: Iterable[Span], at: Triple, paint: str = "own") -> Part:
    """The whole outline must be in sight of its middle."""
    return Part("prism", (height, *(value for point in outline for value in point)), at, paint)


def sheet(width: float, depth: float, at: Triple, paint: str) -> Part:
    """A rectangle that faces up."""
    return Part("sheet", (width, depth), at, paint)


def solid(*parts: Part) -> list[Part]:
    return [replace(part, solid=True) for part in parts]


def cover(*parts: Part) -> list[Part]:
    return [replace(part, cover=True) for part in parts]


def when(state: str, *parts: Part) -> list[Part]:
    return [replace(part, when=(*part.when, state)) for part in parts]


def switched(part: Part, paint_when_on: str) -> list[Part]:
    """A part that takes another paint while its fixture is on."""
    return [*when("off", part), *when("on", replace(part, paint=paint_when_on))]


def bounds(parts: Iterable[Part]) -> tuple[Vector, Vector]:
    corners = np.concatenate([part.corners for part in parts])
    return corners.min(0), corners.max(0)


def pose(at: Triple | Vector, yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Matrix:
    """Turns about x, then y, then z, in radians, and then moves."""
    cz, sz, cy, sy = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    cx, sx = math.cos(roll), math.sin(roll)
    return np.array(
        [
            [cz * cy, cz * sy * sx - sz * cx, cz * sy * cx + sz * sx, at[0]],
            [sz * cy, sz * sy * sx + cz * cx, sz * sy * cx - cz * sx, at[1]],
            [-sy, cy * sx, cy * cx, at[2]],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


def scaling(x: float, y: float, z: float) -> Matrix:
    return np.diag([x, y, z, 1.0])


def transformed(matrix: Matrix, points: Vector | Triple) -> Vector:
    return np.asarray(np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3])


def in_space(point: Span, height: float = 0.0) -> Vector:
    """The floor plan's y runs towards the viewer, and that of space away."""
    return np.array([point[0], -point[1], height])


def on_plan(point: Vector) -> Span:
    return round(float(point[0]), 3), round(float(-point[1]), 3)
