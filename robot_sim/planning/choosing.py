"""Settles, in the world as the plan has left it so far, which items an argument stands for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from robot_sim.language.program import PRONOUNS, Condition, Thing
from robot_sim.language.verbs import State
from robot_sim.planning import selection
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.refusals import too_few
from robot_sim.planning.selection import preferring
from robot_sim.planning.skills import DryRun
from robot_sim.world.naming import the
from robot_sim.world.state import HAND, OPERATOR, Item, World

Test = Callable[[Item], bool]


def never(_: Item) -> bool:
    return False


def portable(item: Item) -> bool:
    return not item.rect


def means_all(thing: Thing) -> bool:
    return thing.every or (thing.head == "them" and thing.count == 1)


class Chooser:
    """`suits` tells which members of a group an action could be about, and `done` which need none."""

    def __init__(self, run: DryRun) -> None:
        self._run = run

    @property
    def _world(self) -> World:
        return self._run.world

    def pool(
        self, thing: Thing, suits: Test = portable, *, handed_over: bool = False
    ) -> tuple[list[Item], Thing]:
        """The things to choose from, and the description with the goals that they still have to meet.

        "Everything" takes in what the operator has only with `handed_over`.
        """
        world = self._world
        pool = selection.candidates(world, thing, suits)
        if State.CLEAN in thing.states and len({item.dirty for item in pool}) > 1:
            # Where some are dirty, "the clean ones" are the others.
            pool = [item for item in pool if not item.dirty]
            thing = replace(thing, states=thing.states - {State.CLEAN}) if thing.every else thing
        if thing.every:
            pool = preferring(pool, lambda item: not selection.unmet(world, item, thing))
        is_everything = selection.is_wildcard(world, thing) and not (
            thing.source or thing.conditions
        )
        if is_everything and not handed_over:
            pool = preferring(pool, lambda item: world.base(item).place != OPERATOR)
        if thing.head == "vessel" and not thing.every:  # "something to drink from"
            pool = preferring(pool, lambda item: "drinkware" in world.kind(item).groups)
        return pool, thing

    def things(
        self, pool: list[Item], thing: Thing, done: Test, *, one_slice: bool
    ) -> Iterator[list[str]]:
        """One choice at a time: a whole thing, or those of its slices that lie together."""
        keys, number, every = {item.id for item in pool}, 0, means_all(thing)
        taken: set[str] = set()
        while every or number < thing.count:
            # A slice cut on the way is one more to choose from, unless the whole was what was wanted.
            left = [
                item
                for item in self._world
                if (item.id in keys or item.slice_of in keys)
                and item.id not in taken
                and item.slice_of not in taken
            ]
            if not left:
                break
            wanted = len(left) if every else thing.count - number
            together = State.SLICED not in thing.states and not one_slice
            item = self._choose(left, thing, done, wanted)
            item = self._of_the_main_part(item, left, done) if together and not every else item
            chosen = self._pieces(item, thing, left) if together else [item.id]
            yield chosen  # the caller puts the id of a slice in place of a whole that it cut for it
            taken.update(chosen)
            if together and item.slice_of and not every:  # its other slices are no second one
                keys -= {i.id for i in left if i.slice_of == item.slice_of}
            number += 1
        if number < thing.count:
            raise too_few(self._world, thing, number)

    def places(
        self, place: Thing, suits: Test, done: Test = never, avoiding: Thing | None = None
    ) -> list[Item]:
        """One, or as many as it asks for. Of its goals only "clean" is ever brought about."""
        world = self._world
        items = selection.candidates(world, place, suits)
        if place.states - {State.CLEAN} or place.containing:
            wanted = replace(place, states=place.states - {State.CLEAN})
            if not (fitting := [i for i in items if not selection.unmet(world, i, wanted)]):
                raise ImpossibleError(
                    f"That isn't how {the(world, items[0])} is now. Try just its name."
                )
            items = fitting
        items = preferring(items, suits)
        if means_all(place):
            return items
        if State.CLEAN in place.states:
            items = preferring(items, lambda item: not item.dirty)
        if place.head == "vessel":
            items = preferring(items, lambda item: "drinkware" in world.kind(item).groups)
        if avoiding and avoiding.head == place.head:
            items = preferring(items, lambda item: item.id not in (avoiding.ids or ()))
            items = preferring(items, lambda item: not item.liquid and item != world.held)
        if len(items) < place.count:
            raise too_few(world, place, len(items))
        chosen: list[Item] = []
        for wanted_still in range(place.count, 0, -1):
            left = preferring([i for i in items if i not in chosen], lambda item: not done(item))
            chosen.append(selection.choose(world, left, wanted_still, place))
        return chosen

    def place(self, place: Thing, suits: Test, avoiding: Thing | None = None) -> Item:
        items = self.places(place, suits, avoiding=avoiding)
        return selection.choose(self._world, items, thing=place)

    def _choose(self, items: list[Item], thing: Thing, done: Test, wanted: int) -> Item:
        world = self._world
        if thing.states or thing.containing:
            unmet = [selection.unmet(world, item, thing) for item in items]
            fewest = min(unmet)
            items = [item for item, number in zip(items, unmet, strict=True) if number == fewest]
        return selection.choose(world, preferring(items, lambda i: not done(i)), wanted, thing)

    def _of_the_main_part(self, item: Item, left: list[Item], done: Test) -> Item:
        """ "The bread" is the most of its slices that lie together, and not one that was handed over."""
        world = self._world
        slices = [i for i in left if i.whole == item.whole and i.states == item.states]
        slices = preferring(slices, lambda i: not done(i))
        slices = preferring(slices, lambda i: i.place == HAND)
        slices = preferring(slices, lambda i: world.base(i).place != OPERATOR)
        return max(
            slices, key=lambda i: (sum(i.place == other.place for other in slices), i is item)
        )

    def _pieces(self, item: Item, thing: Thing, left: list[Item]) -> list[str]:
        """ "The tomato", once it is sliced, is all its slices that lie together."""
        if not item.slice_of:
            return [item.id]
        # A choice between "the sliced apple" and the whole one is bound to one slice, for them all.
        answered = len(thing.ids or ()) == 1 and thing.head not in PRONOUNS
        near = (
            self._world.contents(item.place)
            if answered and Condition.RAW not in thing.conditions
            else left
        )
        together = [i for i in near if i.slice_of == item.slice_of and i.place == item.place]
        # "The toast" is not the raw slices beside it.
        unmet = selection.unmet(self._world, item, thing)
        return [i.id for i in together if selection.unmet(self._world, i, thing) <= unmet]
