"""Plans the way back from a reversible command. No snapshot is restored: the robot does the work."""

import math
from dataclasses import replace

from robot_sim.planning import own_actions, treatments
from robot_sim.planning.plan import ImpossibleError, Plan
from robot_sim.planning.skills import DryRun
from robot_sim.world import spots
from robot_sim.world.effects import HEATPROOF
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import name_of, the
from robot_sim.world.state import HAND, Item, Location, World
from robot_sim.world.steps import Rest

_WATERED = "What was watered keeps its water."
_OwnStates = list[tuple[str, str]]  # ids, each with a state


def plan_undo(before: World, after: World, now: World) -> Plan:
    """Brings what changed between `before` and `after` back to how it was. Clean things stay clean."""
    changed = [item for item in before if _but_for_dirt(after[item.id]) != _but_for_dirt(item)]
    for item in changed:
        _check_unharmed(after[item.id], after, now)
        for holder in before.holders(item):
            _check_unharmed(after[holder.id], after, now)
    run = DryRun(now)
    lifted, restored = _own_states_to_set(before, after, now, changed)
    if now.held and any(item.place == HAND and item.id != now.held.id for item in changed):
        run.free_hand()
    _set_own_states(run, lifted, makes=False)
    goal = _with_free_spots(run.world.changed(changed), changed, before)
    _make_way(run, goal, has_changed=bool(changed))
    _restore_warmth(run, goal)
    for item in _misplaced(run.world, goal):
        if any(not holder.rect for holder in run.world.holders(run.world[item.id])):
            run.set_aside(item.id)
    _restore_liquids(run, goal)
    watered = any(i.liquid and _has_less(run.world[i.id], i) for i in changed)
    _restore_places(run, goal)
    _restore_fixtures(run, goal)
    _set_own_states(run, restored, makes=True)
    _restore_places(run, goal)  # what it held may have been put down for a tool
    if watered and not run.steps:
        raise ImpossibleError(_WATERED)
    run.notes += [_WATERED] * watered
    run.drive(before.robot)
    if not run.steps:
        raise ImpossibleError("There is nothing to put back. What was washed stays clean.")
    losses = tuple(run.losses)
    things = tuple(item.id for item in changed if not item.rect)
    return Plan(tuple(run.steps), losses, losses, things, notes=tuple(run.notes))


def _make_way(run: DryRun, goal: World, *, has_changed: bool) -> None:
    """So that nothing is washed, heated or chilled on the way back."""
    for item in goal:
        if not item.on or (has_changed and goal.kind(item).entry.dispenses):
            run.switch(item.id, on=False)
        if item.open:
            run.door(item.id, open_=True)


def _own_states_to_set(
    before: World, after: World, now: World, changed: list[Item]
) -> tuple[_OwnStates, _OwnStates]:
    """Those to take off first, and those to give last. A door is unlocked for as long as it takes."""

    def of(world: World) -> set[tuple[str, str]]:
        return {(item.id, state) for item in world for state in item.own_states}

    passed = {world.base(world[item.id]).id for item in changed for world in (before, after)}
    in_the_way = {
        (key, state) for key, state in of(before) & of(after)
        if key in passed and now.room.blocking(after[key], "open") == state
    } & of(now)  # fmt: skip
    return sorted(of(after) - of(before) | in_the_way), sorted(of(before) - of(after) | in_the_way)


def _set_own_states(run: DryRun, states: _OwnStates, *, makes: bool) -> None:
    for key, state in states:
        action = run.world.room.action_for(run.world[key].kind, state, makes=makes)
        if action and not own_actions.is_done(action, run.world[key]):
            own_actions.work(run, action, key)


def _has_less(item: Item, then: Item) -> bool:
    return not item.liquid or item.servings < then.servings


def _but_for_dirt(item: Item) -> Item:
    return replace(item, clean=False, dirty=False, spilled=None, spilled_at=None)


def _with_free_spots(goal: World, changed: list[Item], before: World) -> World:
    """A thing whose spot another has taken since goes as near to it as there is room."""
    for item in changed:
        holder = goal.items.get(item.place)
        if item.at and holder and holder.rect:
            others = (
                other
                for other in goal.contents(holder.id)
                if other.id != item.id and _came_since(other, before)
            )
            if any(other.at and math.dist(other.at, item.at) < spots.TOUCHING for other in others):
                goal = goal.changed(
                    [replace(item, at=spots.free_spot(goal, item, holder, item.at))]
                )
    return goal


def _came_since(item: Item, before: World) -> bool:
    then = before.items.get(item.id)
    return then is None or (then.place, then.at) != (item.place, item.at)


def _check_unharmed(item: Item, then: World, now: World) -> None:
    current = now.items.get(item.id)
    if current is None:
        harm = "sliced"
    elif now.is_discarded(current):
        harm = "thrown away"
    elif current.broken != item.broken:
        harm = "broken"
    elif (current.liquid, current.servings) != (item.liquid, item.servings):
        harm = "emptied or mixed"
    else:
        return
    raise ImpossibleError(
        f"A later loss is in the way: the {name_of(then, item)} got {harm} since."
    )


def _misplaced(world: World, goal: World) -> list[Item]:
    return [
        item for item in goal if (world[item.id].place, world[item.id].at) != (item.place, item.at)
    ]


def _restore_warmth(run: DryRun, goal: World) -> None:
    for item in goal:
        now = run.world[item.id]
        if item.warmth == "hot" != now.warmth and not (
            goal.kind(item).traits & HEATPROOF or item.broken
        ):
            run.notes.append(f"I won't reheat {the(goal, item)}, which would break.")
        elif item.warmth and now.warmth != item.warmth:
            for content in run.world.contents(item.id):
                run.set_aside(content.id)
            (treatments.warm if item.warmth == "hot" else treatments.chill)(run, item.id)
    for item in goal:
        if item.open:
            run.door(item.id, open_=True)


def _restore_liquids(run: DryRun, goal: World) -> None:
    def extra(item: Item, liquid: str | None) -> int:
        """How many servings of it the item has too many, or, below 0, too few."""
        now, then = (i.servings if i.liquid == liquid else 0 for i in (item, goal[item.id]))
        return now - then

    while stray := [i for i in run.world if i.liquid and extra(i, i.liquid) > 0]:
        vessels = [i for i in run.world.having(Trait.VESSEL) if not i.broken]
        short = [(s, v) for s in stray for v in vessels if extra(v, s.liquid) < 0]
        if ready := [(s, v) for s, v in short if v.liquid in (None, s.liquid)]:
            source, target = ready[0]
            servings = min(extra(source, source.liquid), -extra(target, source.liquid))
        elif drawn := [s for s in stray if all(s is not other for other, _ in short)]:
            # It came from a tap or a machine.
            source, target = drawn[0], treatments.drain_for(run, drawn[0])
            servings = extra(source, source.liquid)
        else:  # liquids that have swapped vessels need a third
            source, spare = (
                short[0][1],
                [v for v in vessels if not v.liquid and not run.world.contents(v.id)],
            )
            if not spare:
                raise ImpossibleError(
                    f"I need an empty vessel to pour {the(run.world, source)} back."
                )
            target, servings = spare[0], source.servings
        if source in run.world.holders(target):
            run.set_aside(target.id)
        run.pour(source.id, target.id, undoing=servings)


def _restore_places(run: DryRun, goal: World) -> None:
    """Holders before their contents, and last of all what the robot held."""
    while misplaced := _misplaced(run.world, goal):
        item = min(misplaced, key=lambda i: (i.place == HAND, len(goal.holders(i))))
        run.restore(item.id, Location(item.place, item.at))


def _restore_fixtures(run: DryRun, goal: World) -> None:
    for item in goal:
        if not item.open:  # so that no machine starts with its door open
            run.door(item.id, open_=False)
        run.switch(item.id, on=item.on)
        run.door(item.id, open_=item.open)
    for item in goal:
        if run.world[item.id].warmth and not item.warmth:
            run.take(Rest(item.id))
