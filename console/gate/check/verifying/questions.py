"""Checks a parser's question against words that the question grammar gave up on."""

from collections.abc import Iterator

from console.english.questions.forms import is_grammar
from console.english.questions.reader import order_after_a_question
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from console.gate.check.marks import MarkedSentence
from console.gate.check.verifying.messages import other_room
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Program
from robot_sim.world.state import World

_UNMODELLED = (Tag.UNSEEN, Tag.LOOK, Tag.COMPLAINT, Tag.FAULT)
_UNMODELLED_PLACES = ("under", "between", "elsewhere")


def question_objections(
    marked: MarkedSentence, program: Program, world: World
) -> Iterator[Objection]:
    """Such an answer has no yes, no or count, so this only finds what its facts don't speak to."""
    tokens = marked.sentence.tokens
    asked = frozenset().union(*map(world.room.members, program.kinds()))
    yield from filter(None, (other_room(marked, t, world) for t in tokens if Tag.ROOM in t))
    if order := order_after_a_question(tokens):
        message = "I did nothing about {words}. Tell me that on its own."
        yield marked.objection(ObjectionKind.LEFT_OUT, order, message)
        tokens = tokens[: -len(order)]
    for token in tokens:
        if _is_beyond(token):
            marked.uses[token] = Use.UNUSED
            yield marked.objection(
                ObjectionKind.UNCHECKABLE, [token], "I can't tell about {words}."
            )
        elif token.name and not (token.acts or token.tags or token.name.kinds & asked):
            yield marked.objection(ObjectionKind.LEFT_OUT, [token], "I may have missed {words}.")
        elif token.use is Use.UNUSED:
            marked.uses[token] = Use.THING if token.name else Use.FILLER


def _is_beyond(token: Token) -> bool:
    if token.name or token.has(Tag.FILLER, Tag.COURTESY):
        return False
    if is_grammar(token.text):
        return token.text in ("who", "whose", "when") or token.link in _UNMODELLED_PLACES
    is_unknown = token.is_unknown and Tag.CHAT not in token
    return is_unknown or token.has(*_UNMODELLED) or token.link in _UNMODELLED_PLACES
