"""Finds the pixels in which a picture can differ from the one before, so that only those are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from robot_sim.bodies.physical.parts import Vector, transformed
from robot_sim.bodies.physical.rendering.meshes import Placed
from robot_sim.bodies.physical.rendering.picture import Picture

_DECIMALS = 3  # of a matrix; the physics makes a robot that stands tremble by less
_MARGIN = 0.04  # metres, for the blur of a shadow
_TOO_NEAR = 10  # picture heights for a metre


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def changed_area(before: Picture, after: Picture, size: tuple[int, int], sun: Vector) -> Area:
    """Around all that has come, gone or moved, and its shadow."""
    whole = Area(0, 0, *size)
    is_alike = (before.shot, before.lighting) == (after.shot, after.lighting)
    if not is_alike or before.volume is not after.volume:
        return whole
    changed = _unlike(before.moving, after.moving)
    if before.resting is not after.resting:
        changed = _unlike([*before.resting, *before.moving], [*after.resting, *after.moving])
    if not changed:
        return Area(0, 0, 0, 0)
    points = np.concatenate([transformed(matrix, model.corners) for model, matrix in changed])
    on_the_floor = points - points[:, 2:] * sun / sun[2]
    seen = after.shot.project(np.concatenate([points, on_the_floor]))
    if seen[:, 2].max() > _TOO_NEAR:  # what reaches behind the camera may cover anything
        return whole
    middle, margin = np.array(size) / 2, _MARGIN * seen[:, 2:]
    low, high = (seen[:, :2] - margin).min(0), (seen[:, :2] + margin).max(0)
    left, top = np.floor(low * size[1] + middle - 1).clip(0, size).astype(int).tolist()
    right, bottom = np.ceil(high * size[1] + middle + 1).clip(0, size).astype(int).tolist()
    return Area(left, top, right - left, bottom - top)


def _unlike(before: Sequence[Placed], after: Sequence[Placed]) -> list[Placed]:
    old, new = (
        {(p.model, *p.matrix.round(_DECIMALS).ravel().tolist()): p for p in placed}
        for placed in (before, after)
    )
    return [old.get(key) or new[key] for key in old.keys() ^ new.keys()]
