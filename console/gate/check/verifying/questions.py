"""Checks that an answer is about what was asked."""

from collections.abc import Iterator
from itertools import pairwise

from console.gate.check.reading.sentence import Reading
from console.gate.check.verifying.messages import objection, other_room
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import Program
from robot_sim.world.state import World


def question_objections(reading: Reading, program: Program, world: World) -> Iterator[Objection]:
    """Only names, rooms and descriptions are held against it. The other words count as fillers."""
    text, tokens = reading.text, reading.tokens
    for token in tokens:
        token.use = (
            (Use.THING if token.name else Use.FILLER) if token.use is Use.UNUSED else token.use
        )
    for token, following in pairwise(tokens):
        if token.has(Tag.UNSEEN, Tag.LOOK) and following.name and not token.name:
            yield objection(
                ObjectionKind.UNCHECKABLE, text, [token], "I can't tell what is {words}."
            )
    yield from filter(None, (other_room(text, t, world) for t in tokens if Tag.ROOM in t))
    asked = frozenset().union(*map(world.room.members, program.kinds()))
    names = [
        (token, token.name) for token in tokens if token.name and not (token.acts or token.tags)
    ]
    if asked and names and not any(name.kinds & asked for _, name in names):
        yield objection(ObjectionKind.LEFT_OUT, text, [names[0][0]], "I may have missed {words}.")
