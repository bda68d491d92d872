"""Random programs about the things of a world, for benchmarks and property tests."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from robot_sim.language.program import QUESTIONS, ROLES, Action, Program, Role, State, Thing, Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Pins, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.world.kinds import Trait
from robot_sim.world.state import World

_VERBS = [verb for verb in Verb if verb not in QUESTIONS][:15] + [Verb.PUT] * 5 + [Verb.POUR] * 2
_SUITED = {
    Verb.OPEN: Trait.DOOR, Verb.CLOSE: Trait.DOOR, Verb.SWITCH_ON: Trait.DEVICE,
    Verb.SWITCH_OFF: Trait.DEVICE, Verb.EXAMINE: Trait.LAMP,
}  # fmt: skip


def random_program(rng: Random, world: World) -> Program:
    def thing(verb: Verb, depth: int = 0) -> Thing:
        items = [i for i in world if not i.rect and (verb is not Verb.POUR or i.liquid)] or list(
            world
        )
        item, luck = rng.choice(items), rng.random()
        plain = Thing(item.kind, states=frozenset(s for s in State if rng.random() < 0.07))
        if luck < 0.2 and not depth and world.kind(item).holds_things:
            return replace(plain, containing=thing(Verb.PUT, 1))
        return replace(plain, every=luck > 0.9, count=2 if 0.8 < luck <= 0.9 else 1)

    def place(verb: Verb) -> Thing:
        suited = (
            world.having(_SUITED[verb])
            if verb in _SUITED
            else [i for i in world if world.kind(i).holds_things]
        )
        return Thing(rng.choice(suited if suited and rng.random() < 0.8 else list(world)).kind)

    verbs = rng.choices(_VERBS, k=rng.choice((1, 1, 1, 2, 3)))
    return Program(
        tuple(
            Action(v, tuple(thing(v) if r is Role.THING else place(v) for r in ROLES[v]))
            for v in verbs
        )
    )


def feasible_plans(rng: Random, world: World) -> Iterator[tuple[Program, Plan]]:
    """Without end. Where a description fits several things, one is picked."""
    while True:
        program = random_program(rng, world)
        pins: Pins = ()
        for _ in range(6):
            try:
                yield program, make_plan(program, world, pins)
                break
            except AmbiguousError as error:
                pins = (*pins, frozenset({rng.choice(error.options)}))
            except ImpossibleError:
                break
