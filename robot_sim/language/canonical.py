"""One meaning, one program: folds a sequence that has a shorter twin."""

from dataclasses import replace

from robot_sim.language.program import PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import MAKES, Role, State, Verb
from robot_sim.world.kinds import Trait, shipped_kinds


def canonical(program: Program) -> Program:
    """`(do (heat potato) (put it sink))` becomes `(put (hot potato) sink)`."""
    actions: list[Action] = []
    for action in map(_cut_once, program.actions):
        while actions and (folded := _fold(actions[-1], action)):
            actions.pop()
            action = folded  # noqa: PLW2901 - the fold may fold again with the action before
        actions.append(action)
    return Program(tuple(actions))


def _cut_once(action: Action) -> Action:
    """To cut a slice of a thing is to cut the thing."""
    if action.verb is not Verb.SLICE:
        return action
    thing = action.args[0]
    if thing.count > 1 or thing.every or thing.head in PRONOUNS:
        return action
    return replace(action, args=(replace(thing, states=thing.states - {State.SLICED}),))


def _fold(first: Action, second: Action) -> Action | None:
    # What is sliced and then moved is all of it, whereas `(sliced tomato)` is one slice.
    if first.means or first.verb is Verb.SLICE or second.verb is Verb.PUT_BACK:
        return None
    if first.verb is Verb.GO and first.args[0] in second.args:
        return second
    if first.verb is Verb.PICK and second.verb is Verb.SWITCH_ON and _is_lamp(second.args[0]):
        return Action(Verb.EXAMINE, (first.args[0], second.args[0]))
    if first.verb not in (Verb.PICK, *MAKES) or second.verb.roles[:1] != (Role.THING,):
        return None
    thing, again = first.args[0], second.args[0]
    if again != thing and again not in (Thing("it"), Thing("them")):
        return None
    if first.verb in MAKES:
        state = MAKES[first.verb]
        # "All the clean ones" may be fewer than all, and a means would seem to serve the state.
        if thing.every or thing.conditions or (second.means and second.verb not in MAKES):
            return None
        if second.verb is first.verb or {State.HOT, State.COLD} <= thing.states | {state}:
            return None
        thing = replace(thing, states=thing.states | {state})
    return replace(second, args=(thing, *second.args[1:]))


def _is_lamp(place: Thing) -> bool:
    kind = shipped_kinds().get(place.head)
    return kind is not None and Trait.LAMP in kind
