"""Fills vessels, and pours from them: a liquid, or else the things that they hold."""

from robot_sim.language.program import Thing
from robot_sim.planning import selection, treatments
from robot_sim.planning.choosing import means_all
from robot_sim.planning.goals import Goals
from robot_sim.planning.placing import Placer
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.refusals import nothing_to_pour
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import capitalised, the
from robot_sim.world.state import Item, World


def takes_liquid(kind: Kind) -> bool:
    return Trait.VESSEL in kind or Trait.DRAIN in kind


class Pourer:
    def __init__(self, run: DryRun, goals: Goals, placer: Placer) -> None:
        self._run, self._goals, self._placer = run, goals, placer

    @property
    def _world(self) -> World:
        return self._run.world

    def fill(self, thing: Thing) -> None:
        def suits(item: Item) -> bool:
            return item.kind == thing.head or bool(
                self._world.kind(item).traits & {Trait.VESSEL, Trait.TAP}
            )

        for key in self._goals.each(
            thing, done=lambda item: bool(item.liquid or item.rect), suits=suits
        ):
            treatments.fill(self._run, key, self._goals.means.get(None))

    def pour(self, thing: Thing, place: Thing) -> list[str]:
        """The ids of what was poured into."""
        run, goals = self._run, self._goals

        def suits(item: Item) -> bool:
            return takes_liquid(self._world.kind(item))

        if selection.is_operator(self._world, place):
            raise ImpossibleError(
                "I need something to pour it into. Name a cup, and I'll bring it to you."
            )
        targets = []
        if means_all(place) or place.count > 1:
            targets = [item.id for item in goals.chooser.places(place, suits, avoiding=thing)]
        elif not selection.is_wildcard(self._world, place) or place.relation:
            targets = [self._placer.holder(place, thing, suits)]

        def is_empty(item: Item) -> bool:
            return not item.liquid and not self._world.contents(item.id)

        def has_something(item: Item) -> bool:
            kind = self._world.kind(item)
            if item.rect and item.kind == thing.head:
                return True
            return treatments.can_fill(kind) if item.rect else not is_empty(item)

        for key in goals.each(
            thing,
            done=is_empty,
            suits=has_something,
            narrow=lambda items: [item for item in items if not is_empty(item)] or items,
        ):
            targets = targets or [treatments.drain_for(run, self._world[key]).id]
            self._share(key, targets)
        return targets

    def _share(self, key: str, targets: list[str]) -> None:
        liquid = self._world[key].liquid
        for served, target in enumerate(targets):
            if liquid and not self._world[key].liquid:
                raise ImpossibleError(
                    f"There is enough {liquid} for only {served} of the {len(targets)}."
                )
            self._pour_one(self._world[key], target)

    def _pour_one(self, item: Item, target: str) -> None:
        world, kind = self._world, self._world.kind(item)
        into, contents = self._run.whole(target), world.contents(item.id)
        draining = Trait.DRAIN in world.kind(into) and world.kind(into).holds_things
        if Trait.BIN in kind:
            raise ImpossibleError(
                f"I can't empty {the(world, item)}: what is thrown away stays there."
            )
        if item.rect and (draining or treatments.can_fill(kind) or not contents):
            if not treatments.can_fill(kind) or into.rect:
                raise ImpossibleError(
                    f"I can't tip out {the(world, item)}. Tell me where to put what is {kind.preposition} it."
                )
            treatments.fill(self._run, target, item.id)
        elif item.liquid and treatments.is_full_of(world, into, item.liquid) and into != item:
            self._run.notes.append(capitalised(f"{the(world, into)} is already full."))
        elif item.liquid:
            self._goals.asked_for.add((LossKind.SPILLED, item.id, True))
            self._run.pour(item.id, target)
        elif contents:
            for content in contents:
                self._run.move(content.id, target)
        elif not (draining and Trait.VESSEL in kind):
            raise ImpossibleError(nothing_to_pour(self._world, item))
