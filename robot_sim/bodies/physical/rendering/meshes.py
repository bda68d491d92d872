"""Painted parts as triangles that OpenGL can draw, gathered into few batches."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.parts import Matrix, Part, Vector
from robot_sim.bodies.physical.rendering.surfaces import surface, unit

# A vertex: position, normal, colour with alpha, texture coordinates, and gloss, metal and glow.
ATTRIBUTES = {"position": 3, "normal": 3, "color": 4, "uv": 2, "finish": 3}
WIDTH = sum(ATTRIBUTES.values())


class Finish(NamedTuple):
    gloss: float = 0.12
    metal: float = 0.0
    glow: float = 0.0
    texture: str = ""
    repeat: float = 0.0  # metres; 0 stretches the texture once over the part


FINISHES = {
    "": Finish(),
    "matt": Finish(0),
    "gloss": Finish(0.7),
    "metal": Finish(0.8, 1.0),
    "glow": Finish(0, glow=1.0),
    "lit": Finish(0.1, glow=0.45),
    "steel": Finish(0.4, 0.55, texture="brushed", repeat=0.7),
    "wood": Finish(0.15, texture="wood", repeat=0.9),
    "stone": Finish(0.35, texture="stone", repeat=1.3),
    "fabric": Finish(0, texture="fabric", repeat=0.45),
    "rough": Finish(0, texture="speckle", repeat=0.22),
    "planks": Finish(0.1, texture="planks", repeat=2.4),
    "tiles": Finish(0.2, texture="tiles", repeat=2.0),
    "wall_tiles": Finish(0.3, texture="bricks", repeat=0.8),
    "rug": Finish(0, texture="rug"),
    "print": Finish(0, texture="print"),
    "art": Finish(0, texture="art"),
    "day": Finish(0, glow=1.0, texture="day"),
    "night": Finish(0, glow=1.0, texture="night"),
    "blur": Finish(0, glow=1.0, texture="blur"),
}
_COVERINGS = ("rug", "bricks", "day", "night")


class Batch(NamedTuple):
    """What is clear is drawn after all that is not, and casts no shadow."""

    clear: bool
    shadowless: bool
    texture: str


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: NDArray[np.float32]
    batches: dict[Batch, NDArray[np.uint32]]


@dataclass(frozen=True, eq=False)
class Model:
    """Parts whose paints are all colours. Its mesh is made when it is first drawn."""

    parts: tuple[Part, ...]
    shadowless: bool = False

    @cached_property
    def mesh(self) -> Mesh:
        return _joined([_mesh_of(part, shadowless=self.shadowless) for part in self.parts])

    @cached_property
    def corners(self) -> Vector:
        """Of the box around it."""
        points = self.mesh.vertices[:, :3]
        spans = zip(points.min(0), points.max(0), strict=True) if len(points) else [(0, 0)] * 3
        return np.array(list(product(*spans)), float)


class Placed(NamedTuple):
    model: Model
    matrix: Matrix


def merged(placed: Iterable[Placed]) -> Mesh:
    """One mesh for all, since each call of OpenGL from Python waits for the interpreter's lock."""
    return _joined([_moved(model.mesh, matrix) for model, matrix in placed])


def _mesh_of(part: Part, *, shadowless: bool) -> Mesh:
    points, normals, triangles = surface(part.form, part.numbers)
    color, _, name = part.paint.partition(" ")
    rgba, finish = np.array(list(bytes.fromhex(f"{color[1:]}ff"[:8]))) / 255, FINISHES[name]
    vertices = np.zeros((len(points), WIDTH), np.float32)
    vertices[:, :3], vertices[:, 3:6], vertices[:, 6:10] = points, normals, rgba
    vertices[:, 12:] = finish[:3]
    if finish.texture:
        size = np.maximum(np.ptp(points, axis=0), 1e-6)
        across = np.array([[1, 2], [0, 2], [0, 1]])[np.abs(normals).argmax(1)]
        if finish.texture == "wood":  # the grain runs along the longer side
            across = np.where((np.diff(size[across]) > 0), across[:, ::-1], across)
        spread = (points + part.at) / finish.repeat if finish.repeat else points / size + 0.5
        vertices[:, 10:12] = np.take_along_axis(spread, across, 1)
    clear = bool(rgba[3] < 1) or name == "blur"
    batch = Batch(clear, shadowless or clear, finish.texture)
    return _moved(Mesh(vertices, {batch: triangles.astype(np.uint32).ravel()}), part.matrix)


def _moved(mesh: Mesh, matrix: Matrix) -> Mesh:
    vertices, linear = mesh.vertices.copy(), matrix[:3, :3].astype(np.float32)
    vertices[:, :3] = vertices[:, :3] @ linear.T + matrix[:3, 3]
    # With no shear, dividing each column by its squared length gives the inverse transpose.
    vertices[:, 3:6] = unit(vertices[:, 3:6] @ (linear / (linear**2).sum(0)).T)
    return Mesh(vertices, mesh.batches)


def _order(batch: Batch) -> tuple[bool, bool, bool, str]:
    """What covers the floor or a wall comes before it, so that no pixel is shaded twice."""
    return batch.clear, batch.shadowless, batch.texture not in _COVERINGS, batch.texture


def _joined(meshes: list[Mesh]) -> Mesh:
    batches, start = defaultdict(list), 0
    for mesh in meshes:
        for batch, indices in mesh.batches.items():
            batches[batch].append(indices + np.uint32(start))
        start += len(mesh.vertices)
    return Mesh(
        np.concatenate([np.zeros((0, WIDTH), np.float32), *(mesh.vertices for mesh in meshes)]),
        {batch: np.concatenate(batches[batch]) for batch in sorted(batches, key=_order)},
    )
