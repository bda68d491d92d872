"""Which items a description fits, and which of them to take."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import assert_never

from robot_sim.language.program import FLOOR, ME, PRONOUNS, WILDCARDS, Condition, Relation, Thing
from robot_sim.planning import positions
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, NothingFoundError
from robot_sim.world.groups import kind_of
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import (
    CONDITION_WORDS,
    FLAME_WORDS,
    as_subject,
    capitalised,
    each_named,
    listed,
    the,
    whereabouts,
)
from robot_sim.world.own_action import state_words
from robot_sim.world.state import HAND, OPERATOR, Item, World

_MOST_NAMED = 3  # things in a refusal


def is_operator(world: World, thing: Thing) -> bool:
    return thing.head == ME and ME not in world.room.kinds


def is_floor(world: World, thing: Thing) -> bool:
    return thing.head == FLOOR and not world.room.members(FLOOR)


def is_wildcard(world: World, thing: Thing) -> bool:
    return thing.head in WILDCARDS and thing.head not in world.room.kinds


def holds(world: World, item: Item, condition: Condition) -> bool:
    kind = world.kind(item)
    match condition:
        case Condition.DIRTY:
            return item.dirty
        case Condition.FULL:
            return bool(item.liquid or world.contents(item.id))
        case Condition.EMPTY:
            hollow = kind.holds_things or Trait.VESSEL in kind
            return hollow and not item.liquid and not world.contents(item.id)
        case Condition.RAW:
            return Trait.FOOD in kind and not item.cooked
        case Condition.BROKEN:
            return item.broken
        case Condition.OPENED | Condition.CLOSED:
            return kind.opens and item.open == (condition is Condition.OPENED)
        case Condition.TURNED_ON | Condition.TURNED_OFF:
            return Trait.DEVICE in kind and item.on == (condition is Condition.TURNED_ON)
        case _:
            assert_never(condition)


def fits(world: World, item: Item, thing: Thing) -> bool:
    """By all but goals and relations, which `among` adds. A pronoun stands for "one": any kind."""
    return (
        (thing.head in PRONOUNS or _is_a(world, item, thing.head))
        and thing.color in (None, item.color)
        and (thing.ids is None or item.id in thing.ids or item.slice_of in thing.ids)
        and all(holds(world, item, condition) for condition in thing.conditions)
        and all(world.room.is_in_state(item, state) for state in thing.own_states)
        and (not thing.source or _is_at(world, item, thing.source, thing))
        and not any(is_so(world, item, spared) for spared in thing.excepting)
    )


def _is_a(world: World, item: Item, head: str) -> bool:
    """A cup is a drink while there is something in it."""
    return item.kind in world.room.members(head) or (
        head == "drink"
        and item.liquid is not None
        and head not in world.room.kinds
        and item.kind in world.room.members("drinkware")
    )


def _is_at(world: World, item: Item, source: Thing, thing: Thing) -> bool:
    if is_operator(world, source):
        return world.base(item).place == OPERATOR
    if is_floor(world, source):
        # The sofa stands on the floor, but is no part of "everything on the floor".
        standing = item.rect is not None and thing.head not in WILDCARDS
        return world.lies_on_floor(item) or (standing and not world.holders(item))
    return any(is_so(world, holder, source) for holder in world.holders(item))


def is_so(world: World, item: Item, thing: Thing) -> bool:
    """It fits, and its goals are met as well."""
    return fits(world, item, thing) and not unmet(world, item, thing)


def unmet(world: World, item: Item, thing: Thing) -> int:
    inside = thing.containing
    filled = (
        not inside or sum(is_so(world, c, inside) for c in world.contents(item.id)) >= inside.count
    )
    return (len(thing.states - item.states) if thing.states else 0) + (not filled)


def among(world: World, items: Sequence[Item], thing: Thing) -> list[Item]:
    """Those of `items` that fit, by position too: "the left one" is the leftmost of these."""
    source, spared = thing.source, thing.excepting
    if source and source.relation and not is_floor(world, source):
        holders = among(world, list(world), source)
        source = replace(source, relation=None, ids=frozenset(item.id for item in holders))
    plain = replace(thing, source=source, excepting=()) if source or spared else thing
    found = [item for item in items if fits(world, item, plain)]
    if spared:
        left_out = {item.id for item in excepted(world, found, thing)}
        found = [item for item in found if item.id not in left_out]
    return _placed(world, found, thing) if thing.relation and found else found


def excepted(world: World, items: Sequence[Item], thing: Thing) -> list[Item]:
    """Those of `items` that one of its exceptions leaves out."""
    found = (
        item
        for spared in thing.excepting
        for item in among(world, items, spared)
        if not unmet(world, item, spared)
    )
    return list({item.id: item for item in found}.values())


def _placed(world: World, items: list[Item], thing: Thing) -> list[Item]:
    assert thing.relation
    marks: Sequence[Item | None] = ()
    if mark := thing.landmark:
        marks = [None] if is_operator(world, mark) else candidates(world, mark)
        marks = [m for m in marks if m is None or not unmet(world, m, mark)] or marks
    items = preferring(items, lambda item: not world.is_discarded(item))
    if is_wildcard(world, thing) and (
        bases := {world.base(m).id for m in marks if m and not m.rect}
    ):
        # "Everything left of the plate" stops at the edge of the table.
        items = [item for item in items if world.base(item).id in bases and not item.rect]
    elif is_wildcard(world, thing) and marks:
        items = [
            item for item in items if Trait.DOOR not in world.kind(world.base(item)) or item.rect
        ]
        if (
            thing.relation is not Relation.NEAREST
        ):  # it stops short of the far side of the room, too
            items = positions.within_sight(world, items, marks)
    wanted = None if thing.every else thing.count
    found = positions.related(world, items, thing.relation, marks, wanted)
    beside = thing.landmark and thing.relation not in (Relation.NEXT_TO, Relation.NEAREST)
    if wanted and beside and (is_wildcard(world, thing) or len(unlike(world, found)) == 1):
        return found[:wanted]
    return found


def candidates(
    world: World, thing: Thing, suits: Callable[[Item], bool] | None = None
) -> list[Item]:
    """Every item that fits and isn't in the garbage. Never empty.

    Of the members of a group, only those that the action `suits` count, if any does.
    """
    for part in filter(None, (thing.source, *thing.excepting)):
        if not (part.head in PRONOUNS or is_operator(world, part) or is_floor(world, part)):
            _of_kind(world, part)
    items = _of_kind(world, thing)
    if suits and thing.head not in world.room.kinds and thing.head not in PRONOUNS:
        found = among(world, [item for item in items if suits(item)], thing)
        found = found or ([] if thing.relation else among(world, items, thing))
    else:
        found = among(world, items, thing)
    if not (usable := [item for item in found if not world.is_discarded(item)]):
        raise NothingFoundError(_why_none(world, thing, items, found), thing, is_gone=bool(found))
    if mark := thing.landmark:
        results = {
            key: frozenset(i.id for i in among(world, items, replace(thing, landmark=one)))
            for key, one in rival_landmarks(world, mark).items()
        }
        if len({*results.values()} - {frozenset()}) > 1:
            raise AmbiguousError(tuple(key for key in results if results[key]), mark)
    return usable


def rival_landmarks(world: World, mark: Thing) -> dict[str, Thing]:
    """Where one landmark is meant and several things fit: a description of each, by its id."""
    is_one = not (mark.every or mark.whichever or mark.count > 1 or mark.head == "them")
    if not is_one or is_operator(world, mark) or is_wildcard(world, mark):
        return {}
    piles: dict[Hashable, list[str]] = {}  # slices that lie together are one landmark
    for item in preferring(candidates(world, mark), lambda item: not unmet(world, item, mark)):
        piles.setdefault((item.whole, item.place), []).append(item.id)
    rivals = {keys[0]: Thing(mark.head, ids=frozenset(keys)) for keys in piles.values()}
    return rivals if len(rivals) > 1 else {}


def _of_kind(world: World, thing: Thing) -> list[Item]:
    if thing.head in PRONOUNS:
        return list(world)
    if is_operator(world, thing):
        raise ImpossibleError("I can't do that to you. I can come to you, or bring you things.")
    if is_floor(world, thing):
        raise ImpossibleError("I can only put things on the floor, or pick them up from it.")
    kinds, head = world.room.members(thing.head), thing.head
    if found := [i for i in world if i.kind in kinds or (i.liquid and _is_a(world, i, head))]:
        return found
    kind = kind_of(thing.head, world.room.kinds)
    akin = (
        the(world, item)
        for item in world
        if kind.entry.is_a[:1] == world.kind(item).entry.is_a[:1] != ()
    )
    instead = list(dict.fromkeys(akin))[:3] if thing.head in world.room.kinds else []
    message = f"There {kind.copula} no {kind.name} here." + (
        f" I do see {listed(instead)}." if instead else ""
    )
    raise NothingFoundError(message, thing)


def _why_none(world: World, thing: Thing, items: list[Item], discarded: list[Item]) -> str:
    """Names the first part of the description that rules everything out, and what is so instead."""
    vague = thing.head in PRONOUNS or is_wildcard(world, thing)
    kind = kind_of(thing.head, world.room.kinds)
    name, be = ("thing", "is") if vague else (kind.name, kind.copula)
    if discarded:
        lost = the(world, discarded[0]) if vague else f"the {name}"
        return f"I can't get {lost} back: what is thrown away stays there."
    meant = among(world, items, Thing(thing.head, ids=thing.ids))
    if not meant:
        return f"The {name} that you meant {be} no longer here."
    here, items = "here" if len(meant) == len(items) else "among those", meant
    colors = sorted({item.color for item in items})
    if thing.color and thing.color not in colors:
        others = "" if vague else f", only {listed(colors)}"
        return f"There {be} no {thing.color} {name} {here}{others}."
    items = [item for item in items if thing.color in (None, item.color)]
    words = FLAME_WORDS if all(Trait.FLAME in world.kind(i) for i in items) else CONDITION_WORDS
    wanted = {words[c]: Thing("it", conditions=frozenset({c})) for c in thing.conditions}
    wanted |= {state_words(s): Thing("it", own_states=frozenset({s})) for s in thing.own_states}
    for word, so in sorted(wanted.items()):
        if not (meeting := [item for item in items if fits(world, item, so)]):
            if len(items) == 1:
                return capitalised(f"{as_subject(world, items)} not {word}.")
            return f"Nothing {here} is {word}." if vague else f"No {name} {here} {be} {word}."
        items = meeting
    such = "such " if thing.color or wanted else ""
    nothing = "nothing" if vague and not such else f"no {such}{name}"
    where = capitalised(f"{as_subject(world, items[:1])} {whereabouts(world, items[0])}.")
    hint = "" if vague or items[0].rect else f" {where}"
    if thing.source and not among(world, items, Thing(thing.head, source=thing.source)):
        liquid = _liquid_in(world, thing.source) if nothing == "nothing" else None
        but = f" but {liquid}, which I can only pour" if liquid else ""
        return f"There {be} {nothing} {_at(world, thing.source)}{but}.{hint}"
    if thing.relation and thing.landmark:
        marks = [] if is_operator(world, thing.landmark) else candidates(world, thing.landmark)
        mark = listed(list(dict.fromkeys(the(world, each) for each in marks))[:3], "or") or "you"
        return f"There {be} {nothing} {positions.WORDS[thing.relation]} {mark}.{hint}"
    return all_left_out(world, among(world, items, replace(thing, excepting=())))


def all_left_out(world: World, spared: Sequence[Item]) -> str:
    what = listed(each_named(world, spared)) if 0 < len(spared) <= _MOST_NAMED else "those"
    return f"If I leave out {what}, there is nothing to do."


def _liquid_in(world: World, source: Thing) -> str | None:
    is_an_item = not (is_operator(world, source) or is_floor(world, source))
    return candidates(world, source)[0].liquid if is_an_item else None


def _at(world: World, source: Thing) -> str:
    if is_operator(world, source):
        return "with you"
    if is_floor(world, source):
        return "on the floor"
    holder = candidates(world, source)[0]
    return f"{world.kind(holder).preposition} {the(world, holder)}"


def preferring(items: Sequence[Item], wanted: Callable[[Item], bool]) -> list[Item]:
    return [item for item in items if wanted(item)] or list(items)


def choose(
    world: World, items: Sequence[Item], wanted: int = 1, thing: Thing | None = None
) -> Item:
    """The nearest, if they are alike, or all wanted anyway, or `thing` says that any will do."""
    items = preferring(items, lambda item: item.place == HAND)
    if thing and thing.whichever:
        items = preferring(items, lambda item: item.place != OPERATOR)
        items = preferring(items, lambda item: not item.dirty and not item.broken)
    elif len(items) > wanted and len({_sort(world, item) for item in items}) > 1:
        items.sort(key=lambda item: math.dist(world.position(item), world.robot))
        raise AmbiguousError(unlike(world, items), thing)
    return min(items, key=lambda item: math.dist(world.position(item), world.robot))


def unlike(world: World, items: Sequence[Item]) -> tuple[str, ...]:
    """The id of the first item of each sort."""
    sorts: dict[Hashable, str] = {}
    for item in items:
        sorts.setdefault(_sort(world, item), item.id)
    firsts = set(sorts.values())
    return tuple(key for key in world.items if key in firsts)


def _sort(world: World, item: Item) -> Hashable:
    """Equal for items that differ only in where they are. Furniture differs by kind and colour alone."""
    if item.rect:
        return item.kind, item.color
    inside = frozenset(_sort(world, content) for content in world.contents(item.id))
    condition = item.clean, item.dirty, item.cooked, item.soaked, item.broken, item.open, item.on
    made = item.warmth, bool(item.slice_of), item.own_states
    return item.kind, item.color, item.liquid, made, condition, inside
