"""Checks that an answer is about what was asked."""

from collections.abc import Iterator, Sequence

from console.gate.check.reading.tokens import Token, quoted
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import NO_KIND, Program
from robot_sim.world.state import World


def question_objections(
    text: str, tokens: Sequence[Token], program: Program, world: World
) -> Iterator[Objection]:
    """Only names and descriptions are held against it. It marks the other words as fillers."""
    heads = {part.head for part in program.parts()}.difference(NO_KIND)
    asked = frozenset().union(*map(world.room.members, heads))
    names = [token for token in tokens if token.name and not token.acts and not token.tags]
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        words, token.use = (
            quoted(text, [token]),
            Use.FILLER if token.use is Use.UNUSED else token.use,
        )
        if Tag.UNSEEN in token and following and following.name:
            token.use = Use.UNUSED
            yield Objection(ObjectionKind.UNCHECKABLE, words, f"I can't tell what is “{words}”.")
    lost = [token for token in names if token.name and not token.name.kinds & asked]
    if heads and names and len(lost) == len(names):
        words, lost[0].use = quoted(text, lost[:1]), Use.UNUSED
        yield Objection(ObjectionKind.LEFT_OUT, words, f"I may have missed “{words}”.")
