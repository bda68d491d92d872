"""Lists of items in words: "two dirty plates and a mug with coffee in it"."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from gloss.phrases import number_word
from robot_sim.world.naming import (
    conditions,
    indefinite,
    listed,
    name_of,
    plural_name,
    the,
    whereabouts,
)
from robot_sim.world.state import Item, World

MOST = 12
_Key = TypeVar("_Key", bound=Hashable)
_Each = TypeVar("_Each")


def grouped(items: Iterable[_Each], key: Callable[[_Each], _Key]) -> dict[_Key, list[_Each]]:
    groups: dict[_Key, list[_Each]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def counted(world: World, item: Item, count: int, *, colored: bool = False) -> str:
    """ "a dirty plate", "two eggs"."""
    name = plural_name(world, item) if count > 1 else name_of(world, item, counted=True)
    color = [item.color] if colored and not name.startswith(f"{item.color} ") else []
    name = " ".join([*conditions(item), *color, name])
    if item.liquid and item.liquid != world.kind(item).name:
        name += f" with {item.liquid} in {'it' if count == 1 else 'them'}"
    kind = None if item.slice_of else world.kind(item)
    return indefinite(name, kind) if count == 1 else f"{number_word(count)} {name}"


def inventory(world: World, items: Iterable[Item], *, colored: bool = False) -> list[str]:
    """One phrase for each sort of item."""
    sorts = grouped(items, lambda item: counted(world, item, 1, colored=colored)).values()
    return _shortened([(counted(world, g[0], len(g), colored=colored), len(g)) for g in sorts])


def names(world: World, items: Iterable[Item]) -> str:
    """ "the mug and two apples"."""
    phrases = [
        (
            f"{number_word(len(group))} {plural_name(world, group[0])}"
            if len(group) > 1
            else the(world, group[0]),
            len(group),
        )
        for group in grouped(items, lambda item: name_of(world, item)).values()
    ]
    return listed(_shortened(phrases))


def by_place(world: World, items: Sequence[Item], *, colored: bool = False) -> str:
    """ "an egg in the fridge, and two apples on the table". Furniture goes by its name alone."""
    places = grouped(items, lambda item: "" if item.rect else whereabouts(world, item))
    phrases = _shortened(
        [
            (f"{listed(inventory(world, group, colored=colored))} {place}".strip(), len(group))
            for place, group in places.items()
        ]
    )
    if len(phrases) == 1:
        return phrases[0]
    joint = ";" if any(" and " in phrase for phrase in phrases) else ","
    return f"{f'{joint} '.join(phrases[:-1])}{joint} and {phrases[-1]}"


def _shortened(phrases: Sequence[tuple[str, int]]) -> list[str]:
    rest = sum(count for _, count in phrases[MOST:])
    return [phrase for phrase, _ in phrases[:MOST]] + [f"{number_word(rest)} more"] * bool(rest)
