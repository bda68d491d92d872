"""What a program does, one task at a time, and what its plan does on the way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from robot_sim.language.program import ME, Action, Program, Thing
from robot_sim.language.verbs import MADE_BY, Role, State, Verb
from robot_sim.planning.plan import Plan, PlannedAction
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Door, Drive, Grasp, Release, Step, Switch


@dataclass(frozen=True, eq=False)
class Task:
    """`(put (hot egg) plate)` is two: an implied heating, and a putting."""

    index: int  # of its action
    action: Action
    verb: Verb
    thing: Thing  # what is acted on: also what is opened, switched or driven to
    keys: tuple[str, ...]
    items: tuple[Item, ...]  # as they are before the plan runs, so a slice may be its whole
    place: Thing | None = None
    places: tuple[Item, ...] = ()
    means: tuple[Item, ...] = ()
    implied: bool = False  # by a description
    needed: bool = True  # false where the description already holds

    @property
    def descriptions(self) -> list[tuple[Thing, tuple[Item, ...]]]:
        """Its thing and its place, each with the items that it came to."""
        return [(self.thing, self.items), *([(self.place, self.places)] if self.place else [])]

    @property
    def wholes(self) -> frozenset[str]:
        return wholes_of(self.items)


def wholes_of(items: Iterable[Item]) -> frozenset[str]:
    return frozenset(item.whole for item in items)


def items_of(world: World, keys: Iterable[str]) -> tuple[Item, ...]:
    found = (world.origin_of(key) for key in keys)
    return tuple({item.id: item for item in found if item}.values())


def tasks_of(program: Program, plan: Plan, world: World) -> list[Task]:
    tasks: list[Task] = []
    for index, (action, act) in enumerate(zip(program.actions, plan.acts, strict=True)):
        main = _main(index, action, act, world)
        if action.verb.roles[0] is Role.THING:
            tasks += _implied(main, plan, world, list(tasks))
        if main.place and main.place.states:  # "(put egg (clean plate))" may wash the plate
            keys, place = act.places, main.place
            holder = replace(main, thing=place, keys=keys, items=main.places, place=None, places=())
            tasks += _implied(holder, plan, world, list(tasks))
        tasks.append(main)
    return tasks


def _main(index: int, action: Action, act: PlannedAction, world: World) -> Task:
    verb, (thing, *rest) = action.verb, action.args
    place = rest[0] if rest else None
    if verb.roles[0] is Role.PLACE:
        items = items_of(world, act.places)
        return Task(index, action, verb, thing, act.places, items, means=items_of(world, act.means))
    if verb is Verb.PUT and place and place.head == ME:
        verb, place = Verb.GIVE, None
    items, places, means = (items_of(world, k) for k in (act.things, act.places, act.means))
    return Task(index, action, verb, thing, act.things, items, place, places, means)


def _implied(outer: Task, plan: Plan, world: World, before: list[Task]) -> Iterator[Task]:
    thing = outer.thing
    for state in reversed(State):
        if state in thing.states:
            verb = MADE_BY[state]
            done = {key for task in before if task.verb is verb for key in task.wholes}
            needed = any(
                ((i.kind, state) in plan.made or (state is State.CLEAN and i.dirty))
                and i.id not in done
                for i in outer.items
            )
            yield replace(outer, verb=verb, place=None, places=(), implied=True, needed=needed)
    if inside := thing.containing:
        kinds, holders = world.room.members(inside.head), {item.id for item in outer.items}
        moved = [s.item for s in plan.steps if isinstance(s, Release) and s.place in holders]
        there = [item.id for key in holders for item in world.contents(key)]
        keys = _of_kinds(world, moved, kinds) or _of_kinds(world, there, kinds)
        filling = replace(
            outer,
            verb=Verb.PUT,
            thing=inside,
            keys=keys,
            items=items_of(world, keys),
            place=replace(thing, containing=None),
            places=outer.items,
            implied=True,
            needed=not {*keys} <= {*there},
        )
        yield from _implied(filling, plan, world, before)
        yield filling


def _of_kinds(world: World, keys: list[str], kinds: frozenset[str]) -> tuple[str, ...]:
    """A pronoun has no kinds, and may be any of them."""
    items = ((key, world.origin_of(key)) for key in dict.fromkeys(keys))
    return tuple(key for key, item in items if item and (item.kind in kinds or not kinds))


@dataclass(frozen=True)
class PlanSteps:
    """The steps of a plan, by the items that they touch."""

    plan: Plan
    world: World

    def _of(self, kind: type[Step], item: Item) -> list[Step]:
        steps = (step for step in self.plan.steps if isinstance(step, kind))
        return [s for s in steps if self.world.origin_of(getattr(s, "item", "")) is item]

    def settings(self, item: Item, kind: type[Door] | type[Switch]) -> list[bool]:
        """Each way in which it is set, in order: true for open, or for on."""
        steps = self._of(kind, item)
        return [
            s.open if isinstance(s, Door) else s.on for s in steps if isinstance(s, Door | Switch)
        ]

    def stops(self, item: Item) -> list[Item]:
        """Where it is before the plan runs, and everywhere that it is put."""
        places = (s.place for s in self._of(Release, item) if isinstance(s, Release))
        holders = items_of(self.world, places)
        return [*holders, *(outer for i in (item, *holders) for outer in self.world.holders(i))]

    def ends_holding(self, item: Item) -> bool:
        last = next((s for s in reversed(self.plan.steps) if isinstance(s, Grasp | Release)), None)
        held = isinstance(last, Grasp) and self.world.origin_of(last.item)
        return (held if last else self.world.held) is item

    @cached_property
    def visited(self) -> tuple[Item, ...]:
        """All that is driven to or handled, and what that lies in."""
        steps = self.plan.steps
        keys = [s.to or "" if isinstance(s, Drive) else s.item for s in steps]
        items = items_of(self.world, [*keys, *(s.place for s in steps if isinstance(s, Release))])
        return (*items, *(holder for item in items for holder in self.world.holders(item)))
