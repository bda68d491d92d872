"""Ties one description in a program to the very items that were meant."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from robot_sim.language.program import MAX_COUNT, PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import State
from robot_sim.planning.plan import ImpossibleError, Plan
from robot_sim.world.state import Item, World


def with_part(program: Program, old: Thing, new: Thing) -> Program:
    """Replaces that one part, and no other that merely reads the same."""
    parts = list(program.parts())
    target = next((p for p in parts if p is old), None) or next(
        (p for p in parts if p == old and p.ids is None), None
    )
    if target is None:
        raise ImpossibleError(
            "I can't tell which one you mean by then. Give me one step at a time."
        )

    def swap(part: Thing) -> Thing:
        if part is target:
            return new
        return replace(
            part,
            containing=part.containing and swap(part.containing),
            source=part.source and swap(part.source),
            landmark=part.landmark and swap(part.landmark),
            excepting=tuple(map(swap, part.excepting)),
        )

    return Program(
        tuple(
            replace(a, args=tuple(map(swap, a.args)), means=a.means and swap(a.means))
            for a in program.actions
        )
    )


def with_choices(program: Program, thing: Thing, items: Sequence[Item], world: World) -> Program:
    """The program with `thing` standing for `items`. Of "two apples", one item settles the first."""
    parts = [_standing_for(thing, item, world) for item in items]
    if thing.count > len(items):
        others = (thing.ids or frozenset(world.items)) - {item.id for item in items}
        parts.append(replace(thing, count=thing.count - len(items), ids=others))
    versions = [with_part(program, thing, part).actions for part in parts]
    actions: list[Action] = []
    for first, *rest in zip(*versions, strict=True):
        repeats = any(part is parts[0] for part in first.parts()) and not program.is_question
        actions += [first, *rest] if repeats else [first]
    return Program(tuple(actions))


def bound_to_items(program: Program, plan: Plan, world: World) -> Program:
    """The program as it reads once the plan has run: about the same items, wherever they then are."""
    actions: list[Action] = []
    for action, bound in zip(program.actions, plan.bound, strict=True):
        if not action.args or not bound[0]:
            actions.append(action)
            continue
        others = tuple(
            replace(arg, ids=frozenset(keys)) if keys and arg.head in world.room.kinds else arg
            for arg, keys in zip(action.args[1:], bound[1:], strict=True)
        )
        things = _the_same(action.args[0], bound[0], world)
        actions += [replace(action, args=(thing, *others)) for thing in things]
    return Program(tuple(actions))


def exactly(items: Sequence[Item], thing: Thing, world: World) -> Thing:
    """A description of just these items, which are of one kind, with the goals of `thing`."""
    colors, wholes = {item.color for item in items}, {item.whole for item in items}
    telling = len(colors) == 1 and any(
        i.kind == items[0].kind and i.color not in colors for i in world
    )
    some_slices = any(item.whole in wholes and item not in items for item in world)
    states = thing.states | {State.SLICED} if some_slices else thing.states
    count = len(items if State.SLICED in states else wholes)
    return Thing(
        items[0].kind,
        items[0].color if telling else None,
        states,
        thing.containing,
        every=count > MAX_COUNT,
        count=count if count <= MAX_COUNT else 1,
        ids=frozenset(item.id for item in items),
    )


def _the_same(thing: Thing, keys: Sequence[str], world: World) -> list[Thing]:
    """One description for each kind, without what a move or a treatment makes untrue."""
    items = list(dict.fromkeys(filter(None, map(world.origin_of, keys))))
    if thing.head in PRONOUNS or not items:
        return [thing]
    things = []
    for kind, group in groupby(sorted(items, key=lambda i: i.kind), lambda item: item.kind):
        alike = list(group)
        several = len({item.whole for item in alike})
        things.append(
            Thing(
                kind,
                thing.color,
                thing.states,
                thing.containing,
                every=thing.every and (several > 1 or State.SLICED in thing.states),
                count=thing.count if len(alike) == len(items) else 1 if thing.every else several,
                ids=frozenset(item.id for item in alike),
            )
        )
    return things


def _standing_for(thing: Thing, item: Item, world: World) -> Thing:
    alike = [other for other in world if other.kind == item.kind]
    telling = sum(other.color == item.color for other in alike) < len(alike)
    color = item.color if telling else thing.color
    ids = frozenset({item.id})
    return replace(thing, head=item.kind, color=color, count=1, every=False, ids=ids)
