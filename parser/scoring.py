"""When a parse counts as right."""

from parser.meaning import Context, Meaning, NoProgram
from parser.plain import plain_program
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program


def is_right(
    found: Meaning, meant: Meaning | None, context: Context, *, plain: bool = False
) -> bool:
    """Exact match. Where no program was meant, any reason for giving none is right.

    `plain` is for a label that was written for a list of kinds, and so leaves descriptions out.
    """
    if meant is None or isinstance(meant, NoProgram):
        return isinstance(found, NoProgram)
    if not isinstance(found, Program) or not isinstance(meant, Program):
        return found == meant
    if plain:
        return plain_program(found, context.holding) == plain_program(meant, context.holding)
    return found == canonical(meant)
