"""What a program means in a plain world, where things of one kind are all alike."""

from dataclasses import replace

from robot_sim.language.canonical import canonical
from robot_sim.language.program import ANYWHERE, NO_KIND, Action, Program, Thing
from robot_sim.language.verbs import Verb

HARMLESS_PLACE = "counter"


def plain_program(
    program: Program, holding: str | None = None, surface: str = HARMLESS_PLACE
) -> Program:
    """Without what a list of kinds can't bear out: colours, sources, positions, conditions, tools.

    `it` is what the robot holds, and a place that only a landmark gives is `surface`.
    """

    def plain(thing: Thing) -> Thing:
        head = {"it": holding or "it", ANYWHERE: surface}.get(thing.head, thing.head)
        thing = replace(thing, head=head)
        return thing if head in NO_KIND else replace(_bare(thing), conditions=frozenset())

    actions = (Action(a.verb, a.rewrite(plain).args) for a in program.actions)
    if program.is_question:
        return Program(tuple(actions))
    return canonical(Program(tuple(actions)))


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
