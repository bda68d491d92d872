"""The spot of each thing on the floor plan, and where there is room for one more."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from robot_sim.world import navigation
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.state import FLOOR, Item, World

EDGE = 0.14  # from a spot to the edge of its fixture, in metres
_BRINK = 0.045  # the same, where there is no other room
_RADII = (0.14, 0.14, 0.2)  # the room that a small, a medium and a large thing take up
_SLICE_RADIUS, _SLICE_GAP = 0.07, 0.06
TOUCHING = 0.1  # things that are closer than this touch
_GRID = 0.07
_CROWD = 40  # with more things than this in one place, no search for the best gap is made
Taken = Sequence[tuple[Point, float]]  # spots, each with the radius of what lies there


@dataclass(frozen=True)
class Area:
    """Where a thing is to go: to a `wanted` spot, as close to `near` as there is room."""

    near: Rect
    wanted: Callable[[Point], bool]
    to_the_edge: bool = False  # it may lie closer to the edge of a fixture than usual


def spot_of(world: World, item: Item) -> Point:
    """A thing in a portable holder shares its spot. Older logs have no spots, and get them in rows."""
    holder = world.items.get(item.place)
    if item.at or holder is None:
        return world.position(item)
    if holder.rect is None:
        return spot_of(world, holder)
    keys = [other.id for other in world.contents(holder.id)]
    return _rows(holder.rect, len(keys))[keys.index(item.id)]


def laid_out(world: World) -> World:
    """Gives a spot to each thing on a fixture, in the order of the scene: left to right, back to front."""
    placed: list[Item] = []
    for fixture in world.contents(FLOOR):
        if fixture.rect and (things := world.contents(fixture.id)):
            given = [item.at for item in things if item.at]
            spots = list(_rows(fixture.rect, len(things)))
            for at in given:
                spots.remove(min(spots, key=lambda spot, at=at: math.dist(spot, at)))  # type: ignore[misc]
            unplaced = (item for item in things if not item.at)
            placed += [replace(item, at=at) for item, at in zip(unplaced, spots, strict=True)]
    return world.changed(placed)


def free_spot(world: World, item: Item, fixture: Item, near: Point) -> Point:
    """The spot on `fixture` nearest to `near` with room for `item`, or else its widest gap."""
    assert fixture.rect
    if len(others := world.contents(fixture.id)) > _CROWD:
        used = {other.at for other in others}
        return next(spot for spot in _scattered(fixture.rect, len(used)) if spot not in used)
    taken, radius = _taken(world, item, fixture.id), _radius(world, item)
    spots = _nearest_first(fixture.rect, near)
    return _first_free(spots, taken, radius) or max(spots, key=lambda s: _room(s, taken))


def spot_where(world: World, item: Item, place: str, area: Area) -> Point | None:
    """The best spot of the area, on a fixture or the floor, that touches nothing."""
    near, wanted = area.near, area.wanted
    if place == FLOOR:
        floor = world.floor()
        within = floor.bounds.grown(-EDGE)
        blocked = [rect.grown(EDGE) for rect in floor.furniture if rect.gap(near) < 1]
        spots = [
            spot
            for spot in _grid(near.grown(0.5 + EDGE), 2 * _GRID)
            if within.contains(spot) and not any(rect.contains(spot) for rect in blocked)
        ]
    else:
        rect = world[place].rect
        assert rect
        spots = list(
            _grid(
                rect.grown(EDGE - _BRINK)
                if area.to_the_edge and min(rect.width, rect.depth) > 2 * EDGE
                else rect,
                _GRID,
            )
        )
    spots = sorted(
        filter(wanted, spots),
        key=lambda spot: (
            math.dist(spot, near.nearest_point(spot)) + math.dist(spot, near.centre) / 9
        ),
    )
    taken = _taken(world, item, place)
    if place == FLOOR:
        taken = [*taken, (world.robot, navigation.RADIUS)]
        spots = [s for s in spots if navigation.free_around(floor, s)]
    best = _first_free(spots, taken, _radius(world, item))
    widest = max(spots, key=lambda spot: _room(spot, taken), default=None) if not best else None
    return best or (
        widest if widest and all(math.dist(widest, at) >= TOUCHING for at, _ in taken) else None
    )


def floor_spot(world: World, item: Item) -> Point:
    """Beside the robot, on free floor."""
    floor, taken = world.floor(), _taken(world, item, FLOOR)[-_CROWD:]
    spots = list(navigation.free_around(floor, world.robot))
    spots.sort(key=lambda spot: -spot[1])  # towards the viewer, where the robot doesn't hide it
    best = _first_free(spots, taken, _radius(world, item))
    return best or max(spots, key=lambda spot: _room(spot, taken), default=world.robot)


def is_free(world: World, item: Item, place: str, spot: Point) -> bool:
    return all(math.dist(spot, at) >= TOUCHING for at, _ in _taken(world, item, place))


def in_a_row(world: World, whole: Item, pieces: int) -> list[Point | None]:
    """The spots of a thing's slices, within the room that it took up."""
    if whole.at is None:
        return [None] * pieces
    holder, gap = world.items.get(whole.place), min(_SLICE_GAP, 0.2 / (pieces - 1))
    half, (x, y) = gap * (pieces - 1) / 2, whole.at
    if holder and holder.rect:
        x = holder.rect.grown(-min(half + 0.01, holder.rect.width / 2)).nearest_point(whole.at)[0]
    return [(round(x - half + gap * number, 3), y) for number in range(pieces)]


def _radius(world: World, item: Item) -> float:
    return _SLICE_RADIUS if item.slice_of else _RADII[world.kind(item).size]


def _taken(world: World, item: Item, place: str) -> Taken:
    others = (other for other in world.contents(place) if other.id != item.id and not other.rect)
    return [(spot_of(world, other), _radius(world, other)) for other in others]


def _first_free(spots: Sequence[Point], taken: Taken, radius: float) -> Point | None:
    for spot in spots:
        for at, other in taken:
            if math.dist(spot, at) < radius + other - 1e-3:
                break
        else:
            return spot
    return None


def _room(spot: Point, taken: Taken) -> float:
    return min((math.dist(spot, at) - radius for at, radius in taken), default=math.inf)


def _inner(rect: Rect) -> Rect:
    return rect.grown(-min(EDGE, rect.width / 3, rect.depth / 3))


@lru_cache(maxsize=256)
def _grid(rect: Rect, step: float) -> tuple[Point, ...]:
    inner = _inner(rect)
    step = max(step, math.sqrt(inner.width * inner.depth / 1500))
    across, down = max(int(inner.width / step), 1), max(int(inner.depth / step), 1)
    return tuple(
        (round(inner.x + inner.width * i / across, 3), round(inner.y + inner.depth * j / down, 3))
        for j in range(down + 1)
        for i in range(across + 1)
    )


@lru_cache(maxsize=256)
def _nearest_first(rect: Rect, near: Point) -> tuple[Point, ...]:
    return tuple(sorted(_grid(rect, _GRID), key=lambda spot: math.dist(spot, near)))


@lru_cache(maxsize=256)
def _rows(rect: Rect, number: int) -> tuple[Point, ...]:
    """Evenly spread, in as few rows along the longer side as leave each thing its room."""
    long, short = max(rect.width, rect.depth), min(rect.width, rect.depth)

    def spacing(rows: int) -> float:
        return min(long / math.ceil(number / rows), short / rows, 2 * EDGE)

    rows = max(range(1, math.isqrt(number) + 2), key=spacing)
    columns = math.ceil(number / rows)
    spots = []
    for index in range(number):
        along, over = (index % columns + 0.5) / columns, (index // columns + 0.5) / rows
        u, v = (along, over) if rect.width >= rect.depth else (over, along)
        spots.append((round(rect.x + u * rect.width, 3), round(rect.y + v * rect.depth, 3)))
    return tuple(spots)


def _scattered(rect: Rect, start: int) -> Iterator[Point]:
    """Without end, and evenly: the R2 low-discrepancy sequence."""
    inner = _inner(rect)
    for number in count(start):
        u, v = number * 0.7548776662 % 1, number * 0.5698402910 % 1
        yield round(inner.x + u * inner.width, 4), round(inner.y + v * inner.depth, 4)
