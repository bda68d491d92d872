"""Checks the routines that a scene names."""

import re
from difflib import get_close_matches

from robot_sim.language.program import PRONOUNS, Program
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.groups import members
from robot_sim.world.scene import FieldError
from robot_sim.world.state import World


def check_routines(world: World) -> None:
    """A routine need not be possible at the start, but it must be about this room."""
    owners: dict[tuple[str, ...], int] = {}
    for number, routine in enumerate(world.room.routines, 1):
        field = f"routines[{number}]"
        try:
            _check_program(read_program(routine.program), world)
        except ProgramError as error:
            raise FieldError(f"{field}.program", str(error)) from error
        for wording in routine.wordings:
            words = tuple(re.findall(r"\w+", wording.casefold()))
            if owners.setdefault(words, number) != number:
                raise FieldError(
                    f"{field}.say", f"{wording!r} also starts routines[{owners[words]}]"
                )


def _check_program(program: Program, world: World) -> None:
    if program.is_question:
        raise ProgramError("a routine is made of actions, and this is a question")
    if any(part.head in PRONOUNS for part in program.actions[0].parts()):
        raise ProgramError("the first action must name its things, since nothing comes before it")
    present = {item.kind for item in world}
    for head in sorted(program.kinds()):
        if not members(world.room.kinds, head) & present:
            words = sorted(present.union(*(world.room.kinds[key].groups for key in present)))
            guess = "".join(f" Did you mean {word}?" for word in get_close_matches(head, words, 1))
            raise ProgramError(f"this scene has no {head!r}.{guess} Use {', '.join(words)}")
