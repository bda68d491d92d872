"""What each step does to the world. Every loss arises here, in a dry run and in a real one alike."""

from dataclasses import replace
from typing import Any, assert_never

from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import name_of
from robot_sim.world.state import FLOOR, HAND, Item, World
from robot_sim.world.steps import (
    Cut,
    Door,
    Drive,
    Drop,
    Grasp,
    Look,
    Pour,
    Release,
    Rest,
    Step,
    Switch,
)

SLICES = 3
_HEATPROOF = {Trait.FOOD, Trait.MICROWAVABLE, Trait.OVENPROOF}
_SOAKABLE = {Trait.ABSORBENT, Trait.ELECTRONIC}


def apply(world: World, step: Step) -> tuple[World, tuple[Loss, ...]]:
    if isinstance(step, Drive):
        return replace(world, robot=step.route[-1]), ()
    change = _Change(world)
    change.take(step)
    change.expose()
    return change.world, tuple(change.losses)


def settled(world: World) -> World:
    """A new world as its running appliances leave it: what is in the fridge is cold."""
    change = _Change(world)
    change.expose()
    return change.world


class _Change:
    def __init__(self, world: World) -> None:
        self.world = world
        self.losses: list[Loss] = []

    def take(self, step: Step) -> None:
        match step:
            case Door():
                self._set(step.item, open=step.open)
            case Switch():
                self._set(step.item, on=step.on)
            case Grasp():
                self._set(step.item, place=HAND, at=None)
            case Release():
                self._release(step)
            case Drop():
                self._drop(step.item)
            case Cut():
                self._cut(self.world[step.item])
            case Pour():
                self._pour(self.world[step.item], self.world[step.place])
            case Rest():
                self._set(step.item, warmth=None)
            case Drive() | Look():
                pass
            case _:
                assert_never(step)

    def expose(self) -> None:
        """Running taps, heaters and coolers act on all that is in them."""
        world = self.world
        for fixture in (item for item in world.contents(FLOOR) if item.rect and not item.open):
            traits = world.kind(fixture).traits
            if fixture.on or Trait.COOLER in traits:
                for item in world.all_contents(fixture.id):
                    if Trait.TAP in traits and fixture.on:
                        self._rinse(item)
                    if Trait.HEATER in traits and fixture.on:
                        self._heat(item)
                    if Trait.COOLER in traits:
                        self._set(item.id, warmth="cold")

    def _release(self, step: Release) -> None:
        self._set(step.item, place=step.place, at=step.at)
        item = self.world[step.item]
        moved = [item, *self.world.all_contents(item.id)]
        if self.world.is_discarded(item):
            for lost in moved:
                self._lose(LossKind.DISCARDED, lost)
                self._lose_liquid(LossKind.DISCARDED, lost)
        elif any(holder.liquid for holder in self.world.holders(item)):
            self._wet(moved)

    def _drop(self, key: str) -> None:
        for item in (self.world[key], *self.world.all_contents(key)):
            self._set(item.id, place=FLOOR, at=self.world.robot)
            if Trait.FRAGILE in self.world.kind(item) and not item.slice_of:
                self._break(item)
            self._spill(self.world[item.id])

    def _cut(self, item: Item) -> None:
        self._lose(LossKind.CUT, item)
        slices = [replace(item, id=f"{item.id}/{n + 1}", slice_of=item.id) for n in range(SLICES)]
        self.world = self.world.changed(slices, gone=[item.id])

    def _pour(self, source: Item, target: Item) -> None:
        if Trait.VESSEL not in self.world.kind(target):
            self._spill(source)
        elif target.liquid:
            for item in (source, target):
                self._lose_liquid(LossKind.SPILLED, item, mixed=True)
            same = source.liquid == target.liquid
            self._set(target.id, liquid=target.liquid if same else "mixture")
        else:
            self._set(target.id, liquid=source.liquid)
        self._set(source.id, liquid=None)
        self._wet([target, *self.world.all_contents(target.id)])

    def _rinse(self, item: Item) -> None:
        self._spill(item)
        self._wet([item])
        self._set(item.id, clean=True)

    def _heat(self, item: Item) -> None:
        traits = self.world.kind(item).traits
        if Trait.FOOD in traits and not item.cooked:
            self._lose(LossKind.COOKED, item)
            self._set(item.id, cooked=True)
        elif not traits & _HEATPROOF:
            self._break(item)
            self._spill(item)
        self._set(item.id, warmth="hot")

    def _wet(self, items: list[Item]) -> None:
        for item in items:
            if (
                self.world.kind(item).traits & _SOAKABLE
                and not item.soaked
                and not self.world.is_discarded(item)
            ):
                self._lose(LossKind.SOAKED, item)
                self._set(item.id, soaked=True)

    def _break(self, item: Item) -> None:
        if not item.broken:
            self._lose(LossKind.BROKEN, item)
            self._set(item.id, broken=True)

    def _spill(self, item: Item) -> None:
        self._lose_liquid(LossKind.SPILLED, item)
        self._set(item.id, liquid=None)

    def _lose(self, kind: LossKind, item: Item) -> None:
        self.losses.append(Loss(kind, item.id, item.kind, name_of(self.world, item)))

    def _lose_liquid(self, kind: LossKind, item: Item, *, mixed: bool = False) -> None:
        if item.liquid:
            self.losses.append(
                Loss(kind, item.id, item.kind, item.liquid, liquid=True, mixed=mixed)
            )

    def _set(self, key: str, **changes: Any) -> None:
        item = self.world[key]
        if any(getattr(item, name) != value for name, value in changes.items()):
            self.world = self.world.changed([replace(item, **changes)])
