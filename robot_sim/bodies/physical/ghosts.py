"""See-through shapes of what has not happened yet: the slices, the puddle, the thing in the bin."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from robot_sim.bodies.physical import traces
from robot_sim.bodies.physical.paints import mixed
from robot_sim.bodies.physical.parts import Vector, ball, in_space, pose, scaling
from robot_sim.bodies.physical.rendering.meshes import Model, Placed
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.bodies.physical.things import shape_of
from robot_sim.world.state import Item, World

_TINT = "#ff4a3d"
_DOTS = 18


@dataclass(frozen=True)
class Ghosts:
    world: World  # as it would be
    things: tuple[Item, ...]
    spills: tuple[Item, ...]  # the vessels that would leave a puddle

    def places(self, sim: Simulation) -> list[Vector]:
        puddles = [in_space(item.spilled_at) for item in self.spills if item.spilled_at]
        return [*(sim.pose_of(item, self.world).at for item in self.things), *puddles]

    def placed(self, sim: Simulation) -> list[Placed]:
        solid = [each for item in self.spills for each in traces.spill(sim, item)]
        rings = []
        for item in self.things:
            shape, lying = shape_of(self.world, item), sim.pose_of(item, self.world)
            solid.append(Placed(shape.model, lying.matrix))
            size = 0.34 if item.broken else max(shape.half) * lying.scale + 0.05
            rings.append(Placed(_dotted_ring(), pose(lying.at) @ scaling(size, size, size)))
        return [*(Placed(_faded(model), matrix) for model, matrix in solid), *rings]


@lru_cache(maxsize=256)
def _faded(model: Model) -> Model:
    parts = (replace(p, paint=f"{mixed(p.paint[:7], _TINT, 0.35)}88 lit") for p in model.parts)
    return Model(tuple(parts), shadowless=True)


@cache
def _dotted_ring() -> Model:
    """With a radius of 1."""
    turns = np.linspace(0, math.tau, _DOTS, endpoint=False).tolist()
    dots = (
        ball((0.13, 0.13, 0.06), (math.cos(a), math.sin(a), 0.04), f"{_TINT} glow") for a in turns
    )
    return Model(tuple(dots), shadowless=True)
