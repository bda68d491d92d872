"""Checks that an answer is about what was asked."""

from collections.abc import Iterator
from itertools import pairwise

from console.english.uses import Use
from console.english.vocabulary import Tag
from console.gate.check.marks import MarkedSentence
from console.gate.check.verifying.messages import other_room
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Program
from robot_sim.world.state import World


def question_objections(
    marked: MarkedSentence, program: Program, world: World
) -> Iterator[Objection]:
    """Only names, rooms and descriptions are held against it. The other words count as fillers."""
    tokens = marked.sentence.tokens
    for token in tokens:
        if token.use is Use.UNUSED:
            marked.uses[token] = Use.THING if token.name else Use.FILLER
    for token, following in pairwise(tokens):
        if token.has(Tag.UNSEEN, Tag.LOOK) and following.name and not token.name:
            yield marked.objection(
                ObjectionKind.UNCHECKABLE, [token], "I can't tell what is {words}."
            )
    yield from filter(None, (other_room(marked, t, world) for t in tokens if Tag.ROOM in t))
    asked = frozenset().union(*map(world.room.members, program.kinds()))
    names = [
        (token, token.name) for token in tokens if token.name and not (token.acts or token.tags)
    ]
    if asked and names and not any(name.kinds & asked for _, name in names):
        yield marked.objection(ObjectionKind.LEFT_OUT, [names[0][0]], "I may have missed {words}.")
