"""Which things stand in a relation to a landmark. x grows to the right, and y towards the viewer."""

from collections.abc import Sequence

from robot_sim.language.program import Relation
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.spots import spot_of
from robot_sim.world.state import Item, World

# How far apart, in metres, two things are still next to each other, by how many are fixtures.
NEXT_TO = (0.55, 0.95, 0.5)
_LOOSELY = 1.0  # enough for a description that nothing else fits better
_TIE = 0.05
_MOST_LANDMARKS = 12
_OPPOSITE = {Relation.IN_FRONT_OF: Relation.BEHIND, Relation.BEHIND: Relation.IN_FRONT_OF}
WORDS = {
    Relation.NEXT_TO: "next to",
    Relation.NEAREST: "nearest to",
    Relation.LEFT_OF: "to the left of",
    Relation.RIGHT_OF: "to the right of",
    Relation.IN_FRONT_OF: "in front of",
    Relation.BEHIND: "behind",
    Relation.LEFTMOST: "on the left",
    Relation.RIGHTMOST: "on the right",
}


def outline(world: World, item: Item | None) -> Rect:
    """A fixture's rectangle or a thing's spot. None is the operator."""
    if item is None:
        return world.room.operator_rect
    return item.rect or Rect(*spot_of(world, item), 0, 0)


def offset(point: Point, relation: Relation, landmark: Rect) -> float:
    """How far a point lies beyond the landmark, on the side that the relation names."""
    match relation:
        case Relation.LEFT_OF:
            return landmark.x - point[0]
        case Relation.RIGHT_OF:
            return point[0] - landmark.x - landmark.width
        case Relation.BEHIND:
            return landmark.y - point[1]
        case Relation.IN_FRONT_OF:
            return point[1] - landmark.y - landmark.depth
        case _:
            return landmark.gap(Rect(*point, 0, 0))


def as_seen(relation: Relation, landmark: Item | None) -> Relation:
    """The operator looks into the room as the viewer does, so their front is away from the viewer."""
    return _OPPOSITE.get(relation, relation) if landmark is None else relation


def stand_together(world: World, items: Sequence[Item]) -> bool:
    rects = [outline(world, item) for item in items[:_MOST_LANDMARKS]]
    return len({item.place for item in items}) == 1 < len(items) and all(
        not item.rect and any(0 < rect.gap(outline(world, item)) <= NEXT_TO[0] for rect in rects)
        for item in items
    )


def outermost(world: World, items: Sequence[Item], relation: Relation) -> Item:
    """The one that lies furthest to the side that the relation names."""
    first = outline(world, items[0])
    return max(items, key=lambda item: offset(outline(world, item).centre, relation, first))


def related(
    world: World,
    items: Sequence[Item],
    relation: Relation,
    landmarks: Sequence[Item | None],
    wanted: int | None,
) -> list[Item]:
    """Those in the relation to any of the landmarks, the closest first.

    `wanted` is how many are spoken of, or None for all. Ties are kept, for the operator to settle.
    """
    if relation.has_landmark:
        marks = [(mark, outline(world, mark)) for mark in landmarks[:_MOST_LANDMARKS]]
        scored = [(_closest(world, i, relation, marks, loosely=bool(wanted)), i) for i in items]
        ranked = [(score, item) for score, item in scored if score is not None]
    else:
        sign = 1 if relation is Relation.LEFTMOST else -1
        ranked = [(sign * outline(world, item).centre[0], item) for item in items]
    ranked.sort(key=lambda pair: pair[0])
    superlative = relation is Relation.NEAREST or not relation.has_landmark
    if ranked and (superlative or (wanted and relation is Relation.NEXT_TO)):
        limit = ranked[: wanted or 1][-1][0] + _TIE
        ranked = [pair for pair in ranked if pair[0] <= limit]
    return [item for _, item in ranked]


def within_sight(
    world: World, items: Sequence[Item], landmarks: Sequence[Item | None]
) -> list[Item]:
    rects = [outline(world, mark) for mark in landmarks[:_MOST_LANDMARKS]]
    return [i for i in items if any(outline(world, i).gap(rect) <= _LOOSELY for rect in rects)]


def _closest(
    world: World,
    item: Item,
    relation: Relation,
    marks: Sequence[tuple[Item | None, Rect]],
    *,
    loosely: bool,
) -> float | None:
    own, gaps = outline(world, item), []
    for mark, rect in marks:
        if mark and mark.id == item.id:
            continue
        gap = own.gap(rect)
        if relation is not Relation.NEAREST:
            if mark and (mark in world.holders(item) or item in world.holders(mark)):
                continue
            fixtures = bool(item.rect) + bool(mark is None or mark.rect)
            reach = _LOOSELY if loosely else NEXT_TO[fixtures]
            if (
                gap > reach
                if relation is Relation.NEXT_TO
                else offset(own.centre, as_seen(relation, mark), rect) <= _TIE
            ):
                continue
        gaps.append(gap)
    return min(gaps, default=None)
