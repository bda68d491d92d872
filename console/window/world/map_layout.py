"""Where on the map each thing is drawn, in metres."""

import math
from collections import Counter
from dataclasses import dataclass

from robot_sim.world.geometry import Point, Rect
from robot_sim.world.spots import spot_of
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World

_SIZES = (0.3, 0.33, 0.38)  # of a small, a medium and a large thing's picture
_MOST_COMPARED = 80


@dataclass(frozen=True)
class Cell:
    item: Item
    centre: Point
    size: float

    @property
    def rect(self) -> Rect:
        return Rect(*self.centre, 0, 0).grown(self.size / 2)


def cells(world: World, robot: Point) -> dict[str, Cell]:
    """Each at its spot, and after the thing that holds it."""
    laid: dict[str, Cell] = {}
    fixtures = [item.id for item in world.contents(FLOOR) if item.rect]
    for place in (*fixtures, FLOOR, OPERATOR, HAND):
        things = [item for item in world.contents(place) if not item.rect]
        spots = _spots(world, things, robot)
        for number, (item, spot) in enumerate(zip(things, spots, strict=True)):
            others = (s for n, s in enumerate(spots[:_MOST_COMPARED]) if n != number)
            room = min((math.dist(spot, other) for other in others), default=1.0)
            size = min(
                _SIZES[world.kind(item).size], max(room * 1.1, 0.2 if len(things) < 40 else 0.1)
            )
            _lay(world, Cell(item, spot, size), laid)
    return laid


def _spots(world: World, things: list[Item], robot: Point) -> list[Point]:
    spots, seen = [], Counter[Point]()
    for number, item in enumerate(things):
        if item.place == HAND:
            x, y = robot[0] + 0.3, robot[1] + 0.08
        elif item.place == OPERATOR:
            x, y = world.room.operator
            x, y = x - 0.38 - 0.3 * (number % 4), y - 0.3 * (number // 4 % 4)
        else:
            x, y = spot_of(world, item)
        shared = seen[x, y]  # things that fell together lie side by side
        seen[x, y] += 1
        spots.append(
            (x + 0.2 * bool(shared) * math.cos(2.4 * shared), y + 0.2 * math.sin(2.4 * shared))
        )
    return spots


def _lay(world: World, cell: Cell, laid: dict[str, Cell]) -> None:
    laid[cell.item.id] = cell
    inside, (x, y) = world.contents(cell.item.id), cell.centre
    for number, item in enumerate(inside):
        across = ((number + 0.5) / len(inside) - 0.5) * cell.size * 0.7
        _lay(world, Cell(item, (x + across, y - cell.size * 0.15), cell.size * 0.6), laid)
