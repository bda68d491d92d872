"""Soft light, worked out once on a grid: how open each place is, and what lamps add to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.parts import Vector

_MARGIN, _HEIGHT = 0.4, 2.6
_FINEST, _MOST_CELLS = 0.05, 150  # metres; along a side


@dataclass(frozen=True, eq=False)
class LightVolume:
    width: float
    depth: float
    solids: Iterable[Vector]  # the corners of each
    lamps: tuple[tuple[Vector, float], ...]  # where each is, and how far it shines

    @property
    def low(self) -> Vector:
        return np.array([-_MARGIN, -self.depth - _MARGIN, -_MARGIN])

    @property
    def size(self) -> Vector:
        return np.asarray(np.array([self.width, self.depth, _HEIGHT]) + 2 * _MARGIN)

    @cached_property
    def cells(self) -> NDArray[np.uint8]:
        """By z, y and x: openness, and lamplight."""
        counts = np.minimum(np.ceil(self.size / _FINEST), _MOST_CELLS).astype(int)
        cell = self.size / counts
        x, y, z = (self.low[a] + (np.arange(counts[a]) + 0.5) * cell[a] for a in range(3))
        filled = np.zeros(counts, np.float32)
        filled[:, :, z < 0] = filled[x < 0] = filled[:, y > 0] = 1
        for corners in self.solids:
            first = np.round((corners.min(0) - self.low) / cell).astype(int)
            last = np.maximum(np.round((corners.max(0) - self.low) / cell).astype(int), first + 1)
            filled[tuple(map(slice, first, last))] = 1
        near, far = _blurred(filled, 0.075 / cell), _blurred(filled, 0.26 / cell)
        # Above a bare plane, where the shader looks, the two are about 0.1 and 0.35.
        openness = np.clip(1.06 - 0.6 * near, 0, 1) * np.clip(1.42 - 1.2 * far, 0.3, 1)
        glow = np.zeros(counts, np.float32)
        for (at_x, at_y, at_z), reach in self.lamps:
            squared = (x[:, None, None] - at_x) ** 2 + (y[:, None] - at_y) ** 2 + (z - at_z) ** 2
            glow += 1 / (1 + squared / reach**2) ** 2
        both = np.stack([openness, np.minimum(glow, 1)], -1).transpose(2, 1, 0, 3)
        return np.ascontiguousarray(both * 255, np.uint8)


def _blurred(grid: NDArray[np.float32], spread: Vector) -> NDArray[np.float32]:
    for cells in spread:
        steps = np.arange(len(grid))
        weights = np.exp(-0.5 * ((steps[:, None] - steps) / cells) ** 2).astype(np.float32)
        grid = np.tensordot(grid, weights / weights.sum(0), (0, 0))  # that axis is now the last
    return grid
