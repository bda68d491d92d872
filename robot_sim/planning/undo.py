"""Plans the way back from a reversible command. No snapshot is restored: the robot does the work."""

from dataclasses import replace

from robot_sim.planning.plan import ImpossibleError, Plan
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import name_of, the
from robot_sim.world.state import HAND, Item, World
from robot_sim.world.steps import Rest


def plan_undo(before: World, after: World, now: World) -> Plan:
    """Brings what changed between `before` and `after` back to how it was. Clean things stay clean."""
    changed = [item for item in before if replace(after[item.id], clean=item.clean) != item]
    for item in changed:
        _check_unharmed(after[item.id], after, now)
        for holder in before.holders(item):
            _check_unharmed(after[holder.id], after, now)
    run = DryRun(now)
    if now.held and any(item.place == HAND and item.id != now.held.id for item in changed):
        run.free_hand()
    goal = run.world.changed(changed)
    for item in goal:  # so that nothing is washed, heated or chilled on the way back
        if not item.on:
            run.switch(item.id, on=False)
        if item.open:
            run.door(item.id, open_=True)
    _restore_warmth(run, goal)
    for item in _misplaced(run.world, goal):
        if any(not holder.rect for holder in run.world.holders(run.world[item.id])):
            run.set_aside(item.id)
    _restore_liquids(run, goal)
    _restore_places(run, goal)
    _restore_fixtures(run, goal)
    run.drive(before.robot)
    if not run.steps:
        raise ImpossibleError("There is nothing to put back. What was washed stays clean.")
    losses = tuple(run.losses)
    return Plan(
        tuple(run.steps), losses, losses, tuple(item.id for item in changed if not item.rect)
    )


def _check_unharmed(item: Item, then: World, now: World) -> None:
    current = now.items.get(item.id)
    if current is None:
        harm = "sliced"
    elif now.is_discarded(current):
        harm = "thrown away"
    elif current.broken != item.broken:
        harm = "broken"
    elif current.liquid != item.liquid:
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
        if item.warmth and run.world[item.id].warmth != item.warmth:
            for content in run.world.contents(item.id):
                run.set_aside(content.id)
            (run.heat if item.warmth == "hot" else run.chill)(item.id)
    for item in goal:
        if item.open:
            run.door(item.id, open_=True)


def _restore_liquids(run: DryRun, goal: World) -> None:
    while stray := [i for i in run.world if i.liquid and i.liquid != goal[i.id].liquid]:
        empty = [i for i in run.world.having(Trait.VESSEL) if not i.liquid and not i.broken]
        moves = [(s, e) for s in stray for e in empty if goal[e.id].liquid == s.liquid]
        # Liquids that have swapped vessels need a third.
        moves += [(stray[0], e) for e in empty if not run.world.contents(e.id)]
        if not moves:
            raise ImpossibleError(
                f"I need an empty vessel to pour {the(run.world, stray[0])} back."
            )
        run.pour(moves[0][0].id, moves[0][1].id)


def _restore_places(run: DryRun, goal: World) -> None:
    """Holders before their contents, and last of all what the robot held."""
    while misplaced := _misplaced(run.world, goal):
        item = min(misplaced, key=lambda i: (i.place == HAND, len(goal.holders(i))))
        run.move(item.id, item.place, item.at)


def _restore_fixtures(run: DryRun, goal: World) -> None:
    for item in goal:
        run.switch(item.id, on=item.on)
        run.door(item.id, open_=item.open)
    for item in goal:
        if run.world[item.id].warmth and not item.warmth:
            run.take(Rest(item.id))
