"""What a thing looks like in its present state: whole, sliced, cooked, dirty or broken."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from robot_sim.bodies.physical.paints import Coloring, coloring_of, mixed, painted
from robot_sim.bodies.physical.parts import Part, ball, bounds, box, cylinder, lathe, prism, tube
from robot_sim.bodies.physical.rendering.meshes import Model
from robot_sim.bodies.physical.shapes import shape_name, thing_parts
from robot_sim.world.kinds import Trait
from robot_sim.world.state import FLOOR, Item, World

_FLESH = {"apple": "#f8efc8", "potato": "#f3e2a6", "bread": "#f7e8c4", "tomato": "#f4745a"}
_DIRT = "#b5672e gloss"


@dataclass(frozen=True, eq=False)
class Shape:
    """It stands on z = 0. `half` is half its extent along x and y."""

    model: Model
    half: tuple[float, float]
    height: float

    @property
    def is_long(self) -> bool:
        return self.half[0] > 1.9 * self.half[1] and self.height < self.half[0]

    @property
    def radius(self) -> float:
        """The room that it needs beside others."""
        return self.half[1] + 0.02 if self.is_long else min(self.half) * 0.7 + max(self.half) * 0.3

    @property
    def grip(self) -> float:
        """The height at which the fingers hold it."""
        return max(self.height - 0.045, self.height / 2, 0.018)


def shape_of(world: World, item: Item) -> Shape:
    kind, coloring = world.kind(item), coloring_of(item)
    name, holder = shape_name(kind), world.items.get(item.place)
    if item.slice_of:
        return _slice(name, coloring, cooked=item.cooked)
    if name == "egg" and item.broken:
        return _broken_egg()
    if name == "egg" and item.cooked:
        boiled = holder is not None and Trait.BOILER in world.kind(holder)
        name, coloring = "egg" if boiled else "fried_egg", Coloring("#f3ead8")
    if item.broken and Trait.FRAGILE in kind and Trait.ELECTRONIC not in kind:
        return _shards(replace(coloring, liquid=None), 0.3 if item.place == FLOOR else 0.13)
    if item.broken:
        burnt = Trait.FRAGILE not in kind or item.warmth == "hot"
        coloring = replace(coloring, on=False, stain=("#17130f", 0.75 if burnt else 0.3))
    coloring = replace(coloring, on=False) if item.soaked else coloring
    return _whole(name, coloring, kind.entry.length, dirty=item.dirty, cracked=item.broken)


@lru_cache(maxsize=512)
def _whole(
    name: str, coloring: Coloring, length: float | None, *, dirty: bool, cracked: bool
) -> Shape:
    parts = list(painted(thing_parts(name), coloring))
    low, high = bounds(parts)
    if dirty:
        parts += _smears(float(min(high[:2])), float(high[2]))
    if cracked:
        parts += _cracks(float(min(high[:2])), min(float(high[2]), 0.022))
    if length:
        by = length / float((high - low).max())
        parts = [
            replace(p, at=(p.at[0] * by, p.at[1] * by, p.at[2] * by), stretch=(by, by, by))
            for p in parts
        ]
    return _measured(parts)


def _measured(parts: list[Part]) -> Shape:
    low, high = bounds(parts)
    x, y = np.minimum(-low[:2], high[:2]).tolist()  # a handle or a spout doesn't count
    return Shape(Model(tuple(parts)), (max(x, 0.01), max(y, 0.01)), float(high[2]))


def _smears(radius: float, height: float) -> list[Part]:
    level = min(height, 0.018) if radius > 0.07 and height < 0.11 else height * 0.45
    spots = ((0.1, -0.1, 0.8), (-0.1, 0.2, 0.6), (0.45, 0.35, 0.25), (-0.3, -0.45, 0.25))
    parts = [
        ball(
            (size * radius, size * radius * 0.36, 0.014), (x * radius, y * radius, level), _DIRT
        ).turned(z=25)
        for x, y, size in spots
    ]
    if height > 0.06 and level > 0.018:
        side = (0.35 * radius, -0.6 * radius, level + 0.02)
        parts.append(ball((0.06, 0.05, 0.035), side, _DIRT))
    return parts


def _cracks(radius: float, level: float) -> list[Part]:
    parts = []
    for number in range(7):
        x, y = math.cos(number * 0.9) * radius, math.sin(number * 0.9) * radius
        bend = (x * 0.5 - y * 0.2, y * 0.6, level)
        parts.append(tube(0.002, [(0, 0, level), bend, (x, y * 1.3, level)], "#ffffff glow"))
        chip = [(0, 0), (0.035, 0.008), (0.012, 0.03)]
        parts.append(
            prism(0.005, chip, (x * 2.1, y * 2.4, 0), "#56606e gloss").turned(z=number * 70)
        )
    return parts


@lru_cache(maxsize=128)
def _slice(name: str, coloring: Coloring, *, cooked: bool) -> Shape:
    """Lying flat."""
    flesh = _FLESH.get(name, mixed(coloring.shade, "#ffffff", 0.4))
    flesh = f"{mixed(flesh, '#a8621f', 0.62 * cooked)} rough"
    if name == "bread":
        crust = [(-6, -7), (6, -7), (6, 2), (7.5, 4.5), (5, 7.5), (-5, 7.5), (-7.5, 4.5), (-6, 2)]
        parts = [
            prism(0.028, [(x / 88, y / 88) for x, y in crust], (0, 0, 0.001)),
            prism(0.03, [(x / 104, y / 104) for x, y in crust], (0, 0, 0), flesh),
        ]
    elif name in ("block", "agar_block"):
        parts = [box((0.08, 0.12, 0.022), (0, 0, 0.011), "own gloss")]
    else:
        parts = [cylinder(0.07, 0.02, (0, 0, 0.001)), cylinder(0.06, 0.022, (0, 0, 0), flesh)]
        if name == "egg":
            parts.append(cylinder(0.03, 0.024, (0, 0, 0), "#ffbe2e"))
        if name in ("tomato", "apple"):
            away, pip = (0.033, "#f9d27a") if name == "tomato" else (0.014, "#5a3a1e")
            turns = (math.tau * n / 5 for n in range(5))
            places = ((away * math.cos(a), away * math.sin(a), 0.022) for a in turns)
            parts += [ball((away * 0.7, away * 0.7, 0.004), at, pip) for at in places]
    return _measured(list(painted(parts, coloring)))


@lru_cache(maxsize=128)
def _shards(coloring: Coloring, spread: float) -> Shape:
    rng = Random(1)
    parts = [
        lathe([(0, 0), (0.055, 0), (0.062, 0.02), (0.05, 0.012), (0, 0.01)], paint="own gloss")
    ]
    for number in range(20):
        turn, away = 2.4 * number, 0.05 + (spread - 0.05) * (number / 19) ** 1.2
        size = (0.085 - 0.003 * number) * rng.uniform(0.8, 1.2) * min(spread / 0.22, 1.1)
        outline = [(-size * 0.6, -size * 0.3), (size * 0.7, -size * 0.45), (size * 0.1, size * 0.8)]
        at = (away * math.cos(turn), away * math.sin(turn), size * 0.3)
        shard = prism(0.008, outline, at, "own gloss" if number % 3 else "pale gloss")
        parts.append(shard.turned(rng.uniform(5, 55), 0, rng.uniform(0, 360)))
    return replace(_measured(list(painted(parts, coloring))), half=(0.09, 0.09))


@lru_cache(maxsize=1)
def _broken_egg() -> Shape:
    half = [(0, 0), (0.03, 0.008), (0.046, 0.04), (0.043, 0.04), (0.027, 0.012), (0, 0.005)]
    parts = [
        ball((0.3, 0.22, 0.012), (0, 0, 0.003), "#f6eec2d0 gloss"),
        ball((0.1, 0.08, 0.035), (0.01, -0.01, 0.006), "#ffb515 gloss"),
        ball((0.12, 0.035, 0.014), (0.07, -0.04, 0.006), "#ffb515 gloss").turned(z=-25),
        lathe(half, (-0.09, 0.04, 0.01), "#f7f1e6").turned(25, 30),
        lathe(half, (0.07, 0.08, 0.01), "#f7f1e6").turned(35, -30),
    ]
    return replace(_measured(parts), half=(0.09, 0.09))
