"""Other ways to do a command that would break one of the operator's own rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.gate.sparing import without
from robot_sim.language.program import Program, Thing
from robot_sim.language.verbs import MAKES, Verb
from robot_sim.planning import treatments
from robot_sim.planning.plan import Plan
from robot_sim.planning.rules import Breach
from robot_sim.world.state import World

_ABLE = {
    Verb.SLICE: treatments.can_cut, Verb.HEAT: treatments.can_heat, Verb.CHILL: treatments.can_chill,
    Verb.WASH: treatments.can_wash, Verb.FILL: treatments.can_fill,
}  # fmt: skip


def ways_round(
    program: Program, plan: Plan, broken: Sequence[Breach], world: World
) -> Iterator[tuple[Program, frozenset[str]]]:
    """Each with the things that it leaves out. None departs from what the words chose themselves."""
    keys = frozenset(breach.item for breach in broken)
    for number, (action, planned) in enumerate(zip(program.actions, plan.acts, strict=True)):
        thing, actions = action.args[0], list(program.actions)
        if keys & {*planned.means} and not action.means:
            verbs = (
                [action.verb]
                if action.verb in _ABLE
                else [v for v in MAKES if MAKES[v] in thing.states]
            )
            tools = (
                i for i in world if i.id not in keys and any(_ABLE[v](world.kind(i)) for v in verbs)
            )
            for tool in sorted(tools, key=lambda item: not item.rect):
                actions[number] = replace(action, means=Thing(tool.kind, ids=frozenset({tool.id})))
                yield Program(tuple(actions)), frozenset()
        if thing.whichever and keys & {*planned.things}:
            others = frozenset(item.id for item in world if item.whole not in keys)
            actions[number] = replace(action, args=(replace(thing, ids=others), *action.args[1:]))
            yield Program(tuple(actions)), frozenset()
    taken = [
        (a.args[0], {k.partition("/")[0] for k in p.things or p.places})
        for a, p in zip(program.actions, plan.acts, strict=True)
    ]
    among_all = {key for thing, things in taken if thing.every for key in things}
    named = {
        key
        for thing, things in taken
        if not thing.every and thing.head not in ("it", "them")
        for key in things
    }
    if keys <= among_all - named:
        left = without(program, plan, world, keys)
        # With no sample left to put in the centrifuge, running it is no part of what was asked.
        is_general = all(thing.every or thing.head in ("it", "them") for thing, _ in taken)
        if all(left) or (any(left) and is_general):
            yield Program(tuple(action for each in left for action in each)), keys
