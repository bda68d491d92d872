"""Words the options of "which one?", so that no two read alike."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gloss.phrases import number_word
from robot_sim.planning.positions import outline
from robot_sim.world.naming import described, name_of, plural_name, settings, whereabouts
from robot_sim.world.state import Item, World

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905 - shorter than a list
_APART = 0.05  # metres; things that are closer than this along an axis are level


@dataclass(frozen=True)
class _Option:
    item: Item
    before: tuple[str, ...] = ()  # adjectives
    after: tuple[str, ...] = ()
    in_full: bool = False  # with its state and its contents


_Step = Callable[[list[_Option], World], list[_Option]]


def options_for(keys: Sequence[str], world: World, *, singly: bool = False) -> tuple[str, ...]:
    """Each has only the detail that it needs. Unless `singly`, a slice stands for those beside it."""
    options = [_Option(world[key]) for key in keys]
    options = _within(options, lambda option: name_of(world, option.item), _by_setting, world)
    for step in (_by_place, _from_the_left, _from_the_back, _by_number):
        options = _within(options, lambda option: _worded(option, world), step, world)
    return tuple(_worded(o, world, 1 if singly else _pile(o.item, keys, world)) for o in options)


def _within(
    options: list[_Option], key: Callable[[_Option], str], step: _Step, world: World
) -> list[_Option]:
    """Applies the step to each group that has the same key."""
    groups = defaultdict(list)
    for option in options:
        groups[key(option)].append(option)
    told = {o.item.id: o for group in groups.values() if group[1:] for o in step(group, world)}
    return [told.get(option.item.id, option) for option in options]


def _by_setting(group: list[_Option], world: World) -> list[_Option]:
    words = [settings(world, option.item) for option in group]
    differ = len({described(world, option.item) for option in group}) > 1
    shared = set(words[0]).intersection(*words)
    return [
        replace(
            option,
            before=tuple(w for w in own if w not in shared),
            in_full=differ and not option.item.rect,
        )
        for option, own in zip(group, words, strict=True)
    ]


def _by_place(group: list[_Option], world: World) -> list[_Option]:
    places = [whereabouts(world, option.item) for option in group]
    if len(set(places)) == 1:
        return group
    return [replace(o, after=(place,)) for o, place in zip(group, places, strict=True)]


def _from_the_left(group: list[_Option], world: World) -> list[_Option]:
    return _along(group, [outline(world, o.item).centre[0] for o in group], "left", "right")


def _from_the_back(group: list[_Option], world: World) -> list[_Option]:
    return _along(group, [outline(world, o.item).centre[1] for o in group], "back", "front")


def _along(group: list[_Option], values: list[float], first: str, last: str) -> list[_Option]:
    steps = [far for near, far in pairwise(sorted(values)) if far - near >= _APART]
    names = {0: first, len(steps): last} | ({1: "middle"} if len(steps) == 2 else {})

    def placed(option: _Option, rank: int) -> _Option:
        if rank in names:
            return replace(option, before=(names[rank], *option.before))
        after = (f"from the {first}", *option.after)
        return replace(option, before=(_ordinal(rank), *option.before), after=after)

    ranks = (sum(value >= step for step in steps) for value in values)
    return list(map(placed, group, ranks)) if steps else group


def _by_number(group: list[_Option], _: World) -> list[_Option]:
    """For things on one spot, as in a bowl."""
    return [replace(o, before=(_ordinal(n), *o.before)) for n, o in enumerate(group)]


def _ordinal(rank: int) -> str:
    return _ORDINALS[rank] if rank < len(_ORDINALS) else f"number {rank + 1}"


def _pile(item: Item, offered: Sequence[str], world: World) -> int:
    beside = [i.id for i in world.contents(item.place) if i.slice_of == item.slice_of]
    return len(beside) if item.slice_of and len({*beside} & {*offered}) == 1 else 1


def _worded(option: _Option, world: World, number: int = 1) -> str:
    item = option.item
    in_full = option.in_full or item.liquid
    name = described(world, item).removeprefix("the ") if in_full else name_of(world, item)
    if number > 1:
        name = name.replace(name_of(world, item), plural_name(world, item), 1)
    count = (number_word(number),) if number > 1 else ()
    return " ".join(filter(None, ("the", *count, *option.before, name, *option.after)))
