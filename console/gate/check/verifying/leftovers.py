"""Objects to the words for which no reader found a part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from console.gate.check.reading.clauses import Clause, Mood
from console.gate.check.reading.tokens import Token, quoted
from console.gate.check.vocabulary import Act, Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import Verb

_NOW = "I act only right away. Ask me when the time comes."
# The first tag that a word has gives its objection, and whether that refuses.
_BY_TAG = (
    (Tag.TIME, ObjectionKind.TIME, f"You said “{{}}”, but {_NOW}", True),
    (Tag.DURATION, ObjectionKind.TIME, "I have no timer, so I can't keep to “{}”.", False),
    (Tag.HEDGE, ObjectionKind.HEDGE, "You said “{}”, so I'm not sure that you want it done.", False),
    (Tag.NEGATION, ObjectionKind.NEGATION, "I heard “{}”, so I'm not sure that you want it done.", False),
    (Tag.CORRECTION, ObjectionKind.HEDGE, "You said “{}”, so you may have changed your mind.", False),
    (Tag.WAIT, ObjectionKind.TIME, "You said “{}”, but I would do it all right away.", False),
    (Tag.TIME_UNIT, ObjectionKind.TIME, "You said “{}”, but I would do it all right away.", False),
    (Tag.MANNER, ObjectionKind.UNCHECKABLE, "I can't do it “{}”, only in the usual way.", False),
)  # fmt: skip
_TAKING_TIME = {Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL}
_FETCHING = {Verb.GO, Verb.PICK, Verb.GIVE}
_WAITED_FOR = {Act.HEAT, Act.CHILL, Act.WASH, Act.SWITCH_ON, Act.CLOSE, Act.PUT, Act.KEEP, Act.MAKE}
QUESTION = Objection(ObjectionKind.QUESTION, "?", "That sounded like a question, not an order.")


def unused(text: str, tokens: Sequence[Token]) -> Iterator[Objection]:
    for is_unused, run in groupby(tokens, lambda token: token.use is Use.UNUSED):
        if is_unused:
            words = list(run)
            yield _objection(
                text,
                words,
                first=all(
                    t.use is Use.COURTESY or Tag.FILLER in t or Tag.COMMA in t
                    for t in tokens[: tokens.index(words[0])]
                ),
            )


def _objection(text: str, run: list[Token], *, first: bool) -> Objection:
    if first and Tag.ASKING in run[0]:
        return replace(QUESTION, words=quoted(text, run[:1]))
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
    marks = [token.start for token in tokens if token.text == "?"]
    orders = [clause for clause in clauses if clause.mood is Mood.ORDER]
    if not marks or any(clause.verb and clause.verb.start > marks[-1] for clause in orders[:1]):
        return False  # "see that mug? wash it"
    requesting = any(t.has(Tag.REQUEST, Tag.LIKEWISE) or t.text == "please" for t in tokens)
    wanting = any(c.verb and c.verb.text.startswith(("can ", "could ", "may ")) for c in orders)
    return not (requesting or wanting)


def waits(text: str, clauses: Sequence[Clause], verbs: set[Verb]) -> Iterator[Objection]:
    """A wait is part of a treatment that is spelled out. A length of time is never kept to."""
    treats, under_way = bool(verbs & _TAKING_TIME), False
    for clause in clauses:
        verb = clause.verb
        starts = verb is not None and any(acts & _WAITED_FOR for acts in verb.acts.values())
        for token in clause.waits:
            trails = verb is not None and verb.start < token.start
            last = clause is clauses[-1] and all(token.start > t.start for t in clause.tokens)
            puts_off = last and token.text.startswith(("wait", "pause", "after")) and not under_way
            halts = last and token.text in ("wait", "pause")
            awaited = treats and Tag.WAIT in token and (under_way or (trails and starts))
            in_passing = trails and verbs <= _FETCHING and token.text.startswith(("for ", "a "))
            if not (
                (awaited and not (puts_off or halts)) or (in_passing and not token.text[-1] == "s")
            ):
                token.use = Use.UNUSED
                yield _objection(text, [token], first=False)
        under_way = under_way or starts


def reports(text: str, tokens: Sequence[Token], clauses: Sequence[Clause]) -> Iterator[Objection]:
    """ "Tomato sliced" may tell of what has happened. "Tomato sliced, please" doesn't."""
    if any(Tag.COURTESY in token for token in tokens):
        return
    for clause in clauses:
        result = clause.result
        if result and result.past and not (clause.verb or clause.stated or result.acts):
            words = quoted(text, clause.tokens)
            yield Objection(
                ObjectionKind.QUESTION, words, f"I'm not sure that “{words}” is an order."
            )


def put_off(text: str, tokens: Sequence[Token], clauses: Sequence[Clause]) -> Iterator[Objection]:
    """ "Cook the egg afterwards" doesn't say after what."""
    if len(clauses) == 1 and clauses[0].verb:
        for token in tokens:
            if (
                Tag.THEN in token
                and token.text.startswith("after")
                and token.start > clauses[0].verb.start
            ):
                token.use, words = Use.UNUSED, quoted(text, [token])
                yield Objection(
                    ObjectionKind.TIME, words, f"You said “{words}”, but I would do it right away."
                )


def chatter(text: str, clauses: Sequence[Clause]) -> Iterator[Objection]:
    """A remark that was only skimmed may stand beside an order, unless something would be lost."""
    for clause in clauses:
        if clause.chatter:
            spoken = [*([clause.cause] if clause.cause else []), *clause.tokens, *clause.chatter]
            for token in clause.chatter:
                token.use = Use.UNUSED
            words = quoted(text, spoken)
            yield Objection(
                ObjectionKind.UNCHECKABLE,
                words,
                f"I can't tell whether “{words}” changes anything.",
            )
