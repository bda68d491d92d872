"""The robot's routines. Each works on a copy of the world and notes the steps that it took."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from robot_sim.planning.plan import ImpossibleError
from robot_sim.world import navigation
from robot_sim.world.effects import apply
from robot_sim.world.geometry import Point
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss
from robot_sim.world.naming import the
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World
from robot_sim.world.steps import Cut, Door, Drive, Drop, Grasp, Look, Pour, Release, Step, Switch

MAX_STEPS = 600
_NO_WORKTOP = {Trait.DEVICE, Trait.DRAIN, Trait.DOOR, Trait.BIN, Trait.COOLER}


class DryRun:
    """Arguments called `key` and `place` are ids, since items change as steps are taken."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.steps: list[Step] = []
        self.losses: list[Loss] = []
        self._floor = world.floor()

    def take(self, step: Step) -> None:
        if len(self.steps) == MAX_STEPS:
            raise ImpossibleError(f"That takes over {MAX_STEPS} steps. Ask for a part at a time.")
        self.world, losses = apply(self.world, step)
        self.steps.append(step)
        self.losses += losses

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
            self.drive(base.at, base.id)
        elif base.place == OPERATOR:
            self.go(OPERATOR)

    def door(self, key: str, *, open_: bool) -> None:
        if Trait.DOOR in self.world.kind(self.world[key]) and self.world[key].open != open_:
            self.go(key)
            self.take(Door(key, open_))

    def switch(self, key: str, *, on: bool) -> None:
        if self.world[key].on == on:
            return
        if on and Trait.HEATER in self.world.kind(self.world[key]):
            self.door(key, open_=False)
        self.go(key)
        self.take(Switch(key, on))

    def fetch(self, key: str) -> None:
        if self.world[key].place == HAND:
            return
        self.free_hand()
        with self._reaching(key):
            self.take(Grasp(key))

    def free_hand(self) -> None:
        if held := self.world.held:
            self.set_aside(held.id)

    def set_aside(self, key: str) -> None:
        """Onto the nearest surface where nothing happens to it."""
        self.fetch(key)
        world = self.world
        surfaces = (
            i
            for i in world.having(Trait.SURFACE)
            if i.rect and not world.kind(i).traits & _NO_WORKTOP
        )
        surface = self.nearest(surfaces)
        self.move(key, surface.id if surface else FLOOR)

    def move(self, key: str, place: str, at: Point | None = None) -> None:
        if self.world[key].place == place and at in (None, self.world[key].at):
            return
        if place in self.world.items:
            self._check_fit(self.world[key], self.world[place])
        self.fetch(key)
        if place == FLOOR:
            self.drive(at or self.world.robot)
            self.take(Release(key, FLOOR, self.world.robot))
        elif place != HAND:
            with self._reaching(place):
                self.take(Release(key, place, at))

    def drop(self, key: str) -> None:
        self.fetch(key)
        self.take(Drop(key))

    def cut(self, key: str) -> None:
        world, item = self.world, self.world[key]
        if Trait.SLICEABLE not in world.kind(item) or item.broken:
            raise ImpossibleError(
                f"I can't slice {the(world, item)}.{self._instead('slice', Trait.SLICEABLE)}"
            )
        blade = self.nearest(i for i in world.having(Trait.BLADE) if not i.broken)
        if blade is None:
            raise ImpossibleError("There is nothing here to cut with.")
        base = world.base(item)
        if not base.rect or Trait.SURFACE not in world.kind(base):
            self.set_aside(key)
        with self._borrowing(blade.id):
            self.go(key)
            self.take(Cut(key))

    def heat(self, key: str) -> None:
        heaters = self._appliances(Trait.HEATER, "heat")
        on_a_hob = Trait.OVENPROOF in self.world.kind(self.world[key])
        suited = [h for h in heaters if (Trait.DOOR not in self.world.kind(h)) == on_a_hob]
        self._run(key, suited or heaters)

    def wash(self, key: str) -> None:
        self._run(key, self._appliances(Trait.TAP, "wash"))

    def chill(self, key: str) -> None:
        cooler = self.nearest(self._appliances(Trait.COOLER, "chill"))
        assert cooler
        self.move(key, cooler.id)
        self.door(cooler.id, open_=False)

    def pour(self, key: str, place: str) -> None:
        target = self.world[place]
        if target.broken or key == place or self.world[key] in self.world.holders(target):
            raise ImpossibleError(f"I can't pour that into {the(self.world, target)}.")
        if self.world.held and self.world.held.id != key:
            self.free_hand()
        with self._borrowing(key), self._reaching(place):
            self.take(Pour(key, place))

    def examine(self, key: str, lamp: str) -> None:
        self.fetch(key)
        self.go(lamp)
        self.switch(lamp, on=True)
        self.take(Look(key))

    def _run(self, key: str, appliances: list[Item]) -> None:
        """Run an appliance for one thing alone, and take it out again."""
        appliance = self.nearest(appliances)
        assert appliance
        for other in self.world.contents(appliance.id):
            if other.id != key:
                self.set_aside(other.id)
        self.move(key, appliance.id)
        self.door(appliance.id, open_=False)
        self.switch(appliance.id, on=True)
        self.switch(appliance.id, on=False)
        self.fetch(key)

    def _appliances(self, trait: Trait, verb: str) -> list[Item]:
        if found := self.world.having(trait):
            return found
        raise ImpossibleError(f"There is nothing here to {verb} it with.")

    def _instead(self, verb: str, trait: Trait) -> str:
        other = self.nearest(i for i in self.world.having(trait) if not i.slice_of and not i.broken)
        return f" I can {verb} things like {the(self.world, other)}." if other else ""

    def _check_fit(self, item: Item, holder: Item) -> None:
        world, kind = self.world, self.world.kind(holder)
        name, where = the(world, item), f"{kind.preposition} {the(world, holder)}"
        if not kind.holds_things or holder.broken:
            raise ImpossibleError(
                f"I can't put anything {where}.{self._instead('put it on', Trait.SURFACE)}"
            )
        if item == holder or item in world.holders(holder):
            raise ImpossibleError(f"I can't put {name} inside itself.")
        if kind.portable and world.kind(item).size > kind.size and not item.slice_of:
            raise ImpossibleError(f"There is no room for {name} {where}.")

    @contextmanager
    def _reaching(self, place: str) -> Iterator[None]:
        """At the place with its door open; afterwards the door is as it was."""
        self.go(place)
        item = self.world.items.get(place)
        base = item and self.world.base(item)
        if base:
            self.door(base.id, open_=True)
        yield
        if base:
            self.door(base.id, open_=base.open)

    @contextmanager
    def _borrowing(self, key: str) -> Iterator[None]:
        """With the item in hand; afterwards it is back where it was."""
        before = self.world[key]
        self.fetch(key)
        yield
        self.move(key, before.place, before.at)
