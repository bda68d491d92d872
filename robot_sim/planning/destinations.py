"""The spot for a thing that is to go next to another, or to one side of it."""

from collections.abc import Callable, Sequence

from robot_sim.language.program import Relation
from robot_sim.planning import positions
from robot_sim.planning.plan import ImpossibleError
from robot_sim.world import navigation, spots
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import listed, the
from robot_sim.world.spots import Area
from robot_sim.world.state import FLOOR, OPERATOR, Item, Location, World

_NO_WORKTOP = {Trait.DEVICE, Trait.DRAIN, Trait.DOOR, Trait.BIN, Trait.COOLER, Trait.RACK}
_LARGE = 2
_SIDES = (Relation.LEFT_OF, Relation.RIGHT_OF, Relation.IN_FRONT_OF, Relation.BEHIND)


def worktops(world: World) -> list[Item]:
    """The surfaces on which nothing happens to a thing."""
    fixtures = ((item, world.kind(item).traits) for item in world.contents(FLOOR) if item.rect)
    return [
        item for item, traits in fixtures if Trait.SURFACE in traits and not traits & _NO_WORKTOP
    ]


def beside(
    world: World, item: Item, relation: Relation, landmark: Item | None, on: str | None = None
) -> Location:
    """Never in or on the landmark. None is the operator, and `on` is a named fixture or the floor."""
    name = the(world, landmark) if landmark else "you"
    if landmark:
        base = world.base(landmark)
        if base.place == OPERATOR:
            landmark = None
        elif Trait.SLOTS in world.kind(base):
            landmark = base
    if found := _search(world, item, relation, landmark, on):
        return found
    sides = [side for side in _SIDES if _search(world, item, side, landmark, on)]
    free = f"There is room {listed([positions.WORDS[side] for side in sides], 'or')} {name}."
    raise ImpossibleError(
        f"There is no room for {the(world, item)} {positions.WORDS[relation]} {name}. "
        + (free if sides else "Name another place.")
    )


def _search(
    world: World, item: Item, relation: Relation, landmark: Item | None, on: str | None
) -> Location | None:
    rect, fixed = positions.outline(world, landmark), landmark is None or bool(landmark.rect)
    side = positions.as_seen(relation, landmark)
    named = world.items.get(on or "")
    places = [on] if on else _places(world, item, landmark)
    for tight in (False, True):
        for place in places:
            reach = positions.NEXT_TO[fixed and place != FLOOR]
            reach += named.rect.gap(rect) if named and named.rect else 0
            wanted = _within(reach * (1 + tight), side, rect, 0.4 if tight else 0.8)
            if spot := spots.spot_where(world, item, place, Area(rect, wanted, tight)):
                return Location(place, spot)
    if relation is Relation.IN_FRONT_OF and landmark and landmark.rect:
        # Furniture against a side wall has a front of its own: where the robot stands to use it.
        front = navigation.stand(world.floor(), rect)
        wanted = _within(positions.NEXT_TO[1], Relation.NEXT_TO, rect, 0)
        near = Rect(*front, 0, 0) if front else rect
        place = on or FLOOR
        if spot := spots.spot_where(world, item, place, Area(near, wanted)):
            return Location(place, spot)
    return None


def _within(reach: float, side: Relation, rect: Rect, squarely: float) -> Callable[[Point], bool]:
    """`squarely` is the least share of the distance that lies in the direction of the side."""

    def wanted(spot: Point) -> bool:
        gap = rect.gap(Rect(*spot, 0, 0))
        return 0.1 <= gap <= reach and positions.offset(spot, side, rect) >= max(
            squarely * gap, 0.1
        )

    return wanted


def _places(world: World, item: Item, landmark: Item | None) -> Sequence[str]:
    if landmark and not landmark.rect:
        base = world.base(landmark)
        return [base.id if base.rect else FLOOR]
    if world.kind(item).size == _LARGE or (landmark and Trait.BIN in world.kind(landmark)):
        return [FLOOR]
    rect = positions.outline(world, landmark)
    for_people = world.room.members("seat") | world.room.members("bed")
    tops = (top for top in worktops(world) if top.kind not in for_people and top != landmark)
    gaps = {top.id: top.rect.gap(rect) for top in tops if top.rect}
    near = (key for key, gap in gaps.items() if gap < positions.NEXT_TO[1])
    return [*sorted(near, key=gaps.__getitem__), FLOOR]
