"""Which items a description fits, and which of them to take."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from robot_sim.language.program import PRONOUNS, Thing
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Pins
from robot_sim.world.naming import listed
from robot_sim.world.state import HAND, Item, World


def fits(world: World, item: Item, thing: Thing) -> bool:
    """By kind, colour, source and exception. A pronoun stands for "one": any kind."""
    return (
        thing.head in (item.kind, *PRONOUNS)
        and thing.color in (None, item.color)
        and (not thing.source or any(fits(world, h, thing.source) for h in world.holders(item)))
        and not (thing.excepting and is_so(world, item, thing.excepting))
    )


def is_so(world: World, item: Item, thing: Thing) -> bool:
    """It fits, and its goals are met as well."""
    return fits(world, item, thing) and not unmet(world, item, thing)


def unmet(world: World, item: Item, thing: Thing) -> int:
    inside = thing.containing
    filled = (
        not inside or sum(is_so(world, c, inside) for c in world.contents(item.id)) >= inside.count
    )
    return len(thing.states - item.states) + (not filled)


def candidates(world: World, thing: Thing) -> list[Item]:
    """Every item that fits and isn't in the garbage. Never empty."""
    for part in (thing.source, thing.excepting):
        if part and part.head not in PRONOUNS:
            _of_kind(world, part.head)
    found = [item for item in _of_kind(world, thing.head) if fits(world, item, thing)]
    if usable := [item for item in found if not world.is_discarded(item)]:
        return usable
    name = world.room.kinds[thing.head].name
    if found:
        raise ImpossibleError(f"I can't get the {name} back: what is thrown away stays there.")
    colors = sorted({item.color for item in _of_kind(world, thing.head)})
    if thing.color and thing.color not in colors:
        raise ImpossibleError(f"There is no {thing.color} {name} here, only {listed(colors)}.")
    if thing.source:
        place = world.room.kinds[thing.source.head]
        raise ImpossibleError(f"There is no such {name} {place.preposition} the {place.name}.")
    raise ImpossibleError(f"That leaves no {name}.")


def _of_kind(world: World, key: str) -> list[Item]:
    if found := [item for item in world if item.kind == key]:
        return found
    kind = world.room.kinds.get(key)
    raise ImpossibleError(f"There is no {kind.name if kind else key.replace('_', ' ')} here.")


def preferring(items: Sequence[Item], wanted: Callable[[Item], bool]) -> list[Item]:
    return [item for item in items if wanted(item)] or list(items)


def pinned(items: Sequence[Item], pins: Pins) -> list[Item]:
    for pin in pins:
        items = [item for item in items if item.id in pin or item.slice_of in pin] or items
    return list(items)


def choose(world: World, items: Sequence[Item], wanted: int = 1) -> Item:
    """The nearest, if they are alike or all wanted anyway."""
    items = preferring(items, lambda item: item.place == HAND)
    items.sort(key=lambda item: math.dist(world.position(item), world.robot))
    if len(options := unlike(world, items)) > 1 and len(items) > wanted:
        raise AmbiguousError(options)
    return items[0]


def unlike(world: World, items: Sequence[Item]) -> tuple[str, ...]:
    """The id of the first item of each sort."""
    sorts: dict[Hashable, str] = {}
    for item in items:
        sorts.setdefault(_sort(world, item), item.id)
    return tuple(item.id for item in world if item.id in sorts.values())


def _sort(world: World, item: Item) -> Hashable:
    """Equal for items that differ only in where they are. Furniture differs by colour alone."""
    if item.rect:
        return item.color
    inside = frozenset(_sort(world, content) for content in world.contents(item.id))
    return replace(item, id="", place="", at=None, slice_of=item.slice_of and "whole"), inside
