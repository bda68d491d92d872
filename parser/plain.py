"""What a program means in a plain world, where things of one kind are all alike."""

from dataclasses import replace

from robot_sim.language.canonical import canonical
from robot_sim.language.program import ANYWHERE, NO_KIND, Action, Program, Thing
from robot_sim.language.verbs import State, Verb

HARMLESS_PLACE = "counter"
_GOING_ON = {
    Verb.PICK, Verb.PUT, Verb.PUT_AWAY, Verb.GIVE, Verb.DROP, Verb.EXAMINE, Verb.HEAT, Verb.CHILL,
    Verb.WASH,
}  # fmt: skip


def plain_program(
    program: Program, holding: str | None = None, surface: str = HARMLESS_PLACE
) -> Program:
    """Without what a list of kinds can't bear out: colours, sources, positions, conditions, tools.

    `it` is what the robot holds, and a place that only a landmark gives is `surface`. One
    slice and all the slices count as the same.
    """

    def plain(thing: Thing) -> Thing:
        head = {"it": holding or "it", ANYWHERE: surface}.get(thing.head, thing.head)
        thing = replace(thing, head=head)
        return thing if head in NO_KIND else replace(_bare(thing), conditions=frozenset())

    actions = (Action(a.verb, a.rewrite(plain).args) for a in by_the_slice(program).actions)
    if program.is_question:
        return Program(tuple(actions))
    return by_the_slice(canonical(Program(tuple(actions))))


def by_the_slice(program: Program) -> Program:
    """Folds "slice it and cook it" into "cook a slice", as labels for a list of kinds have it."""
    actions: list[Action] = []
    for action in program.actions:
        cut = actions[-1] if actions else None
        if cut and (piece := _slice_for(cut, action)):
            actions[-1] = replace(action, args=(piece, *action.args[1:]))
        else:
            actions.append(action)
    return canonical(Program(tuple(actions)))


def _slice_for(cut: Action, then: Action) -> Thing | None:
    """One slice of what `cut` slices, if `then` goes on with all of it."""
    if cut.verb is not Verb.SLICE or cut.pieces or then.verb not in _GOING_ON:
        return None
    whole, again = cut.args[0], then.args[0]
    unstated = replace(again, states=frozenset())
    same = unstated in (Thing("it"), Thing("them"), replace(whole, states=frozenset()))
    states = whole.states | again.states
    if not same or whole.every or whole.conditions or {State.HOT, State.COLD} <= states:
        return None
    return replace(whole, states=states | {State.SLICED})


def without_descriptions(program: Program) -> Program:
    """Without what only picks one thing from others of its kind: colour, source, landmark, blade."""
    if program.is_question or any(action.verb is Verb.GO for action in program.actions):
        return program
    bare = program.rewrite(lambda t: t if t.head in NO_KIND or t.every or t.excepting else _bare(t))
    return Program(
        tuple(replace(a, means=None) if a.verb is Verb.SLICE else a for a in bare.actions)
    )


def _bare(thing: Thing) -> Thing:
    return replace(thing, color=None, source=None, relation=None, landmark=None)
