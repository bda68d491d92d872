"""Random programs about the things of a world, for benchmarks and property tests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from robot_sim.language.program import (
    ANYTHING,
    ANYWHERE,
    ME,
    Action,
    Condition,
    Program,
    Relation,
    Thing,
)
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning import selection, treatments
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.state import Item, World

_VERBS = [verb for verb in Verb if not verb.is_question] + [Verb.PUT] * 6 + [Verb.POUR] * 2
_PLACES: dict[Verb, Callable[[Kind], bool]] = {
    Verb.OPEN: lambda kind: kind.opens,
    Verb.CLOSE: lambda kind: kind.opens,
    Verb.SWITCH_ON: lambda kind: Trait.DEVICE in kind,
    Verb.SWITCH_OFF: lambda kind: Trait.DEVICE in kind,
    Verb.EXAMINE: lambda kind: Trait.LAMP in kind,
    Verb.POUR: lambda kind: Trait.VESSEL in kind or Trait.DRAIN in kind,
}
_THINGS: dict[Verb, Callable[[Item, Kind], bool]] = {
    Verb.POUR: lambda item, _: bool(item.liquid),
    Verb.FILL: lambda _, kind: Trait.VESSEL in kind,
    Verb.SLICE: lambda _, kind: Trait.SLICEABLE in kind,
    Verb.HEAT: lambda _, kind: Trait.FOOD in kind or Trait.VESSEL in kind,
    Verb.WASH: lambda item, kind: kind.portable or item.dirty,
    Verb.PUT_BACK: lambda item, _: item.came_from is not None,
}
_MEANS = {
    Verb.SLICE: treatments.can_cut,
    Verb.HEAT: treatments.can_heat,
    Verb.CHILL: treatments.can_chill,
    Verb.WASH: treatments.can_wash,
    Verb.FILL: treatments.can_fill,
}
_SIDES = [relation for relation in Relation if relation.has_landmark]


def random_program(rng: Random, world: World) -> Program:
    """One to three actions, most of which make sense."""
    maker = _Maker(rng, world)
    verbs = rng.choices(_VERBS, k=rng.choice((1, 1, 1, 2, 3)))
    return Program(tuple(maker.action(verb, later=bool(n)) for n, verb in enumerate(verbs)))


def random_question(rng: Random, world: World) -> Program:
    return Program(
        (_Maker(rng, world).action(rng.choice(sorted(verb for verb in Verb if verb.is_question))),)
    )


def feasible_plans(rng: Random, world: World) -> Iterator[tuple[Program, Plan]]:
    """Without end. Where a description fits several things, any of them is taken."""
    while True:
        program = random_program(rng, world)
        try:
            try:
                plan = make_plan(program, world)
            except AmbiguousError:
                program = program.rewrite(lambda part: replace(part, whichever=not part.every))
                plan = make_plan(program, world)
        except (AmbiguousError, ImpossibleError):
            continue
        yield program, plan


class _Maker:
    def __init__(self, rng: Random, world: World) -> None:
        self._rng, self._world = rng, world

    def action(self, verb: Verb, *, later: bool = False) -> Action:
        rng = self._rng
        args = [self._thing(verb) if r is Role.THING else self._place(verb) for r in verb.roles]
        if later and rng.random() < 0.3:
            args[0] = Thing(rng.choice(("it", "them")))
        if verb is Verb.IS:
            args[1] = replace(self._thing(verb), head="it", every=False, count=1, excepting=())
        means = None
        if verb in _MEANS and rng.random() < 0.5:
            means = Thing(self._item(lambda _, kind: _MEANS[verb](kind)).kind)
        pieces = rng.randint(2, 6) if verb is Verb.SLICE and rng.random() < 0.3 else None
        return Action(verb, tuple(args), means, pieces)

    def _item(self, suits: Callable[[Item, Kind], bool]) -> Item:
        items: Sequence[Item] = list(self._world)
        if self._rng.random() < 0.85:
            items = selection.preferring(items, lambda item: suits(item, self._world.kind(item)))
        return self._rng.choice(items)

    def _landmark(self) -> Thing:
        return Thing(self._rng.choice([ME, *(item.kind for item in self._world)]))

    def _thing(self, verb: Verb, *, inner: bool = False) -> Thing:
        rng, world = self._rng, self._world
        item = self._item(_THINGS.get(verb, lambda _, kind: kind.portable))
        kind, holder = world.kind(item), world.items.get(item.place)
        thing = Thing(item.kind, states=frozenset(s for s in State if rng.random() < 0.05))
        if kind.groups and rng.random() < 0.1:
            thing = replace(thing, head=rng.choice(sorted(kind.groups)))
        if rng.random() < 0.08:
            true = [c for c in Condition if selection.holds(world, item, c)]
            thing = replace(thing, conditions=frozenset({rng.choice([*true, *true, *Condition])}))
        if rng.random() < 0.06:
            relation = rng.choice(list(Relation))
            mark = self._landmark() if relation.has_landmark else None
            thing = replace(thing, relation=relation, landmark=mark)
        luck = rng.random()
        if luck < 0.15 and not inner and kind.holds_things:
            return replace(thing, containing=self._thing(Verb.PUT, inner=True))
        if 0.15 <= luck < 0.2 and holder:
            spared = (Thing(item.kind),) if rng.random() < 0.5 else ()
            return Thing(ANYTHING, source=Thing(holder.kind), every=True, excepting=spared)
        return replace(thing, every=luck > 0.92, count=2 if 0.84 < luck <= 0.92 else 1)

    def _place(self, verb: Verb) -> Thing:
        rng, suits = self._rng, _PLACES.get(verb, lambda kind: kind.holds_things)
        place, luck = Thing(self._item(lambda _, kind: suits(kind)).kind), rng.random()
        if verb is Verb.GO and luck < 0.2:
            return Thing(ME)
        if verb is Verb.PUT and luck < 0.25:
            head = ANYWHERE if luck < 0.2 else place.head
            return Thing(head, relation=rng.choice(_SIDES), landmark=self._landmark())
        if verb is Verb.PUT and luck < 0.3:
            return Thing(ANYWHERE)
        return replace(place, head=ANYTHING, every=True) if luck > 0.97 else place
