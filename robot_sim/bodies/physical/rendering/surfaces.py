"""Turns each form of part into points, normals and triangles."""

import math
from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.parts import Form, Vector

_CREASE = math.cos(math.radians(62))  # a sharper bend in a profile stays an edge


class Surface(NamedTuple):
    points: Vector
    normals: Vector
    triangles: NDArray[np.int64]


@lru_cache(maxsize=2048)
def surface(form: Form, numbers: tuple[float, ...]) -> Surface:
    values = np.array(numbers, float)
    match form:
        case "box":
            found = _box(values[:3] / 2, min(values[3], values[:3].min() / 2))
        case "ball":
            found = _ball(values / 2)
        case "lathe":
            found = _lathe(values.reshape(-1, 2))
        case "tube":
            found = _tube(values[0], values[1:].reshape(-1, 3))
        case "prism":
            found = _prism(values[0], values[1:].reshape(-1, 2))
        case "sheet":
            corners = np.array([[[x, y, 0] for x in (-1, 1)] for y in (-1, 1)]) * (*values / 2, 0)
            found = _grid(corners, np.broadcast_to([0.0, 0.0, 1.0], corners.shape))
    return _facing_out(found)


def _box(half: Vector, rounding: float) -> Surface:
    insets = [0.0] if rounding < 0.003 else [0, 1] if rounding < 0.03 else [0, 0.58, 1]
    stops = [
        np.array([*(i * rounding - h for i in insets), *(h - i * rounding for i in insets[::-1])])
        for h in half
    ]
    faces = []
    for axis in range(3):
        for sign in (-1, 1):
            lines = [np.array([sign * half[a]]) if a == axis else stops[a] for a in range(3)]
            points = np.stack(np.meshgrid(*lines, indexing="ij"), -1).squeeze(axis)
            if len(insets) == 1:
                faces.append(_grid(points, np.broadcast_to(sign * np.eye(3)[axis], points.shape)))
                continue
            core = np.clip(points, rounding - half, half - rounding)
            normals = unit(points - core)
            faces.append(_grid(core + rounding * normals, normals))
    return _joined(faces)


def _ball(radii: Vector) -> Surface:
    angles = np.linspace(0, math.pi, _sides(radii.max()) // 2 + 1)
    round_ = _lathe(np.stack([np.sin(angles), -np.cos(angles)], 1) * radii.max())
    directions = unit(round_.points)
    return Surface(directions * radii, unit(directions / radii), round_.triangles)


def _lathe(profile: Vector) -> Surface:
    steps = np.diff(profile, axis=0)
    outward = unit(np.stack([steps[:, 1], -steps[:, 0]], 1))
    rows = [(profile[0], outward[0])]
    for point, before, after in zip(profile[1:-1], outward[:-1], outward[1:], strict=True):
        smooth = before @ after > _CREASE
        rows += [(point, unit(before + after))] if smooth else [(point, before), (point, after)]
    rows.append((profile[-1], outward[-1]))
    angles = np.linspace(0, math.tau, _sides(profile[:, 0].max()) + 1)
    around = np.stack([np.cos(angles), np.sin(angles), np.ones_like(angles)], 1)
    points, normals = np.array(rows).transpose(1, 0, 2)[:, :, None, [0, 0, 1]] * around
    return _grid(points, normals)


def _tube(radius: float, path: Vector) -> Surface:
    for _ in range(2 * (len(path) > 2)):  # Chaikin's corner cutting
        cuts = np.stack([path[:-1] * 0.75 + path[1:] * 0.25, path[:-1] * 0.25 + path[1:] * 0.75], 1)
        path = np.concatenate([path[:1], cuts.reshape(-1, 3)[1:-1], path[-1:]])
    along = unit(np.gradient(path, axis=0))
    side, rings = np.eye(3)[np.abs(along[0]).argmin()], []
    angles = np.linspace(0, math.tau, 7 if radius < 0.02 else 13)[:, None]
    for direction in along:
        side = unit(side - direction * (side @ direction))
        rings.append(np.cos(angles) * side + np.sin(angles) * np.cross(direction, side))
    normals = np.array([0 * rings[0] - along[0], *rings, 0 * rings[0] + along[-1]])
    centres = np.concatenate([path[:1], path, path[-1:]])[:, None]
    reach = np.array([0.5, *[1] * len(path), 0.5])[:, None, None] * radius
    return _grid(centres + reach * normals, normals)


def _prism(height: float, outline: Vector) -> Surface:
    edge = np.pad(np.concatenate([outline, outline[:1]]), ((0, 0), (0, 1)))
    middle, up = np.broadcast_to(edge[:-1].mean(0), edge.shape), np.array([0.0, 0.0, 1.0])
    fan, out = np.array([middle, edge]), unit(edge - middle)
    return _joined(
        [
            _grid(fan, np.broadcast_to(-up, fan.shape)),
            _grid(fan + height * up, np.broadcast_to(up, fan.shape)),
            _grid(np.array([edge, edge + height * up]), np.array([out, out])),
        ]
    )


def _sides(radius: float) -> int:
    return (8, 12, 18, 28, 48)[bisect((0.012, 0.03, 0.12, 0.3), radius)]


def _grid(points: Vector, normals: Vector) -> Surface:
    rows, columns = points.shape[:2]
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles = first + np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return Surface(points.reshape(-1, 3), normals.reshape(-1, 3), triangles.reshape(-1, 3))


def _joined(surfaces: list[Surface]) -> Surface:
    starts = np.cumsum([0, *(len(each.points) for each in surfaces)])
    return Surface(
        np.concatenate([each.points for each in surfaces]),
        np.concatenate([each.normals for each in surfaces]),
        np.concatenate([each.triangles + at for each, at in zip(surfaces, starts, strict=False)]),
    )


def _facing_out(found: Surface) -> Surface:
    """Winds each triangle as its normals say, and drops those with no area."""
    a, b, c = found.points[found.triangles].transpose(1, 0, 2)
    facing = (np.cross(b - a, c - a) * found.normals[found.triangles].sum(1)).sum(1)
    wound = np.where(facing[:, None] > 0, found.triangles, found.triangles[:, ::-1])
    return found._replace(triangles=wound[np.abs(facing) > 1e-12])


def unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))
