"""Puts things where an action says: in a place, beside something, back, or away."""

from collections.abc import Iterator
from dataclasses import replace

from robot_sim.language.program import Relation, Thing
from robot_sim.language.verbs import State
from robot_sim.planning import destinations, positions, selection
from robot_sim.planning.choosing import Test
from robot_sim.planning.goals import Goals
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, NothingFoundError
from robot_sim.planning.skills import DryRun
from robot_sim.world import spots
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import the
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, Location, World


class Placer:
    def __init__(self, run: DryRun, goals: Goals) -> None:
        self._run, self._goals = run, goals

    @property
    def _world(self) -> World:
        return self._run.world

    def put(self, thing: Thing, place: Thing) -> list[str]:
        """The ids of the places where the things went."""
        world = self._world
        if selection.is_operator(world, place):
            return self.put_in(thing, OPERATOR)
        if selection.is_floor(world, place):
            return self._put_beside(thing, place) if place.landmark else self.put_in(thing, FLOOR)
        anywhere = selection.is_wildcard(world, place) and place.ids is None
        if place.landmark and (anywhere or place.relation is not Relation.NEAREST):
            return self._put_beside(thing, place, anywhere=anywhere)
        if anywhere and not (place.color or place.conditions or place.source):
            return self._put_down(thing, place)
        return self.put_in(thing, self.holder(place, thing, self._holds_things))

    def put_in(self, thing: Thing, place: str) -> list[str]:
        for key in self._carried(thing, place):
            self._goals.ask_for(LossKind.DISCARDED, key)
            self._goals.things[-1] = self._goals.fitted(key, place)[0]
            self._run.move(self._goals.things[-1], place)
        return [place]

    def holder(self, place: Thing, thing: Thing, suits: Test) -> str:
        """A dirty one is washed first, if a clean one was asked for."""
        item = self._goals.chooser.place(place, suits, avoiding=thing)
        if State.CLEAN in place.states and item.dirty:
            self._run.notes.append(f"I'll wash {the(self._world, item)} first.")
            self._goals.make(item.id, State.CLEAN)
        return item.id

    def put_back(self, thing: Thing) -> list[str]:
        def is_back(item: Item) -> bool:
            return item.came_from in (None, Location(item.place, item.at))

        places = []
        for key in self._goals.each(
            thing, done=is_back, narrow=lambda items: [i for i in items if not is_back(i)]
        ):
            world, item = self._world, self._world[key]
            origin = item.came_from or Location(item.home or item.place)
            if not item.came_from and origin.place != item.place:
                self._run.notes.append(f"I haven't moved {the(world, item)}, so I'll put it away.")
            self._check_usable(item, origin.place, "came from")
            if not is_back(item):
                self._run.fetch(key)
            taken = origin.at and not spots.is_free(self._world, item, origin.place, origin.at)
            self._run.move(key, origin.place, None if taken else origin.at)
            places.append(origin.place)
        return places

    def put_away(self, thing: Thing) -> list[str]:
        def is_away(item: Item) -> bool:
            return item.place == item.home

        places = []
        for key in self._goals.each(
            thing, done=is_away, narrow=lambda items: [i for i in items if not is_away(i)]
        ):
            item = self._world[key]
            home = item.home or (item.came_from and item.came_from.place)
            if not home:
                raise ImpossibleError(
                    f"I don't know where to keep {the(self._world, item)}. Name a place."
                )
            self._check_usable(item, home, "belongs")
            self._run.move(key, home)
            places.append(home)
        return places

    def _check_usable(self, item: Item, place: str, relation: str) -> None:
        world = self._world
        if place in world.items and world.is_discarded(world[place]):
            raise ImpossibleError(
                f"Where {the(world, item)} {relation}, {the(world, world[place])}, "
                "has been thrown away. Name another place."
            )

    def _holds_things(self, item: Item) -> bool:
        return self._world.kind(item).holds_things

    def _carried(
        self, thing: Thing, place: str | None = None, landmark: str | None = None
    ) -> Iterator[str]:
        """What lies in another of the things goes along in it. What was excepted is taken out first."""
        world = self._world

        def outermost(items: list[Item]) -> list[Item]:
            if thing.head in world.room.kinds:
                return items
            keys = {item.id for item in items}.difference((place, landmark))
            return [
                i for i in items if i.id in keys and not any(h.id in keys for h in world.holders(i))
            ] or items

        holder = world.items.get(place or "")
        cooks = bool(holder and world.kind(holder).traits & {Trait.SLOTS, Trait.OVENPROOF})

        def done(item: Item) -> bool:
            return place in (item.place, item.id) or item.id == landmark or (cooks and item.cooked)

        for key in self._goals.each(
            thing,
            done=done,
            narrow=outermost,
        ):
            if thing.excepting:
                for item in selection.excepted(self._world, self._world.all_contents(key), thing):
                    self._run.set_aside(item.id)
            yield key

    def _put_down(self, thing: Thing, place: Thing) -> list[str]:
        """On the nearest worktop but the one that it is on."""
        places = []
        for key in self._carried(thing):
            world, item = self._world, self._world[key]
            tops = [top for top in destinations.worktops(world) if top.id != world.base(item).id]
            self._run.fetch(key)
            top = self._run.nearest(selection.among(world, tops, replace(place, head="it")))
            places.append(top.id if top else FLOOR)
            self._run.move(key, places[-1])
        return places

    def _put_beside(self, thing: Thing, place: Thing, *, anywhere: bool = False) -> list[str]:
        assert place.landmark
        assert place.relation
        run, mark, on = self._run, None, None
        if not selection.is_operator(self._world, place.landmark):
            mark = self._landmark(place.landmark, place.relation, thing).id
        floor = selection.is_floor(self._world, place)
        if not (anywhere or floor):
            on = self._world.base(self._world[mark]) if mark else None
            if not on or on.id == mark or not selection.fits(self._world, on, place):
                on = self._named_place(place, thing)
                if on not in destinations.worktops(self._world):  # the relation only told which one
                    return self.put_in(thing, on.id)
        places = []
        for key in self._carried(thing, landmark=mark):
            if mark and self._world[key] in (
                run.whole(mark),
                *self._world.holders(self._world[mark]),
            ):
                raise ImpossibleError(
                    f"I can't put {the(self._world, self._world[key])} beside itself."
                )
            run.fetch(key)
            world = self._world
            landmark, surface = (
                world[mark] if mark else None,
                on.id if on else FLOOR if floor else None,
            )
            spot = destinations.beside(world, world[key], place.relation, landmark, surface)
            run.move(key, spot.place, spot.at)
            places.append(spot.place)
        return places

    def _landmark(self, landmark: Thing, relation: Relation, thing: Thing) -> Item:
        """Things that stand together are one landmark: "left of the candles" is left of them all."""
        world, chooser = self._world, self._goals.chooser
        items = selection.candidates(world, landmark)
        moved = [item for item in items if thing.head == landmark.head or item.place == HAND]
        if not (moved or landmark.states) and positions.stand_together(world, items):
            return positions.outermost(world, items, relation)
        if not moved and (rivals := selection.rival_landmarks(world, landmark)):
            raise AmbiguousError(tuple(rivals), landmark)
        return chooser.place(landmark, lambda _: True, avoiding=thing)

    def _named_place(self, place: Thing, thing: Thing) -> Item:
        """In "on the desk, in front of the lamp" the desk itself need not be in front of the lamp."""
        try:
            return self._world[self.holder(place, thing, self._holds_things)]
        except NothingFoundError:
            plain = replace(place, relation=None, landmark=None)
            tops = selection.among(self._world, destinations.worktops(self._world), plain)
            if len(tops) != 1:
                raise
            return tops[0]
