"""The world in which a corpus row is judged: fixtures once, and several alike of everything else."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from robot_sim.language.program import Thing
from robot_sim.language.verbs import State
from robot_sim.world.geometry import Rect
from robot_sim.world.kinds import KindEntry, shipped_kinds
from robot_sim.world.state import HAND, RULES, Item, Room, World

SEVERAL = 4
_MIDDLE = (1.0, 2.0)


def plain_world(
    kinds: Iterable[str], holding: Thing | None = None, own: Mapping[str, KindEntry] | None = None
) -> World:
    """Fixtures stand along one wall and all else lies on the floor, raw, whole and empty."""
    world = _empty_handed(
        frozenset({*kinds, *(holding.kinds() if holding else ())}), tuple((own or {}).items())
    )
    return world.changed(_held(holding, HAND, world.room)) if holding else world


@lru_cache(maxsize=256)
def _empty_handed(kinds: frozenset[str], described: tuple[tuple[str, KindEntry], ...]) -> World:
    keys = sorted(kinds)
    own = {key: KindEntry() for key in keys if key not in shipped_kinds()} | dict(described)
    room = Room(
        "plain", width=len(keys) + 3, depth=4, operator=(1.0, 3.6), own_kinds=own, rules=RULES
    )
    items = []
    for number, key in enumerate(keys):
        kind = room.kinds[key]
        if kind.portable:
            items += [
                Item(f"{key}#{n + 1}", key, kind.entry.color, at=_MIDDLE) for n in range(SEVERAL)
            ]
        else:
            items.append(Item(key, key, kind.entry.color, rect=Rect(number, 0, 1, 1)))
    return World(room, _MIDDLE, {item.id: item for item in items})


def _held(thing: Thing, place: str, room: Room) -> list[Item]:
    if thing.head not in room.kinds:
        return []
    key, states = f"{place}/{thing.head}".lstrip("@"), thing.states
    item = Item(
        key, thing.head, room.kinds[thing.head].entry.color, place, clean=State.CLEAN in states
    )
    if State.HOT in states:
        item = replace(item, warmth="hot", cooked=True)
    if State.COLD in states:
        item = replace(item, warmth="cold")
    if State.SLICED in states:
        item = replace(item, slice_of=f"{key}/whole")
    return [item, *(_held(thing.containing, key, room) if thing.containing else [])]


def holding_in(world: World, thing: Thing) -> World:
    """`world` with such a thing in the robot's hand, in place of one that it had elsewhere."""
    own = next(
        (
            i
            for i in world
            if i.kind == thing.head and not i.rect and thing.color in (None, i.color)
        ),
        None,
    )
    items = _held(thing, HAND, world.room)
    if own and items:
        held = replace(items[0], id=own.id, color=own.color, liquid=own.liquid)
        items = [
            held,
            *(replace(i, place=own.id) if i.place == items[0].id else i for i in items[1:]),
        ]
    return world.changed(items)
