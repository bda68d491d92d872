"""What shows that something happens or has happened: streams, puddles, dirt, steam and smoke."""

import math
from functools import lru_cache
from random import Random

import numpy as np

from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.layout import Pose
from robot_sim.bodies.physical.parts import (
    Part,
    Vector,
    ball,
    block,
    in_space,
    lathe,
    pose,
    prism,
    scaling,
    sheet,
    tube,
)
from robot_sim.bodies.physical.rendering.meshes import Model, Placed
from robot_sim.bodies.physical.simulation import Simulation, Stream
from robot_sim.bodies.physical.things import Shape
from robot_sim.world.colors import liquid_shade
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.state import HAND, Item, World


def stream(flow: Stream) -> Placed:
    start, end = flow.start, flow.end
    bend = (end[0], end[1], start[2] * 0.75 + end[2] * 0.25)
    paint = f"{liquid_shade(flow.liquid)} lit"
    points = [(x, y, z) for x, y, z in np.round([start, bend, end], 3).tolist()]
    parts = (tube(0.012, points, paint), ball((0.08, 0.08, 0.03), points[-1], paint))
    return Placed(Model(parts), np.eye(4))


def of_fixture(world: World, item: Item, furniture: Furniture) -> list[Placed]:
    kind, fixture, found = world.kind(item), furniture.fixture, []
    if item.dirty:
        (left, right), (front, back) = fixture.area
        dirt = _stains(round(right - left, 2), round(back - front, 2))
        found.append(Placed(dirt, pose(furniture.middle, furniture.yaw)))
    liquid = (
        WATER if Trait.TAP in kind else kind.entry.dispenses if world.contents(item.id) else None
    )
    if item.on and liquid:
        under = np.array([*furniture.spout[:2], fixture.level])
        found.append(stream(Stream(furniture.spout, under, liquid)))
    if item.on and Trait.TAP in kind and fixture.rim > fixture.level:
        depth = (fixture.level, fixture.level + (fixture.rim - fixture.level) * 0.45)
        found.append(
            Placed(Model((block(*fixture.area, depth, "#58aee870 gloss", 0),)), furniture.matrix)
        )
    return found


def of_thing(world: World, item: Item, shape: Shape, lying: Pose) -> list[Placed]:
    found, traits = [], world.kind(item).traits
    above = pose(lying.at + np.array([0, 0, shape.height * lying.scale]))
    holder = world.base(item)
    if holder.rect and Trait.DOOR in world.kind(holder) and not holder.open and not item.broken:
        return []
    if Trait.ELECTRONIC in traits and (item.soaked or item.broken):
        found.append(Placed(_fumes("#2a2d33", sparks=True), above))
    elif item.broken and (item.warmth == "hot" or Trait.FRAGILE not in traits):
        found.append(Placed(_fumes("#2a2d33", sparks=False), above))
    elif item.warmth == "hot" and (item.liquid or Trait.FOOD in traits):
        found.append(Placed(_fumes("#ffffff", sparks=False), above))
    if (
        item.soaked
        and not _has_spill(world, holder)
        and holder.place != HAND
        and (item.at or holder is item or item.place == holder.id)
    ):
        size = shape.radius * lying.scale + 0.07
        found.append(Placed(_puddle(WATER), pose(lying.at) @ scaling(size, size, 1)))
    return found


def _has_spill(world: World, holder: Item) -> bool:
    rect = holder.rect
    return any(rect and item.spilled_at and rect.contains(item.spilled_at) for item in world)


def spill(sim: Simulation, item: Item) -> list[Placed]:
    """On the floor, or on a fixture and running down its front."""
    if not (item.spilled and item.spilled_at):
        return []
    model, at = _puddle(item.spilled), item.spilled_at
    furniture = next((each for each in sim.furniture.values() if each.rect.contains(at)), None)
    if furniture is None:
        return [Placed(model, pose(in_space(at, 0.011)) @ scaling(0.4, 0.33, 1))]
    (left, right), (front, back) = furniture.fixture.area
    wide, deep = min((right - left) * 0.34, 0.5) + 0.01, min((back - front) * 0.34, 0.36) + 0.01
    found = [Placed(model, pose(furniture.middle, furniture.yaw) @ scaling(wide, deep, 1))]
    if front <= -furniture.size.d and not furniture.fixture.doors:
        found += _overflow(furniture, item.spilled)
    return found


def _overflow(furniture: Furniture, liquid: str) -> list[Placed]:
    """Over the front edge and onto the floor. On a table, the front is towards the viewer."""
    level, size, paint = furniture.fixture.level, furniture.size, f"{liquid_shade(liquid)} gloss"
    matrix, edge = furniture.matrix, -size.d
    if furniture.style == "table":
        matrix, edge = pose(in_space(furniture.rect.centre)), -furniture.rect.depth / 2
    banks = [(-0.16, 0.5), (-0.07, 0.8), (-0.06, 1), (0.05, 1), (0.07, 0.8), (0.18, 0.5), (0, 0.2)]
    parts = [
        prism(0.004, [(x, y * edge) for x, y in banks], (0, 0, level), paint),
        block((-0.06, 0.05), (edge - 0.004, edge), (level - 0.045, level + 0.004), paint, 0),
        tube(0.011, [(-0.02, edge - 0.008, z) for z in (level - 0.02, level * 0.55)], paint),
        *(ball((0.026, 0.026, 0.06), (-0.02, edge, level * z), paint) for z in (0.42, 0.2)),
    ]
    below = matrix @ pose((0, edge - 0.06, 0.011), 1) @ scaling(0.3, 0.26, 1)
    return [Placed(Model(tuple(parts)), matrix), Placed(_puddle(liquid), below)]


@lru_cache(maxsize=32)
def _puddle(liquid: str) -> Model:
    """About 1 in radius, with splashes round it."""
    rng, paint = Random(2), f"{liquid_shade(liquid)}{'c0' if liquid == WATER else ''} gloss"
    parts = [_blot(rng, 1, (0, 0), paint)]
    for number in range(11):
        turn, away = 2.4 * number, rng.uniform(1.15, 1.5)
        at = away * math.cos(turn), away * math.sin(turn)
        parts.append(_blot(rng, rng.uniform(0.04, 0.13), at, paint))
    return Model(tuple(parts), shadowless=True)


@lru_cache(maxsize=64)
def _stains(width: float, depth: float) -> Model:
    """Smudges, crumbs, and the rings that cups leave."""
    rng, parts = Random(3), []
    for number in range(min(round(3 + 4 * width * depth), 14)):
        u, v = (0.3 + number * 0.7549) % 1 - 0.5, (0.2 + number * 0.5698) % 1 - 0.5
        x, y = u * width * 0.75, v * depth * 0.65
        size = min(rng.uniform(0.2, 0.34), width * 0.7, depth * 0.7)
        parts.append(sheet(size * 1.3, size, (x, y, 0.002), "#6b563a70 blur"))
        if number % 3 == 0 and size > 0.16:
            parts.append(lathe([(0.052, 0.003), (0.043, 0.003)], (x, y, 0), "#6e4a2690 matt"))
            continue
        for _ in range(9):
            at = x + rng.uniform(-0.35, 0.35) * size, y + rng.uniform(-0.3, 0.3) * size
            parts.append(_blot(rng, rng.uniform(0.004, 0.009), at, "#7d6242 matt"))
    return Model(tuple(parts), shadowless=True)


def _blot(rng: Random, radius: float, at: tuple[float, float], paint: str) -> Part:
    phases = [rng.uniform(0, math.tau) for _ in range(3)]
    sides = 48 if radius > 0.5 else 10 if radius > 0.02 else 4
    outline = []
    for turn in (math.tau * n / sides for n in range(sides)):
        waves = sum(math.sin(n * turn + phase) for n, phase in zip((2, 3, 7), phases, strict=True))
        away = radius * (0.9 + 0.09 * waves)
        outline.append((away * math.cos(turn), away * math.sin(turn)))
    return prism(0.004, outline, (*at, 0), paint)


@lru_cache(maxsize=4)
def _fumes(color: str, *, sparks: bool) -> Model:
    parts = []
    for number in range(6):
        size, alpha = 0.1 + 0.035 * number, 220 - 26 * number
        at = (0.025 * math.sin(1.7 * number), -0.002 * number, 0.05 + 0.055 * number)
        parts.append(sheet(size, size, at, f"{color}{alpha:02x} blur").turned(60, 0, 20))
    for side in (-1, 1) if sparks else ():
        zigzag: Vector = np.array([(2, 1), (7, 6), (4, 7), (11, 14)]) / 100
        for (x, z), (to_x, to_z) in zip(zigzag.tolist(), zigzag[1:].tolist(), strict=False):
            parts.append(
                tube(0.005, [(side * x, -0.02, z), (side * to_x, -0.02, to_z)], "#ffd83a glow")
            )
    return Model(tuple(parts), shadowless=True)
