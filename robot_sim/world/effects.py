"""What each step does to the world. Every loss arises here, in a dry run and in a real one alike."""

from dataclasses import replace
from typing import Any, assert_never

from robot_sim.world.geometry import Point
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import name_of
from robot_sim.world.spots import in_a_row
from robot_sim.world.state import FLOOR, HAND, Item, Location, World
from robot_sim.world.steps import (
    Cut,
    Door,
    Drive,
    Drop,
    Fill,
    Grasp,
    Look,
    Pour,
    Release,
    Rest,
    Step,
    Switch,
    Wipe,
    Work,
)

WATER = "water"
HEATPROOF = {Trait.FOOD, Trait.MICROWAVABLE, Trait.OVENPROOF}
_SOAKABLE = {Trait.ABSORBENT, Trait.ELECTRONIC}


def apply(world: World, step: Step) -> tuple[World, tuple[Loss, ...]]:
    if isinstance(step, Drive):
        return world.with_robot_at(step.route[-1]), ()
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
        # The first rules had no dirt, puddles, coffee or flames. Their logs must still replay.
        self._first_rules = world.room.rules == 1

    def take(self, step: Step) -> None:  # noqa: C901, PLR0912 - one case for each step
        match step:
            case Door():
                self._set(step.item, open=step.open)
            case Switch():
                self._set(step.item, on=step.on)
                self._scorch(self.world[step.item].place)
            case Grasp():
                item = self.world[step.item]
                origin = item.came_from if step.in_passing else Location(item.place, item.at)
                self._set(step.item, place=HAND, at=None, came_from=origin)
            case Release():
                self._release(step)
            case Drop():
                self._drop(step.item, step.at or self.world.robot)
            case Cut():
                self._cut(self.world[step.item], step.pieces)
            case Pour():
                self._pour(step)
            case Fill():
                self._fill_at_tap(self.world[step.item])
            case Wipe():
                self._wipe(self.world[step.item])
            case Rest():
                self._set(step.item, warmth=None)
            case Work():
                self._work(self.world[step.item], step.action)
            case Drive() | Look():
                pass
            case _:
                assert_never(step)

    def expose(self) -> None:
        """Running taps, heaters, coolers and drink machines act on all that is in them."""
        world, coolers = self.world, self.world.room.coolers
        for fixture in world.contents(FLOOR):
            if (fixture.on or fixture.kind in coolers) and fixture.rect and not fixture.open:
                kind = world.kind(fixture)
                for item in world.all_contents(fixture.id):
                    if Trait.TAP in kind and fixture.on:
                        self._rinse(item)
                    if Trait.HEATER in kind and fixture.on:
                        self._heat(item)
                    if Trait.COOLER in kind and item.warmth != "cold":
                        self._set(item.id, warmth="cold")
                    if kind.entry.dispenses and fixture.on and not self._first_rules:
                        self._dispense(item, kind.entry.dispenses)

    def _release(self, step: Release) -> None:
        self._set(step.item, place=step.place, at=step.at)
        item = self.world[step.item]
        moved = [item, *self.world.all_contents(item.id)]
        if self.world.is_discarded(item):
            for lost in moved:
                self._lose(LossKind.DISCARDED, lost)
                self._lose_liquid(LossKind.DISCARDED, lost)
                self._put_out(lost)
        elif any(holder.liquid for holder in self.world.holders(item)):
            self._wet(moved)
        self._scorch(step.place)

    def _drop(self, key: str, at: Point) -> None:
        for item in (self.world[key], *self.world.all_contents(key)):
            self._set(item.id, place=FLOOR, at=at)
            if Trait.FRAGILE in self.world.kind(item) and not item.slice_of:
                self._break(item)
            self._spill(self.world[item.id], at)
            self._put_out(item)

    def _cut(self, item: Item, pieces: int) -> None:
        self._lose(LossKind.CUT, item)
        spots = [item.at] * pieces if self._first_rules else in_a_row(self.world, item, pieces)
        slices = [
            replace(item, id=f"{item.id}/{number}", slice_of=item.id, at=at)
            for number, at in enumerate(spots, 1)
        ]
        self.world = self.world.changed(slices, gone=[item.id])

    def _pour(self, step: Pour) -> None:
        source, target = self.world[step.item], self.world[step.place]
        kind, poured = self.world.kind(target), step.servings or source.servings
        if Trait.VESSEL not in kind:
            if not step.undoing:
                self._pour_away(source, target)
        elif target.liquid and (target.liquid != source.liquid or not step.servings):
            for item in (source, target):
                self._lose_liquid(LossKind.SPILLED, item, mixed=True)
            same = source.liquid == target.liquid
            self._set(target.id, liquid=target.liquid if same else "mixture")
        else:
            there = target.servings if target.liquid else 0
            self._set(target.id, liquid=source.liquid, servings=there + poured)
            if source.warmth == "hot" and not (step.undoing or self._first_rules):
                self._set(target.id, warmth="hot")
        if Trait.VESSEL in kind:
            own = () if source.liquid == WATER else (source.kind,)
            origins = {*(source.poured_from or own), *(target.poured_from if target.liquid else ())}
            self._set(target.id, poured_from=tuple(sorted(origins)))
        left = source.servings - poured
        self._set(source.id, liquid=source.liquid if left else None, servings=left or 1)
        self._wet([target, *self.world.all_contents(target.id)])

    def _pour_away(self, source: Item, target: Item) -> None:
        kind = self.world.kind(target)
        waters = source.liquid == WATER and Trait.DRAIN in kind and not kind.holds_things
        if not waters or self.world.room.rules < 3:  # watering a plant once counted as a spill
            self._lose_liquid(LossKind.SPILLED, source)
        if not kind.traits & {Trait.DRAIN, Trait.BIN}:
            self._leave_puddle(source, self.world.position(target))
            self._soil(target)

    def _fill(self, item: Item, liquid: str) -> None:
        servings = self.world.kind(item).entry.servings
        self._set(item.id, liquid=liquid, servings=servings, poured_from=())
        self._wet([item, *self.world.all_contents(item.id)])

    def _fill_at_tap(self, item: Item) -> None:
        self._fill(item, WATER)
        if item.warmth == "hot":
            self._set(item.id, warmth=None)

    def _dispense(self, item: Item, drink: str) -> None:
        """A machine serves only a sound vessel that stands on it, and tops up none of its own."""
        sound = Trait.VESSEL in self.world.kind(item) and not item.broken
        if sound and self.world[item.place].rect and item.liquid not in (drink, "mixture"):
            self._lose_liquid(LossKind.SPILLED, item, mixed=True)
            self._fill(item, "mixture" if item.liquid else drink)
            self._set(item.id, warmth="hot")

    def _wipe(self, item: Item) -> None:
        self._set(item.id, clean=True, dirty=False)
        for other in self.world if item.rect else ():
            if other.spilled_at and item.rect and item.rect.contains(other.spilled_at):
                self._set(other.id, spilled=None, spilled_at=None)

    def _work(self, item: Item, name: str) -> None:
        room = self.world.room
        action = room.action(name)
        if not room.action_for(item.kind, action.state, makes=not action.makes):
            lost = Loss(LossKind.CHANGED, item.id, item.kind, name_of(self.world, item))
            self.losses.append(replace(lost, action=name, doing=action.doing))
        states = {*item.own_states, action.state} - (set() if action.makes else {action.state})
        self._set(item.id, own_states=tuple(sorted(states)))

    def _rinse(self, item: Item) -> None:
        self._spill(item)
        self._wet([item])
        self._put_out(item)
        self._set(item.id, clean=True, dirty=False)

    def _heat(self, item: Item) -> None:
        traits = self.world.kind(item).traits
        if Trait.FOOD in traits and not item.cooked:
            self._lose(LossKind.COOKED, item)
            self._set(item.id, cooked=True)
            if Trait.OVENPROOF in self.world.kind(holder := self.world[item.place]):
                self._soil(holder)
        elif not traits & HEATPROOF:
            self._break(item)
            self._spill(item)
        self._set(item.id, warmth="hot")

    def _scorch(self, place: str) -> None:
        """A flame burns paper and cloth that share a bowl or a box with it, and such a box too."""
        world, holder = self.world, self.world.items.get(place)
        if holder and not holder.rect:
            together = [holder, *world.contents(place)]
            if any(item.on and Trait.FLAME in world.kind(item) for item in together):
                for item in together:
                    traits = world.kind(item).traits
                    if Trait.ABSORBENT in traits and Trait.FOOD not in traits:
                        self._break(item, burnt=True)

    def _put_out(self, item: Item) -> None:
        if Trait.FLAME in self.world.kind(item):
            self._set(item.id, on=False)

    def _soil(self, item: Item) -> None:
        if not self._first_rules:
            self._set(item.id, dirty=True, clean=False)

    def _leave_puddle(self, item: Item, at: Point) -> None:
        if item.liquid and not self._first_rules:
            self._set(item.id, spilled=item.liquid, spilled_at=at)

    def _wet(self, items: list[Item]) -> None:
        for item in items:
            if (
                self.world.kind(item).traits & _SOAKABLE
                and not item.soaked
                and not self.world.is_discarded(item)
            ):
                self._lose(LossKind.SOAKED, item)
                self._set(item.id, soaked=True)

    def _break(self, item: Item, *, burnt: bool = False) -> None:
        if not item.broken:
            self._lose(LossKind.BROKEN, item, burnt=burnt)
            self._set(item.id, broken=True)

    def _spill(self, item: Item, puddle: Point | None = None) -> None:
        self._lose_liquid(LossKind.SPILLED, item)
        if puddle:
            self._leave_puddle(item, puddle)
        self._set(item.id, liquid=None, servings=1)

    def _lose(self, kind: LossKind, item: Item, *, burnt: bool = False) -> None:
        self.losses.append(Loss(kind, item.id, item.kind, name_of(self.world, item), burnt=burnt))

    def _lose_liquid(self, kind: LossKind, item: Item, *, mixed: bool = False) -> None:
        if item.liquid:
            self.losses.append(
                Loss(
                    kind,
                    item.id,
                    item.kind,
                    item.liquid,
                    liquid=True,
                    mixed=mixed,
                    poured_from=item.poured_from,
                )
            )

    def _set(self, key: str, **changes: Any) -> None:
        item = self.world[key]
        for name, value in changes.items():
            if getattr(item, name) != value:
                self.world = self.world.with_item(item.changed(changes))
                return
