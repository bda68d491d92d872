"""Wrong programs that are one step from a right one, as a parser that half reads would give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from robot_sim.language.program import Action, Program, Thing
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.world.state import World
from tests.harness.random_programs import random_program

_Corruption = Callable[[Random, list[Action], World], list[Action]]
_OPPOSITE = {
    Verb.OPEN: Verb.CLOSE, Verb.SWITCH_ON: Verb.SWITCH_OFF, Verb.HEAT: Verb.CHILL,
    Verb.PICK: Verb.DROP, Verb.PUT_BACK: Verb.PUT_AWAY,
}  # fmt: skip
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


def corrupted(rng: Random, program: Program, world: World) -> Iterator[tuple[str, Program]]:
    """At most one of each sort, with its name. It may be impossible, or come to the same."""
    for name, corrupt in CORRUPTIONS.items():
        actions = tuple(corrupt(rng, list(program.actions), world))
        if actions and actions != program.actions:
            yield name, Program(actions)


def _with_argument(
    rng: Random, actions: list[Action], change: Callable[[Thing], Thing]
) -> list[Action]:
    at = rng.randrange(len(actions))
    args = list(actions[at].args)
    which = rng.randrange(len(args))
    args[which] = change(args[which])
    actions[at] = replace(actions[at], args=tuple(args))
    return actions


def _swap(rng: Random, actions: list[Action], world: World) -> list[Action]:
    """Another thing, place, colour, verb or tool."""
    at, item = rng.randrange(len(actions)), rng.choice(list(world))
    action, choice = actions[at], rng.random()
    if choice < 0.25:
        verbs = [
            verb
            for verb in _OPPOSITE.keys() | {Verb.SLICE, Verb.WASH, Verb.GIVE}
            if verb.roles == action.verb.roles
        ]
        actions[at] = Action(rng.choice(sorted(verbs) or [action.verb]), action.args)
    elif choice < 0.4 and action.verb is Verb.PUT:
        actions[at] = replace(action, args=(action.args[0], Thing("garbage_can")))
    elif choice < 0.6 and action.means:
        actions[at] = replace(action, means=Thing(item.kind))
    else:
        alike = [i for i in world if i.kind == action.args[0].head and action.args[0].color]
        other = rng.choice(alike) if alike and choice < 0.8 else item
        return _with_argument(
            rng, actions, lambda _: Thing(other.kind, other.color if alike else None)
        )
    return actions


def _widen(rng: Random, actions: list[Action], world: World) -> list[Action]:
    """All of them, one more of them, or all of their group."""

    def wider(thing: Thing) -> Thing:
        kind = world.room.kinds.get(thing.head)
        groups = sorted(kind.groups) if kind else []
        return rng.choice([
            Thing(thing.head, states=thing.states, every=True),
            Thing(thing.head, states=thing.states, count=thing.count + 1),
            Thing(rng.choice([*groups, "anything"]), source=thing.source, every=True),
        ])  # fmt: skip

    return _with_argument(rng, actions, wider)


def _drop(rng: Random, actions: list[Action], _: World) -> list[Action]:
    """An action, a tool, a number of pieces, or a part of a description."""
    at = rng.randrange(len(actions))
    if len(actions) > 1 and rng.random() < 0.7:
        return actions[:at] + actions[at + 1 :]
    if actions[at].means or actions[at].pieces:
        actions[at] = Action(actions[at].verb, actions[at].args)
        return actions
    return _with_argument(rng, actions, lambda thing: Thing(thing.head, whichever=True))


def _add(rng: Random, actions: list[Action], world: World) -> list[Action]:
    """Another action, on the same thing or not, a treatment, or a means."""
    choice, first = rng.random(), actions[0]
    if choice < 0.15 and first.verb is Verb.HEAT and not first.means:
        return [replace(first, means=Thing(rng.choice(("pan", "pot", "toaster")))), *actions[1:]]
    if choice < 0.3:
        return _with_argument(
            rng, actions, lambda t: replace(t, states=t.states | {rng.choice(list(State))})
        )
    extra = random_program(rng, world).actions[0]
    if choice < 0.7 and first.verb.roles[0] is Role.THING:
        verb = rng.choice([Verb.SLICE, Verb.HEAT, Verb.WASH, Verb.DROP, Verb.GIVE, Verb.PUT])
        extra = Action(verb, (first.args[0], Thing("garbage_can"))[: len(verb.roles)])
    actions.insert(rng.randint(0, len(actions)), extra)
    return actions


def _reverse(rng: Random, actions: list[Action], _: World) -> list[Action]:
    """The order of the actions, a verb, or a thing and its place."""
    if len(actions) > 1 and rng.random() < 0.6:
        return actions[::-1]
    at = rng.randrange(len(actions))
    action = actions[at]
    actions[at] = Action(
        _OPPOSITE.get(action.verb, action.verb), action.args[::-1], action.means, action.pieces
    )
    return actions


CORRUPTIONS: dict[str, _Corruption] = {
    "swap": _swap,
    "widen": _widen,
    "drop": _drop,
    "add": _add,
    "reverse": _reverse,
}
