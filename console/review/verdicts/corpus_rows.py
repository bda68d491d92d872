"""Turns logged commands into corpus rows, each with the world in which it was said."""

from typing import Literal

from console.log.reader import LogReader
from console.review.replaying import moment_of
from console.review.timeline.entry import Entry
from console.review.verdicts.verdict_file import Verdict
from parser.corpus.rows import Row
from robot_sim.files import InputError
from robot_sim.language.program import Thing
from robot_sim.language.reader import read_program, read_stored_program

Chosen = Literal["all", "random", "hand-picked"]


def unlabelled_row(log: LogReader, entry: Entry) -> Row:
    moment = moment_of(log, entry)
    world, decided = moment.world, moment.decided
    if world is None or decided is None:
        return Row(text=entry.text, writer=entry.operator)
    spoken_of = next((world[key] for key in decided.focus.things if key in world.items), None)
    return Row(
        text=entry.text,
        room=tuple(sorted({item.kind for item in world})),
        holding=Thing(world.held.kind, states=world.held.states) if world.held else None,
        previous=read_program(f"(where {spoken_of.kind})") if spoken_of else None,
        writer=entry.operator,
        world=world,
        focus=decided.focus,
        spoken=decided.hearing is not None,
    )


def labelled_row(log: LogReader, entry: Entry, verdict: Verdict, chosen: Chosen) -> Row:
    """Raises InputError for a wrong command with no label: leaving it out would hide a risk."""
    if not (verdict.right or verdict.correction):
        raise InputError(
            f"{log.path.name}: record {entry.seq} is marked wrong with no right program; "
            "give one, or “none”"
        )
    # Where the check refused a reading and was right to, that reading is not what was meant.
    contradicted = (entry.decision, entry.rule) == ("refuse", "mismatch")
    is_label = verdict.right and not contradicted
    logged = read_stored_program(entry.program) if is_label and entry.program else None
    return unlabelled_row(log, entry).model_copy(
        update={"program": verdict.program or logged, "chosen": chosen}
    )
