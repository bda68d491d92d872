"""How each thing lies. It follows from the world alone, so a record always shows the same room."""

import math
import zlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.parts import Matrix, Vector, in_space, pose, scaling, transformed
from robot_sim.bodies.physical.things import Shape, shape_of
from robot_sim.world.geometry import Point
from robot_sim.world.spots import floor_spot, spot_of
from robot_sim.world.state import FLOOR, OPERATOR, Item, World

_SMALLEST = 0.6  # of its size, to which a thing shrinks in a crowd before it is piled on others
_GRIPPER = 0.15  # the room over a thing that the gripper needs
_HIGHEST_PILE = 0.25


class Pose(NamedTuple):
    at: Vector
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    scale: float = 1.0

    @property
    def matrix(self) -> Matrix:
        return pose(self.at, self.yaw, self.pitch, self.roll) @ scaling(*[self.scale] * 3)

    def within(self, holder: "Pose") -> "Pose":
        """In the room's frame, from that of its holder."""
        turn = (holder.matrix @ self.matrix)[:3, :3] / (holder.scale * self.scale)
        yaw, roll = math.atan2(turn[1, 0], turn[0, 0]), math.atan2(turn[2, 1], turn[2, 2])
        pitch = -math.asin(min(max(turn[2, 0], -1), 1))
        return Pose(
            transformed(holder.matrix, self.at), yaw, pitch, roll, holder.scale * self.scale
        )


def hold(shape: Shape, scale: float) -> tuple[float, float]:
    """How far ahead of the fingertips its middle is, and half their gap. What is wide is held by its rim."""
    half = min(shape.half) * scale
    return (0.0, half) if half < 0.085 else (min(half - 0.02, 0.11), 0.012)


def poses_on(world: World, place: str, furniture: Furniture | None) -> dict[str, Pose]:
    """Of the things that lie directly on a fixture or the floor, with any drawer shut."""
    items = [item for item in world.contents(place) if not item.rect]
    if not items:
        return {}
    shapes = [shape_of(world, item) for item in items]
    points = np.array(_points(world, items, furniture))
    radii = np.array([0.02 if i.slice_of else s.radius for i, s in zip(items, shapes, strict=True)])
    apart = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * len(items))
    scales = np.clip((apart / (radii[:, None] + radii)).min(1), _SMALLEST, 1)
    poses, tops = {}, np.zeros(len(items))
    for number, (item, shape) in enumerate(zip(items, shapes, strict=True)):
        scale = 1.0 if item.slice_of else float(scales[number])
        scale = min(scale, _fitting(shape, furniture))
        touching = apart[number] < 0.8 * (radii * scales + radii[number] * scale)
        lift = min(float(tops[touching].max(initial=0)), _most_lift(shape, scale, furniture))
        tops[number] = lift + shape.height * scale
        poses[item.id] = _lying(
            item, shape, furniture, Pose(points[number] + (0, 0, lift), scale=scale)
        )
    return poses


def poses_in(world: World, holder: Item) -> dict[str, Pose]:
    """Of the things in or on a portable holder, in its frame."""
    items, outer = world.contents(holder.id), shape_of(world, holder)
    room, poses = min(outer.half), {}
    for number, item in enumerate(items):
        shape, turn = shape_of(world, item), 2.4 * number + 0.6
        away = room * 0.42 * (len(items) > 1)
        at = np.array([away * math.cos(turn), away * math.sin(turn), 0.014])
        if shape.is_long and outer.height > room:  # it stands in it, as a pen does in a mug
            poses[item.id] = Pose(at + np.array([0, 0, shape.half[0]]), turn, 1.35)
            continue
        wanted = room * (0.86 if len(items) == 1 else 0.62)
        scale = 1.0 if shape.is_long else min(wanted / shape.radius, 1.0)
        showing = outer.height * 0.8 - shape.height * scale if outer.height > 0.09 else 0.0
        at[2] += max(showing, 0) + min(0.012 * number, 0.08)
        poses[item.id] = Pose(at, turn, scale=scale)
    return poses


def _points(world: World, items: list[Item], furniture: Furniture | None) -> list[Vector]:
    if items[0].place == OPERATOR and furniture:
        x = np.linspace(-0.2, 0.2, len(items) + 2)[1:-1] * min(len(items), 3) / 2
        return [furniture.point((at, -0.14, furniture.fixture.level)) for at in x]
    points, seen = [], Counter[Point]()
    for item in items:
        spot = spot_of(world, item)
        if item.place == FLOOR and world.room.rules == 1:  # logged where the robot stood
            spot = floor_spot(World(world.room, spot, {i.id: i for i in world if i.rect}), item)
        point = furniture.resting_point(spot) if furniture else in_space(spot, 0.012)
        if (number := seen[spot]) and not furniture:  # it fell out of what was dropped
            point += 0.2 * np.array([math.cos(2.4 * number), math.sin(2.4 * number), 0])
        seen[spot] += 1
        points.append(point)
    return points


def _fitting(shape: Shape, furniture: Furniture | None) -> float:
    """The scale at which it fits."""
    if furniture is None:
        return 1.0
    fixture = furniture.fixture
    headroom = fixture.headroom - _GRIPPER
    if any(door.motion != "swing" for door in fixture.doors):
        headroom = fixture.rim - fixture.level - 0.04
    headroom = 0.22 if fixture.lying == "threaded" else headroom
    narrowest = min(high - low for low, high in fixture.area)
    enclosed = fixture.rim > fixture.level or fixture.doors
    width = max(narrowest, 0.2) / 2 / max(shape.half) * (1 if enclosed else 1.5)
    return min(1.0, headroom / shape.height, width)


def _most_lift(shape: Shape, scale: float, furniture: Furniture | None) -> float:
    headroom = furniture.fixture.headroom if furniture else math.inf
    return max(min(headroom - _GRIPPER - shape.height * scale, _HIGHEST_PILE), 0)


def _lying(item: Item, shape: Shape, furniture: Furniture | None, plain: Pose) -> Pose:
    jitter = zlib.crc32(item.id.encode()) % 1000 / 500 - 1
    up, across = np.array([0, 0, plain.scale]), furniture.yaw if furniture else 2 * jitter
    if furniture and furniture.fixture.lying == "threaded":
        at = furniture.point((-shape.height * plain.scale / 2, 0, furniture.fixture.level + 0.076))
        return plain._replace(at=at, yaw=across, pitch=math.pi / 2)
    if item.slice_of and furniture and furniture.fixture.lying == "in slots":
        return plain._replace(at=plain.at + up * shape.half[1], yaw=across, roll=math.pi / 2)
    if item.slice_of:  # each leans on the next
        return plain._replace(at=plain.at + up * shape.half[0] * 0.55, pitch=0.6)
    if item.place == FLOOR and item.spilled and not item.broken and shape.height > shape.half[1]:
        return plain._replace(at=plain.at + up * shape.half[1], yaw=2 + jitter, roll=math.pi / 2)
    if shape.is_long:
        return plain._replace(yaw=across + 1.15 + 0.12 * jitter)
    return plain._replace(yaw=0.3 + 0.3 * jitter)  # with its front to the viewer
