"""What a program means in a plain world, where things of one kind are all alike."""

from dataclasses import replace

from robot_sim.language.canonical import canonical
from robot_sim.language.program import Action, Program, Thing


def plain_program(program: Program, holding: str | None = None) -> Program:
    """Without colours and sources, which tell nothing apart there. `it` is what the robot holds."""
    actions = (
        Action(a.verb, tuple(_plain(arg, holding) for arg in a.args)) for a in program.actions
    )
    return canonical(Program(tuple(actions)))


def _plain(thing: Thing, holding: str | None) -> Thing:
    return replace(
        thing,
        head=holding if holding and thing.head == "it" else thing.head,
        color=None,
        source=None,
        containing=thing.containing and _plain(thing.containing, holding),
    )
