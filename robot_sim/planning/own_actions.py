"""Carries out the actions that a scene defines. The thing ends where it was."""

from collections.abc import Iterable

from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.selection import preferring
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import listed, the
from robot_sim.world.own_action import OwnAction
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Work


def is_done(action: OwnAction, item: Item) -> bool:
    return (action.state in item.own_states) == action.makes


def check_suited(world: World, action: OwnAction, item: Item) -> None:
    if item.kind in action.kinds and not item.broken:
        return
    wording = action.verb.record.wording
    if item.kind in action.kinds:
        raise ImpossibleError(f"I can't {wording.format(the(world, item))}: it is broken.")
    able = _names(world, (i for i in _usable(world, action.kinds) if not is_done(action, i)))
    instead = f" I can {wording.format(able)}." if able else ""
    raise ImpossibleError(f"I can't {wording.format(the(world, item))}.{instead}")


def work(run: DryRun, action: OwnAction, key: str, named: str | None = None) -> None:
    """`named` is the id of the tool or the fixture that was asked for."""
    means = _means(run, action, key, named)
    # What can't be opened is shut, and what can't be switched on is off.
    if action.makes and "open" in action.blocks:
        run.door(key, open_=False)
    if action.makes and "switch_on" in action.blocks:
        run.switch(key, on=False)
    if means is None:
        with run.at(run.world[key]):
            run.take(Work(key, action.name))
    elif means.rect:
        _work_at(run, action, key, means)
    else:
        with run.borrowing(means.id), run.at(run.world[key]):
            run.take(Work(key, action.name))


def _work_at(run: DryRun, action: OwnAction, key: str, fixture: Item) -> None:
    kind = run.world.kind(fixture)
    with run.borrowing(key):
        if kind.holds_things and Trait.BIN not in kind:
            run.move(key, fixture.id)
            run.door(fixture.id, open_=False)
        run.go(fixture.id)
        run.take(Work(key, action.name, fixture.id))


def _means(run: DryRun, action: OwnAction, key: str, named: str | None) -> Item | None:
    world, order = run.world, action.verb.record.wording.format(the(run.world, run.world[key]))
    able = [item for item in _usable(world, action.means) if item.id != key]
    if named and world[named] not in able:
        instead = f" I can use {_names(world, able)}." if able else ""
        instead = instead if action.means else " I can do it without."
        raise ImpossibleError(f"I can't use {the(world, world[named])} for that.{instead}")
    if not action.means:
        return None
    if not (means := run.nearest(preferring(able, lambda item: item.id == named))):
        needed = listed([world.room.kinds[kind].name for kind in action.means], "or")
        raise ImpossibleError(f"I can't {order}: I have no {needed} for it.")
    run.means.append(means.id)
    return means


def _usable(world: World, kinds: tuple[str, ...]) -> list[Item]:
    return [i for i in world if i.kind in kinds and not (i.broken or world.is_discarded(i))]


def _names(world: World, items: Iterable[Item]) -> str:
    return listed(list(dict.fromkeys(the(world, item) for item in items))[:4], "or")
