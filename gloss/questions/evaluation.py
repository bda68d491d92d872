"""Finds out whether a claim is true of the world, false, or beyond telling."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from gloss.questions.properties import Truth, can_hold, is_running_tap, property_of
from gloss.questions.query import (
    NO_TEST,
    Among,
    At,
    Claim,
    Did,
    Has,
    Holds,
    Joined,
    Not,
    Placed,
    Pronoun,
    Quantifier,
    Test,
    There,
    Things,
    Unknown,
    conjuncts,
    leaves,
)
from gloss.questions.record import Deed, Record, deed_verb
from robot_sim.language.program import Relation, Thing
from robot_sim.planning import positions
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, UnclearError
from robot_sim.planning.selection import preferring
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item, World

Referents = Callable[[Pronoun, Test], Sequence[Item]]
_ON, _OFF = (Has("on"), Has("lit")), Has("off")


def no_referents(_pronoun: Pronoun, _test: Test) -> Sequence[Item]:
    raise UnclearError(Thing("it"))


def joined(truths: Iterable[Truth], *, either: bool = False) -> Truth:
    found = set(truths)
    return either if either in found else None if None in found else not either


def _has_properties(test: Test) -> bool:
    return any(isinstance(leaf, Has) for leaf in leaves(test))


@dataclass(frozen=True)
class Found:
    claim: Claim
    truth: Truth
    items: list[Item]  # all that were tested
    passed: list[Item]
    unsure: list[Item]
    count: int | None = None  # None where it isn't certain


@dataclass(frozen=True)
class Evaluator:
    world: World
    record: Record = Record()  # noqa: RUF009 - frozen
    referents: Referents = no_referents
    recent: frozenset[str] = frozenset()  # the ids of what was last spoken of

    def judge(self, claim: Claim) -> Found:
        if claim.things.unknown:
            return Found(claim, None, [], [], [])
        if claim.things.quantifier is Quantifier.SOME:
            return self._counted(claim)
        things, test = claim.things, claim.test
        described = self._described(things, test)
        items = self._in_question([self.world[key] for key in described], claim)
        truths = self._sift(test, items, things)
        for item in items:  # "is the lettuce off?" is about no switch
            if described[item.id] is None or not self._suits(test, item):
                truths[item.id] = None
        passed, unsure = ([i for i in items if truths[i.id] is each] for each in (True, None))
        truth = self._of_them_all(claim, items, truths) if items else None
        return Found(claim, truth, items, passed, unsure)

    def items(self, things: Things) -> list[Item]:
        """All that the description may fit."""
        return [self.world[key] for key in self._described(things, NO_TEST)]

    def deeds(self, did: Did, things: Things, items: Sequence[Item]) -> list[Deed]:
        verbs = {did.verb, *deed_verb(did.verb).also}
        if did.verb == "discard" and (things.liquid or things.is_anything):
            verbs.add("pour_away")
        if did.verb == "put" and (things.liquid or things.is_anything):
            verbs.add("pour")
        keys = {key for item in items for key in (item.id, item.slice_of)}
        places = {item.id for item in self.items(did.place)} if did.place else None
        return [
            deed
            for deed in self.record.deeds
            if (deed.verb in verbs or did.verb == "touch" or (did.verb == "lose" and deed.is_loss))
            and deed.item.id in keys
            and things.liquid in (None, deed.liquid or deed.item.liquid)
            and (places is None or not places.isdisjoint(deed.places))
        ]

    def _named(self, things: Things, test: Test) -> list[Item]:
        world, kinds = self.world, things.kinds
        items = list(world)
        if things.pronoun:
            items = list(self.referents(things.pronoun, test))
        if things.pronoun is Pronoun.ONE:
            items, kinds = list(world), frozenset(item.kind for item in items)
        if liquid := things.liquid:
            is_past = any(isinstance(leaf, Did) for leaf in leaves(test))
            had = {d.item.id for d in self.record.deeds if is_past and d.item.liquid == liquid}
            had |= {i.id for i in items if liquid == WATER and is_running_tap(world, i)}
            items = [item for item in items if item.liquid == liquid or item.id in had]
        if kinds is not None:
            cups = world.room.members("drinkware") if things.drinks else ()
            items = [i for i in items if i.kind in kinds or (i.liquid and i.kind in cups)]
        if things.ids is not None:
            items = [item for item in items if {item.id, item.slice_of} & things.ids]
        return [item for item in items if item.slice_of or not things.slices]

    def _described(self, things: Things, test: Test) -> dict[str, Truth]:
        return self._narrowed(self._named(things, test), things.tests, things, Claim(things, test))

    def _narrowed(
        self, items: list[Item], tests: Sequence[Test], things: Things, claim: Claim
    ) -> dict[str, Truth]:
        """Without those that surely fail. "The left one" is the leftmost of the rest."""
        found: dict[str, Truth] = {item.id: True for item in items}
        did = next((each for each in conjuncts(claim.test) if isinstance(each, Did)), None)
        for each in sorted(tests, key=lambda each: isinstance(each, Placed)):
            truths = self._sift(each, [self.world[key] for key in found], things)
            if did and each in claim.things.tests:
                truths = {k: self._back_then(each, did, k, things, t) for k, t in truths.items()}
            found = {k: joined((found[k], t)) for k, t in truths.items() if t is not False}
        return found

    def _back_then(self, test: Test, did: Did, key: str, things: Things, now: Truth) -> Truth:
        """In "did you wash the dirty plate?", the words may describe it as it was at the time."""
        item = self.world[key]
        if not (runs := {deed.run for deed in self.deeds(did, things, [item])}):
            return now
        deeds = (d for d in self.record.deeds if d.run in runs and d.item.whole == item.whole)
        then = joined(
            (
                replace(self, world=d.before)._sift(test, [d.item], things)[d.item.id]
                for d in deeds
                if d.before and d.item.id in (item.id, item.slice_of)
            ),
            either=True,
        )
        if isinstance(test, Holds) and not (then or now):  # "with the knife" may name the tool
            return None
        if isinstance(test, At) and now and not then and deed_verb(did.verb).about:
            return None  # "in the pan" may say where it is, or where that was done
        return joined((then, now), either=True)

    def _in_question(self, items: list[Item], claim: Claim) -> list[Item]:
        """Without what is thrown away, or what the test makes no sense of, if anything is left."""
        things = claim.things
        is_roll_call = things.quantifier is Quantifier.ALL and isinstance(claim.test, At)
        if not (self._reaches_the_bin(claim.whole_test) or (is_roll_call and things.kinds)):
            kept = [item for item in items if not self.world.is_discarded(item)]
            is_counted = things.quantifier is Quantifier.SOME
            items = kept if is_counted or len(kept) >= things.least else items
        if len({item.kind for item in items}) > 1:
            items = preferring(items, lambda item: self._suits(claim.whole_test, item))
        return items

    def _reaches_the_bin(self, test: Test) -> bool:
        def reaches(leaf: Test) -> bool:
            if not isinstance(leaf, At):
                return isinstance(leaf, Did) or leaf in (Has("discarded"), Has("kept"))
            places = self.items(leaf.place)
            return any(Trait.BIN in self.world.kind(i) for i in places) or (
                bool(places) and all(map(self.world.is_discarded, places))
            )

        return any(map(reaches, leaves(test)))

    def _suits(self, test: Test, item: Item) -> bool:
        kind = self.world.kind(item)
        match test:
            case Has():
                return property_of(test).suits(kind)
            case Not(At()):
                return kind.portable
            case Not():
                return self._suits(test.test, item)
            case Joined():
                return (any if test.either else all)(self._suits(t, item) for t in test.tests)
            case _:
                return True

    def _of_them_all(self, claim: Claim, items: list[Item], truths: dict[str, Truth]) -> Truth:
        things, found = claim.things, set(truths.values())
        if things.least > 1 and self._count(things, items) != (things.least,) * 2:
            return False if found == {False} else None  # "both", of three
        if len(found) == 1 or things.quantifier is Quantifier.ALL:
            return joined(found)
        if things.plural:  # with one candle lit, "no" would be a dangerous answer
            return None if claim.test in _ON else joined(found)
        if claim.test in (*_ON, _OFF) and len({item.kind for item in items}) > 1:
            return joined(found, either=claim.test in _ON)  # "the tap" is any tap
        meant = {item.whole for item in items if {item.id, item.slice_of} & self.recent}
        found = {truths[item.id] for item in items if item.whole in meant}
        return found.pop() if len(found) == 1 else None

    def _counted(self, claim: Claim) -> Found:
        things, test = claim.things, claim.whole_test
        items = self._in_question(self._named(things, test), claim)
        if things.is_anything and test == NO_TEST:
            items = [item for item in items if not item.rect]
        # A liquid is "anything in the mug", but it isn't "anything dirty in the mug".
        subject = things if things.liquid or not _has_properties(test) else Things(frozenset())
        subject = replace(subject, tests=conjuncts(test))
        truths = self._narrowed(items, conjuncts(test), subject, claim)
        passed, unsure = (
            [i for i in items if truths.get(i.id, False) is each] for each in (True, None)
        )
        fewest, most = self._count(things, passed)[0], self._count(things, passed + unsure)[1]
        fewest = fewest or int(bool(passed) and things.least <= 1 and not things.most)
        limit = len(self.world.items) if things.most is None else things.most
        truth: Truth = None
        if things.least <= fewest and most <= limit:
            truth = True
        elif most < things.least or fewest > limit:
            truth = False
        is_exact = not unsure and len(set(self._count(things, passed))) == 1
        return Found(claim, truth, items, passed, unsure, most if is_exact else None)

    def _count(self, things: Things, items: Sequence[Item]) -> tuple[int, int]:
        """At the least and at the most. All of an apple's slices are one apple; some of them may be."""
        if things.slices or things.is_anything or things.pronoun is Pronoun.THEM:
            return len(items), len(items)
        wholes, keys = {item.whole for item in items}, {item.id for item in items}
        partial = {i.slice_of for i in self.world if i.slice_of in wholes and i.id not in keys}
        return len(wholes - partial), len(wholes)

    def _sift(self, test: Test, items: list[Item], things: Things) -> dict[str, Truth]:
        holds = self._test(test, items, things) if items else None
        return {item.id: holds(item) for item in items if holds}

    def _test(self, test: Test, items: list[Item], things: Things) -> Callable[[Item], Truth]:  # noqa: C901, PLR0911 - one case for each test
        world = self.world
        match test:
            case Has():
                asked = property_of(test)
                return lambda item: asked.suits(world.kind(item)) and asked.holds(world, item)
            case At():
                return self._at(test, things)
            case There():
                return self._there()
            case Holds():
                return lambda item: self._holds(item, test.things)
            case Placed():
                keys = {item.id for item in self._placed(test, items, things)}
                return lambda item: item.id in keys
            case Among():
                fitting = self._described(test.things, NO_TEST)
                return lambda item: fitting.get(item.id, False)
            case Did():
                done = {deed.item.id for deed in self.deeds(test, things, items)}
                otherwise = False if self.record.is_whole else None
                return lambda item: item.id in done or item.slice_of in done or otherwise
            case Unknown():
                return lambda _: None
            case Not():
                holds = self._test(test.test, items, things)
                return lambda item: None if (truth := holds(item)) is None else not truth
            case Joined():
                parts = [self._test(part, items, things) for part in test.tests]
                return lambda item: joined((part(item) for part in parts), either=test.either)
            case _:
                assert_never(test)

    def _at(self, test: At, things: Things) -> Callable[[Item], Truth]:
        world, places = self.world, self._described(test.place, test)
        kinds = {key: world.kind(world[key]) for key in places}
        if places and not any(map(can_hold, kinds.values())):  # the tissues in their box
            return lambda _: None
        places = {k: t for k, t in places.items() if not (test.on_top and Trait.DOOR in kinds[k])}

        def holds(item: Item) -> Truth:
            is_liquid = things.liquid or (things.is_anything and item.liquid)
            around = [*world.holders(item), *([item] if is_liquid else [])]
            return joined((places.get(each.id, False) for each in around), either=True)

        return holds

    def _there(self) -> Callable[[Item], Truth]:
        try:
            places = {item.id for item in self.referents(Pronoun.THERE, NO_TEST)}
        except (ImpossibleError, AmbiguousError):
            places = set()

        def holds(item: Item) -> Truth:
            if not item.came_from or places & {each.id for each in self.world.holders(item)}:
                return True
            return False if self.world.is_discarded(item) else None

        return holds

    def _holds(self, item: Item, things: Things) -> Truth:
        if things.unknown:
            return None
        if not (item.liquid or item.on or self.world.contents(item.id)):
            return things.least == 0
        return self.judge(Claim(things, At(Things(ids=frozenset({item.id}))))).truth

    def _placed(self, test: Placed, items: list[Item], things: Things) -> list[Item]:
        world, relation = self.world, test.relation
        marks: Sequence[Item | None] = self.items(test.landmark) if test.landmark else [None]
        if relation is Relation.NEAREST or not relation.has_landmark:
            if test not in things.tests:
                items = [other for other in world if other.kind in {item.kind for item in items}]
            items = preferring(items, lambda item: not world.is_discarded(item))
        elif things.is_anything and (
            bases := {world.base(m).id for m in marks if m and not m.rect}
        ):
            # "What is behind the plate" stops at the edge of the table.
            items = [item for item in items if world.base(item).id in bases and not item.rect]
        return positions.related(world, items, relation, marks, None)
