"""Checks the routines that a scene names."""

import re
from difflib import get_close_matches

from robot_sim.language import templates
from robot_sim.language.program import ANYTHING, PRONOUNS, Program
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.groups import members
from robot_sim.world.routine import ANY_THING, NUMBER, SLOT, Routine, is_template, slot_type
from robot_sim.world.scene import FieldError
from robot_sim.world.state import World

MAX_WORDINGS, _MOST_SLOTS = 500, 3  # of one routine


def check_routines(world: World) -> None:
    """A routine need not be possible at the start, but it must be about this room."""
    owners: dict[tuple[str, ...], int] = {}
    for number, routine in enumerate(world.room.routines, 1):
        field = f"routines[{number}]"
        check_wordings(routine, f"{field}.say")
        text = SLOT.sub(_example, routine.program)
        try:
            _check_program(read_program(text, world.room.verbs), world)
        except ProgramError as error:
            raise FieldError(f"{field}.program", str(error)) from error
        for wording in routine.spelled_out:
            words = tuple(re.findall(r"\w+", wording.casefold()))
            if owners.setdefault(words, number) != number:
                raise FieldError(
                    f"{field}.say", f"{wording!r} also starts routines[{owners[words]}]"
                )


def check_wordings(routine: Routine, field: str, whose: str = "the program's") -> None:
    total = 0
    for wording in routine.wordings:
        try:
            total += templates.count(wording) if is_template(wording) else 1
        except templates.TemplateError as error:
            raise FieldError(field, f"{wording!r}: {error}") from error
    if total > MAX_WORDINGS:
        raise FieldError(field, f"these come to {total} wordings; the limit is {MAX_WORDINGS}")
    slots = sorted({*SLOT.findall(routine.program)})
    if len(slots) > _MOST_SLOTS:
        raise FieldError(field, f"a routine has at most {_MOST_SLOTS} slots")
    for wording in routine.spelled_out:
        if not any(map(str.isalnum, SLOT.sub("", wording))):
            raise FieldError(field, "each wording needs a word that is neither optional nor a slot")
        if sorted(found[1] for word in wording.split() if (found := SLOT.fullmatch(word))) != slots:
            wanted = ", ".join(f"{{{slot}}}" for slot in slots) or "none"
            raise FieldError(field, f"{wording!r} must have {whose} slots, each once: {wanted}")


def _example(slot: re.Match[str]) -> str:
    kind = slot_type(slot[1])
    return {ANY_THING: ANYTHING, NUMBER: "2"}.get(kind, kind)


def _check_program(program: Program, world: World) -> None:
    if program.is_question:
        raise ProgramError("a routine is made of actions, and this is a question")
    if any(part.head in PRONOUNS for part in program.actions[0].parts()):
        raise ProgramError("the first action must name its things, since nothing comes before it")
    states = {word for a in world.room.actions for word in a.words}
    if stray := sorted({s for part in program.parts() for s in part.own_states} - states):
        raise ProgramError(f"no action of this scene makes or undoes {stray[0]!r}")
    present = {item.kind for item in world}
    for head in sorted(program.kinds()):
        if not members(world.room.kinds, head) & present:
            words = sorted(present.union(*(world.room.kinds[key].groups for key in present)))
            guess = "".join(f" Did you mean {word}?" for word in get_close_matches(head, words, 1))
            raise ProgramError(f"this scene has no {head!r}.{guess} Use {', '.join(words)}")
