"""Where on the map each thing is drawn, in metres."""

import math
from collections import defaultdict
from dataclasses import dataclass

from console.window.world.marks import groups_in
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World

HEADER = 0.3  # of a fixture, for its name
CELL = 0.78


@dataclass(frozen=True)
class Cell:
    items: list[Item]
    rect: Rect
    hidden: bool = False  # behind a door, or thrown away


def cells(world: World, robot: Point) -> list[Cell]:
    laid: list[Cell] = []
    on_floor: dict[Point, list[list[Item]]] = defaultdict(list)
    for item in world.contents(FLOOR):
        if rect := item.rect:
            inner = Rect(
                rect.x + 0.02,
                rect.y + HEADER,
                rect.width - 0.04,
                max(rect.depth - HEADER - 0.02, 0.05),
            )
            laid += _grid(list(groups_in(world, item.id)), inner, hidden=_hides(world, item))
    for group in groups_in(world, FLOOR):
        on_floor[world.position(group[0])].append(group)
    for (x, y), groups in on_floor.items():
        laid += _beside(groups, (x - 0.25, y), -1, world)
    x, y = world.room.operator
    laid += _beside(list(groups_in(world, OPERATOR)), (x + 0.3, y), 1, world)
    return laid + _beside(list(groups_in(world, HAND)), (robot[0] + 0.22, robot[1]), 1, world)


def _hides(world: World, fixture: Item) -> bool:
    inside = world.contents(fixture.id)
    return bool(inside) and (
        world.is_discarded(inside[0]) or ("door" in world.kind(fixture).traits and not fixture.open)
    )


def _beside(groups: list[list[Item]], at: Point, side: int, world: World) -> list[Cell]:
    width = min(len(groups) * 0.66, 1.6)
    x = min(max(at[0] - width * (side < 0), 0), world.room.width - width)
    return _grid(groups, Rect(x, at[1] - 0.36, width, CELL))


def _grid(groups: list[list[Item]], area: Rect, *, hidden: bool = False) -> list[Cell]:
    if not groups:
        return []

    def size(columns: int) -> float:
        return min(area.width / columns / 0.75, area.depth / math.ceil(len(groups) / columns), CELL)

    columns = max(range(len(groups), 0, -1), key=size)
    rows = math.ceil(len(groups) / columns)
    width, depth = area.width / columns, min(area.depth / rows, CELL)
    top = area.y + (area.depth - rows * depth) / 2
    return [
        Cell(
            group,
            Rect(area.x + n % columns * width, top + n // columns * depth, width, depth),
            hidden,
        )
        for n, group in enumerate(groups)
    ]
