"""The robot's basic skills. Each works on a copy of the world and notes the steps that it took."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from robot_sim.planning.destinations import worktops
from robot_sim.planning.plan import ImpossibleError
from robot_sim.world import navigation, spots
from robot_sim.world.effects import apply
from robot_sim.world.geometry import Point
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss
from robot_sim.world.naming import capitalised, each_named, listed, the
from robot_sim.world.own_action import state_words
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, Location, World
from robot_sim.world.steps import (
    Door,
    Drive,
    Drop,
    Grasp,
    Look,
    Pour,
    Release,
    Step,
    Switch,
    name_of_step,
)

MAX_STEPS = 600


class DryRun:
    """Arguments called `key` and `place` are ids, since items change as steps are taken."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.steps: list[Step] = []
        self.losses: list[Loss] = []
        self.means: list[str] = []
        self.notes: list[str] = []
        self._floor = world.floor()
        self._under_way = {item.id for item in world.contents(HAND)}

    def take(self, step: Step) -> None:
        if len(self.steps) == MAX_STEPS:
            raise ImpossibleError(f"That takes over {MAX_STEPS} steps. Ask for a part at a time.")
        if not isinstance(step, Drive) and self.world[step.item].own_states:
            self._check_unblocked(self.world[step.item], name_of_step(step))
        self.world, losses = apply(self.world, step)
        self.steps.append(step)
        self.losses += losses

    def whole(self, key: str) -> Item:
        """A place or a landmark was chosen before the action began, and may have been cut since."""
        if key not in self.world.items:
            raise ImpossibleError("That would be in slices by then. Give me one step at a time.")
        return self.world[key]

    def nearest(self, items: Iterable[Item]) -> Item | None:
        return min(
            items, key=lambda i: math.dist(self.world.position(i), self.world.robot), default=None
        )

    def drive(self, goal: Point | None, to: str | None = None) -> None:
        if goal == self.world.robot:
            return
        route = goal and navigation.route(self._floor, self.world.robot, goal)
        if not route:
            raise ImpossibleError("I can't find a way there: the furniture is in the way.")
        self.take(Drive(route, to))

    def go(self, place: str) -> None:
        if place == OPERATOR:
            self.drive(navigation.stand(self._floor, self.world.room.operator_rect), OPERATOR)
            return
        base = self.world.base(self.world[place])
        if base.rect:
            self.drive(navigation.stand(self._floor, base.rect), base.id)
        elif base.at:
            self.drive(navigation.stand_near(self._floor, self.world.robot, base.at), base.id)
        elif base.place == OPERATOR:
            self.go(OPERATOR)

    def door(self, key: str, *, open_: bool) -> None:
        item = self.world[key]
        if self.world.kind(item).opens and item.open != open_:
            with self.at(item):
                self.take(Door(key, open_))

    def switch(self, key: str, *, on: bool) -> None:
        item = self.world[key]
        if item.on == on:
            return
        if on and Trait.HEATER in self.world.kind(item):
            self.door(key, open_=False)
        with self.at(item):
            self.take(Switch(key, on))

    def fetch(self, key: str, *, borrowing: bool = False) -> None:
        if self.world[key].place == HAND:
            return
        if self.world[key].rect:
            name = the(self.world, self.world[key])
            raise ImpossibleError(f"I can't pick up {name}: it is fixed in place.")
        self.free_hand()
        with self.reaching(key):
            self.take(Grasp(key, in_passing=borrowing or key in self._under_way))
        if not borrowing:
            self._under_way.add(key)

    def free_hand(self) -> None:
        if held := self.world.held:
            self.set_aside(held.id)

    def set_aside(self, key: str) -> None:
        """Onto the nearest surface where nothing happens to it."""
        self.fetch(key)
        surface = self.nearest(worktops(self.world))
        self.move(key, surface.id if surface else FLOOR)

    def clear_away(self, items: Sequence[Item]) -> None:
        """Sets aside what is in the way. Nobody asked for that, so the readback tells of it."""
        moved: dict[tuple[str, str], list[Item]] = {}
        for item in items:
            self.set_aside(item.id)
            moved.setdefault((item.place, self.world[item.id].place), []).append(item)
        for (source, place), group in moved.items():
            world, what = self.world, listed(each_named(self.world, group))
            to = "the floor" if place == FLOOR else the(world, world[place])
            self.notes.append(f"I'll move {what} from {the(world, world[source])} to {to}.")

    def move(self, key: str, place: str, at: Point | None = None) -> None:
        """To the spot `at`, or else to one that is free."""
        item, holder = (
            self.world[key],
            None if place in (FLOOR, OPERATOR, HAND) else self.whole(place),
        )
        if item.place == place and at in (None, item.at):
            return
        if holder:
            self.check_fit(item, holder)
        self.fetch(key)
        if at is None and place == FLOOR:
            at = spots.floor_spot(self.world, item)
        elif at is None and holder and holder.rect:
            front = navigation.stand(self._floor, holder.rect)
            near = (
                front
                if front and Trait.DEVICE not in self.world.kind(holder)
                else holder.rect.centre
            )
            at = spots.free_spot(self.world, item, holder, near)
        self.restore(key, Location(place, at))

    def restore(self, key: str, where: Location) -> None:
        """To exactly where it once was."""
        if where.place == HAND:
            self.fetch(key)
        elif Location(self.world[key].place, self.world[key].at) != where:
            self.fetch(key)
            if where.place == FLOOR and where.at:
                self.drive(navigation.stand_near(self._floor, self.world.robot, where.at))
            with self.reaching(where.place):
                self.take(Release(key, where.place, where.at))

    def drop(self, key: str) -> None:
        self.fetch(key)
        self.take(Drop(key, at=spots.floor_spot(self.world, self.world[key])))

    def pour(self, key: str, place: str, *, undoing: int | None = None) -> None:
        """As much as the target holds, or else the servings that `undoing` takes back."""
        source, target = self.world[key], self.whole(place)
        if target.broken or key == place or source in self.world.holders(target):
            raise ImpossibleError(f"I can't pour that into {the(self.world, target)}.")
        servings = undoing or self._servings(source, target)
        with self.borrowing(key), self.reaching(place):
            self.take(Pour(key, place, servings=servings, undoing=bool(undoing)))

    def examine(self, key: str, lamp: str) -> None:
        self.fetch(key)
        self.go(lamp)
        self.switch(lamp, on=True)
        self.take(Look(key))

    def instead(self, verb: str, trait: Trait) -> str:
        other = self.nearest(i for i in self.world.having(trait) if not i.slice_of and not i.broken)
        return f" I can {verb} things like {the(self.world, other)}." if other else ""

    def check_fit(self, item: Item, holder: Item) -> None:
        world, kind = self.world, self.world.kind(holder)
        if not kind.holds_things or holder.broken:
            where = f"{kind.preposition} {the(world, holder)}"
            instead = " I can pour into it." if Trait.VESSEL in kind and not holder.broken else ""
            raise ImpossibleError(
                f"I can't put anything {where}.{instead or ' I can put things next to it.'}"
            )
        if item.id == holder.id or item in world.holders(holder):
            raise ImpossibleError(f"I can't put {the(world, item)} inside itself.")
        if Trait.SLOTS in kind and not item.slice_of:
            first = f" I can slice {the(world, item)} first." * (
                Trait.SLICEABLE in world.kind(item)
            )
            raise ImpossibleError(f"Only slices fit in {the(world, holder)}.{first}")
        if kind.portable and world.kind(item).size > kind.size and not item.slice_of:
            raise ImpossibleError(
                f"There is no room for {the(world, item)} {kind.preposition} {the(world, holder)}. "
                "I can put it next to it."
            )

    @contextmanager
    def reaching(self, place: str) -> Iterator[None]:
        """At the place with its door open; afterwards the door is as it was."""
        if place != FLOOR:
            self.go(place)
        item = self.world.items.get(place)
        base = item and self.world.base(item)
        if base and base.rect:
            self.door(base.id, open_=True)
        yield
        if base and base.rect:
            self.door(base.id, open_=base.open)

    @contextmanager
    def borrowing(self, key: str) -> Iterator[None]:
        """With the item in hand; afterwards it is back where it was."""
        if self.world[key].place != HAND:
            self.free_hand()
        before = self.world[key]
        self.fetch(key, borrowing=True)
        yield
        self.restore(key, Location(before.place, before.at))

    @contextmanager
    def at(self, item: Item) -> Iterator[None]:
        """In front of a fixture, or within reach of a thing."""
        if item.rect:
            self.go(item.id)
            yield
        else:
            with self.reaching(item.id):
                yield

    def _check_unblocked(self, item: Item, step: str) -> None:
        if state := self.world.room.blocking(item, step):
            way = self.world.room.action_for(item.kind, state, makes=False)
            name, plural = the(self.world, item), self.world.kind(item).is_plural
            ask = f" Ask me to {way.verb.record.wording.format(name)} first." if way else ""
            raise ImpossibleError(
                capitalised(f"{name} {'are' if plural else 'is'} {state_words(state)}.{ask}")
            )

    def _servings(self, source: Item, target: Item) -> int | None:
        kind = self.world.kind(target)
        if Trait.VESSEL not in kind:  # a plant gets one helping, and a sink all of it
            return 1 if Trait.DRAIN in kind and not kind.holds_things else None
        if target.liquid not in (None, source.liquid):
            return 1
        if (room := kind.entry.servings - (target.servings if target.liquid else 0)) < 1:
            raise ImpossibleError(
                capitalised(f"{the(self.world, target)} is already full of {target.liquid}.")
            )
        return min(room, source.servings)
