"""The safe way round a hazard that a plan would bring about, and the way out of one that exists."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from robot_sim.language.program import MAX_ACTIONS, Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.destinations import worktops
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.skills import DryRun
from robot_sim.world.effects import apply
from robot_sim.world.hazards import Hazard, hazards_in, hazards_of, left_on
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Step

_MOST_PLACES = 6  # that are tried for a thing that has to be moved


def with_hazards(plan: Plan, world: World) -> Plan:
    return replace(plan, hazards=hazards_of(plan.steps, world))


def safest(program: Program, plan: Plan, world: World) -> Plan:
    """The plan with its hazards, or one that avoids them all by switching off or closing first."""
    plan = with_hazards(plan, world)
    keys = dict.fromkeys(each.off_first for each in plan.hazards if each.off_first in world.items)
    run = DryRun(world)
    with suppress(ImpossibleError, AmbiguousError):
        for item in world.standing_for(filter(None, keys)):
            if item.on:
                run.switch(item.id, on=False)
            elif item.rect:
                run.door(item.id, open_=False)
        if run.steps and not run.losses:
            rest = make_plan(program, run.world)
            steps = (*run.steps, *rest.steps)
            same = rest.bound == plan.bound and set(rest.losses) <= set(plan.losses)
            if same and not hazards_of(steps, world):
                acts = tuple(replace(act, end=act.end + len(run.steps)) for act in rest.acts)
                first = tuple(step for step in run.steps if getattr(step, "item", None) in keys)
                avoided = () if _is_a_way_out(plan, [*keys], world) else plan.hazards
                hazards = tuple(replace(each, avoided=True) for each in avoided)
                return replace(rest, steps=steps, acts=acts, first=first, hazards=hazards)
    return plan


def ended_by(steps: Sequence[Step], world: World) -> set[Hazard]:
    there = set(hazards_in(world))
    return there and there.difference(hazards_in(_after(steps, world)))


def way_out(world: World) -> Program | None:
    """Switches off every heater, tap and flame, and ends each other hazard that it harmlessly can."""
    actions: list[Action] = []
    dangerous = {key for hazard in hazards_in(world) for key in hazard.items}
    running = sorted(left_on(world), key=lambda item: item.id not in dangerous)
    for kind in dict.fromkeys(item.kind for item in running):
        action = Action(Verb.SWITCH_OFF, (just(*(i for i in running if i.kind == kind)),))
        if after := _harmlessly(action, world):
            actions, world = [*actions, action], after
    tried: set[Hazard] = set()
    while len(actions) < MAX_ACTIONS and (left := [h for h in hazards_in(world) if h not in tried]):
        tried.add(hazard := left[0])
        for action in _remedies(hazard, world):
            if (after := _harmlessly(action, world)) and hazard not in hazards_in(after):
                actions, world = [*actions, action], after
                break
    return Program(tuple(actions[:MAX_ACTIONS])) if actions else None


def just(*items: Item) -> Thing:
    """These very items, which are of one kind."""
    return Thing(items[0].kind, every=len(items) > 1, ids=frozenset(item.id for item in items))


def _harmlessly(action: Action, world: World) -> World | None:
    """The world after the action, if it can be done with no loss and no new hazard."""
    try:
        plan = with_hazards(make_plan(Program((action,)), world), world)
    except (ImpossibleError, AmbiguousError):
        return None
    return None if plan.losses or plan.hazards else _after(plan.steps, world)


def _remedies(hazard: Hazard, world: World) -> Iterator[Action]:
    """The quickest first."""
    items = world.standing_for(hazard.items)
    yield from (Action(Verb.SWITCH_OFF, (just(item),)) for item in items if item.on)
    yield from (Action(Verb.CLOSE, (just(item),)) for item in items if item.open)
    for item in (item for item in items if not item.rect):
        here = world.position(item)
        tops = sorted(worktops(world), key=lambda top: math.dist(world.position(top), here))
        yield from (Action(Verb.PUT, (just(item), just(top))) for top in tops[:_MOST_PLACES])
    holders = (holder for item in items for holder in world.holders(item))
    yield from (Action(Verb.SWITCH_OFF, (just(holder),)) for holder in holders if holder.on)


def _is_a_way_out(plan: Plan, switched: Sequence[str | None], world: World) -> bool:
    """As taking the fork out of the running microwave is. Switching that off needs no question."""
    in_hazard = {key for each in ended_by(plan.steps, world) for key in each.items}
    endangered = {key for each in plan.hazards for key in each.items}
    return in_hazard.issuperset(switched) and endangered.isdisjoint(plan.things)


def _after(steps: Sequence[Step], world: World) -> World:
    for step in steps:
        world, _ = apply(world, step)
    return world
