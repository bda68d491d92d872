"""A fixture in its place in the room."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from robot_sim.bodies.physical import shapes
from robot_sim.bodies.physical.fixtures import bathroom, fittings, furniture, kitchen, storage
from robot_sim.bodies.physical.fixtures.fixture import Door, Fixture, Size
from robot_sim.bodies.physical.parts import (
    Matrix,
    Triple,
    Vector,
    bounds,
    in_space,
    pose,
    transformed,
)
from robot_sim.world import navigation
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.spots import EDGE
from robot_sim.world.state import OPERATOR, World

_MODULES = (bathroom, fittings, furniture, kitchen, storage)
_AGAINST_A_WALL = {"bed", "toilet"}  # their backs are to it, wherever the robot stands
_DOOR_CLEARANCE = 0.26  # that the robot keeps before an open door, to bring its gripper in level


@dataclass(frozen=True, eq=False)
class Furniture:
    rect: Rect
    style: str
    fixture: Fixture
    size: Size
    yaw: float

    @cached_property
    def matrix(self) -> Matrix:
        return pose(in_space(self.rect.centre), self.yaw)

    def point(self, local: Triple | Vector) -> Vector:
        return transformed(self.matrix, local)

    @cached_property
    def box(self) -> Vector:
        """The lowest and the highest corner of all of it."""
        doors = (part for door in self.fixture.doors for part in door.parts)
        return np.sort(self.point(np.array(bounds([*self.fixture.parts, *doors]))), axis=0)

    @cached_property
    def solids(self) -> list[Vector]:
        """Each as its lowest and its highest corner."""
        solids = (part for part in self.fixture.parts if part.solid)
        return [np.sort(self.point(np.array(bounds([part]))), axis=0) for part in solids]

    @property
    def control(self) -> Vector:
        """Its switch, or else a point on its front."""
        fixture = self.fixture
        return self.point(fixture.control or (0, -self.size.d - 0.03, max(fixture.level, 0.3)))

    @property
    def middle(self) -> Vector:
        """Of where things lie."""
        x, y = np.mean(self.fixture.area, axis=1)
        return self.point((x, y, self.fixture.level))

    @property
    def spout(self) -> Vector:
        spout = self.fixture.spout
        return self.point(spout) if spout else self.middle + np.array([0, 0, 0.3])

    def clearest(self, taken: list[Vector], near: Point) -> Vector:
        """A point where things lie, away from those taken and close to `near`."""
        rect = self.rect.grown(-min(EDGE, self.size.w / 2, self.size.d / 2))
        across, down = np.linspace(0, rect.width, 9), np.linspace(0, rect.depth, 5)
        points = np.array(
            [self.resting_point((rect.x + x, rect.y + y)) for x in across for y in down]
        )
        room = np.linalg.norm(points[:, None] - np.reshape(taken, (-1, 3)), axis=2).min(
            1, initial=0.25
        )
        away = np.linalg.norm(points - self.middle, axis=1) + np.linalg.norm(
            points - in_space(near), axis=1
        )
        return np.asarray(points[(room - away / 10).argmax()])

    def resting_point(self, spot: Point) -> Vector:
        """A spot is kept as it is on a full top. A smaller inside, such as a basin, draws it in."""
        local = (in_space(spot) - self.matrix[:3, 3]) @ self.matrix[:3, :3]
        for axis, half in enumerate((self.size.w, self.size.d)):
            low, high = self.fixture.area[axis]
            if high - low < 2 * half - 1e-6:
                room, given = max((high - low) / 2 - 0.085, (high - low) / 5), half - EDGE
                share = np.clip(local[axis] / max(given, half / 3), -1, 1)
                local[axis] = (low + high) / 2 + share * min(room, max(given, half / 3))
        return self.point((local[0], local[1], self.fixture.level))

    def door_matrix(self, door: Door, opening: float) -> Matrix:
        return self.matrix @ door.matrix(opening)

    def slide(self, opening: float) -> Vector:
        """How far a drawer has carried what is in it."""
        travel = sum(door.travel for door in self.fixture.doors if door.motion == "slide")
        return np.asarray(self.matrix[:3, 1] * -travel * opening)

    @cached_property
    def open_rects(self) -> tuple[Rect, ...]:
        """The floor that its doors take up when they are open."""
        return tuple(self._covered(door, (1.0,)) for door in self._outward)

    @cached_property
    def swept_rects(self) -> tuple[Rect, ...]:
        return tuple(self._covered(door, (0.0, 1.0)) for door in self._outward)

    @cached_property
    def clearance_rects(self) -> tuple[Rect, ...]:
        w, d, enclosed = self.size.w, self.size.d, math.isfinite(self.fixture.headroom)
        corners = np.array([[-w * 0.8, -d, 0], [w * 0.8, -d - _DOOR_CLEARANCE, 0]])
        return (_rect(self.point(corners)),) if enclosed else ()

    @property
    def _outward(self) -> list[Door]:
        return [door for door in self.fixture.doors if door.motion != "lift"]

    def _covered(self, door: Door, openings: tuple[float, ...]) -> Rect:
        corners = np.concatenate([part.corners for part in door.parts])
        return _rect(
            np.concatenate([transformed(self.door_matrix(door, o), corners) for o in openings])
        )


def furnished(world: World) -> dict[str, Furniture]:
    floor, rect = world.floor(), world.room.operator_rect
    sideways = math.copysign(math.pi / 2, floor.bounds.centre[0] - rect.centre[0])  # the tray shows
    placed = {OPERATOR: _built(rect, "operator", 1.0, sideways, "own")}
    for item in world:
        if item.rect:
            kind = world.kind(item)
            entry = shapes.table("fixtures")[shapes.shape_name(kind)]
            walled = entry["style"] in _AGAINST_A_WALL
            yaw = _from_wall(floor, item.rect) if walled else _facing(floor, item.rect)
            yaw = (
                0.0 if entry["style"] == "waste_bin" else yaw
            )  # its lid must not hide what is in it
            timber = "own wood" if item.color == "brown" else "own"
            top = kind.entry.height or entry["top"]
            placed[item.id] = _built(item.rect, entry["style"], top, yaw, timber)
    return placed


def _built(rect: Rect, style: str, top: float, yaw: float, timber: str) -> Furniture:
    sideways = abs(math.sin(yaw)) > 0.5
    w, d = (rect.depth, rect.width) if sideways else (rect.width, rect.depth)
    size = Size(w / 2, d / 2, top, 1 if math.sin(yaw) - math.cos(yaw) > 0 else -1, timber)
    build: Callable[[Size], Fixture] = next(
        found for module in _MODULES if callable(found := getattr(module, style, None))
    )
    return Furniture(rect, style, build(size), size, yaw)


def _facing(floor: navigation.Floor, rect: Rect) -> float:
    """Its front is towards where the robot stands."""
    (x, y), (to_x, to_y) = rect.centre, navigation.stand(floor, rect) or floor.bounds.centre
    return round(math.atan2(to_x - x, to_y - y) / (math.pi / 2)) * math.pi / 2


def _from_wall(floor: navigation.Floor, rect: Rect) -> float:
    """With one of its ends to the nearer wall."""
    room = floor.bounds
    if rect.width > rect.depth * 1.1:
        return math.pi / 2 * (1 if rect.centre[0] <= room.centre[0] else -1)
    return 0.0 if rect.centre[1] <= room.centre[1] else math.pi


def _rect(points: Vector) -> Rect:
    (left, near, _), (right, far, _) = (
        points.min(0).round(3).tolist(),
        points.max(0).round(3).tolist(),
    )
    return Rect(left, -far, right - left, far - near)
