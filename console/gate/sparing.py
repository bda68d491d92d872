"""Takes things out of a command, such as those that the operator took back while the robot moved."""

from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import groupby

from console.gate.binding import exactly
from robot_sim.language.program import PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import State
from robot_sim.planning.plan import Plan
from robot_sim.world.naming import each_named, listed
from robot_sim.world.state import Item, World


def involved(plan: Plan, world: World) -> frozenset[str]:
    """The whole things that the plan is about, or loses."""
    keys = (*plan.things, *plan.places, *(loss.item for loss in plan.losses))
    return frozenset(item.whole for key in keys if (item := world.origin_of(key)))


def leaving_out(items: Iterable[Item], world: World) -> str:
    wholes = {item.whole: replace(item, slice_of=None) for item in items}
    return f"I'll leave {listed(each_named(world, [*wholes.values()]))} out of this."


def without(program: Program, plan: Plan, world: World, spared: Set[str]) -> list[list[Action]]:
    """What is left of each action, bound to the items that the plan took for it in `world`.

    `spared` are ids of whole things. An action that puts something into one of them goes too.
    """
    left: list[list[Action]] = []
    for action, bound in zip(program.actions, plan.bound, strict=True):
        first, *others = ([*filter(None, map(world.origin_of, keys))] for keys in bound)
        kept = [item for item in dict.fromkeys(first) if item.whole not in spared]
        if (first and not kept) or any(item.whole in spared for items in others for item in items):
            left.append([])
            continue
        places = tuple(
            exactly(items, Thing(arg.head), world) if arg.head in PRONOUNS and items else arg
            for arg, items in zip(action.args[1:], others, strict=True)
        )
        things = _for(kept, action.args[0], len(bound[0]), world) if kept else [action.args[0]]
        left.append([replace(action, args=(thing, *places)) for thing in things])
    return left


def all_without(program: Program, plan: Plan, world: World, spared: Set[str]) -> tuple[Action, ...]:
    """For a plan that hasn't begun. "It" stays for a slice that the action before is yet to cut."""
    left = without(program, plan, world, spared)
    for n, action in enumerate(program.actions[1:], 1):
        if len(left[n]) == len(left[n - 1]) == 1 and action.args[0].head in PRONOUNS:
            keys = plan.bound[n][0]
            if keys == plan.bound[n - 1][0] and len(keys) == 1 and keys[0] not in world.items:
                left[n] = [replace(left[n][0], args=(action.args[0], *left[n][0].args[1:]))]
    return tuple(action for each in left for action in each)


def _for(items: list[Item], thing: Thing, taken: int, world: World) -> list[Thing]:
    """`taken` counts slices that are yet to be cut."""
    groups = [list(group) for _, group in groupby(items, lambda item: (item.kind, item.color))]
    if thing.every and thing.head not in PRONOUNS and len(groups) > 3:
        return [replace(thing, ids=frozenset(item.id for item in items))]
    things = [exactly(group, thing, world) for group in groups]
    if State.SLICED in thing.states and len(items) == 1:
        return [replace(things[0], count=taken)]
    return things
