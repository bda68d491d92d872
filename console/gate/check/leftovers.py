"""Objects to the words for which no reader found a part."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from console.gate.check.clauses import Clause, Mood
from console.gate.check.tokens import Token, quoted
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use

_NOW = "I act only right away. Ask me when the time comes."
# The first tag that a word has gives its objection, and whether that refuses.
_BY_TAG = (
    (Tag.TIME, ObjectionKind.TIME, f"You said “{{}}”, but {_NOW}", True),
    (Tag.DURATION, ObjectionKind.TIME, "I have no timer, so I can't keep to “{}”.", False),
    (Tag.HEDGE, ObjectionKind.HEDGE, "You said “{}”, so I'm not sure that you want it done.", False),
    (Tag.NEGATION, ObjectionKind.NEGATION, "I heard “{}”, so I'm not sure that you want it done.", False),
    (Tag.CORRECTION, ObjectionKind.HEDGE, "You said “{}”, so you may have changed your mind.", False),
    (Tag.WAIT, ObjectionKind.TIME, "You said “{}”, but I would do it all right away.", False),
    (Tag.ASKING, ObjectionKind.QUESTION, "With “{}” in it, that may be a question.", False),
    (Tag.MANNER, ObjectionKind.UNCHECKABLE, "I can't do it “{}”, only in the usual way.", False),
)  # fmt: skip
QUESTION = Objection(ObjectionKind.QUESTION, "?", "That sounded like a question, not an order.")


def unused(text: str, tokens: Sequence[Token]) -> Iterator[Objection]:
    for is_unused, run in groupby(tokens, lambda token: token.use is Use.UNUSED):
        if is_unused:
            yield _objection(text, list(run))


def _objection(text: str, run: list[Token]) -> Objection:
    for tag, kind, message, refuses in _BY_TAG:
        if token := next((token for token in run if tag in token), None):
            words = quoted(text, [token])
            return Objection(kind, words, message.format(words), refuses)
    if unknown := [token for token in run if token.is_unknown]:
        words = quoted(text, unknown)
        return Objection(
            ObjectionKind.UNKNOWN_WORD, words, f"I don't know “{words}”, and would do without it."
        )
    words = quoted(text, run)
    return Objection(
        ObjectionKind.LEFT_OUT, words, f"I lost “{words}”: my plan has nothing for it."
    )


def asks(text: str, tokens: Sequence[Token], clauses: Sequence[Clause]) -> bool:
    """ "Stove on?" asks, and "could you put the stove on?" doesn't."""
    if "?" not in text:
        return False
    orders = [clause for clause in clauses if clause.mood is Mood.ORDER]
    requesting = any(t.has(Tag.REQUEST, Tag.LIKEWISE) or t.text == "please" for t in tokens)
    wanting = any(c.verb and c.verb.text.startswith(("can ", "could ", "may ")) for c in orders)
    return not (requesting or wanting)


def waits(text: str, clauses: Sequence[Clause], *, treats: bool) -> Iterator[Objection]:
    """A wait is part of a treatment that is spelled out, and a length of time is never kept to."""
    for token in (token for clause in clauses for token in clause.waits):
        last = token is clauses[-1].waits[-1] if clauses[-1].waits else False
        bare = token.text in ("wait", "pause") and last and not clauses[-1].is_empty
        if (
            Tag.DURATION in token
            or not treats
            or (bare and token.start > max((t.start for t in clauses[-1].tokens), default=0))
        ):
            token.use = Use.UNUSED
            yield _objection(text, [token])
