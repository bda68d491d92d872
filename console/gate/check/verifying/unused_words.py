"""Objects to the words for which no reader found a part, and to what is no order for the present."""

from collections.abc import Iterator
from itertools import groupby

from console.gate.check.reading.clauses import Mood
from console.gate.check.reading.sentence import Reading
from console.gate.check.reading.tokens import Token
from console.gate.check.verifying.messages import lost, objection
from console.gate.check.vocabulary import Act, Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import Verb

_AT_ONCE = "You said {words}, but I would do it all right away."
_LATER = "You said {words}, but I act only right away. Ask me when the time comes."
_UNSURE = "You said {words}, so I'm not sure that you want it done."
_QUESTION = "That sounded like a question, not an order."
# The first of these tags that a word has gives its objection. Only a time refuses.
_BY_TAG = (
    (Tag.MEANWHILE, ObjectionKind.TIME, _AT_ONCE),
    (Tag.TIME, ObjectionKind.TIME, _LATER),
    (Tag.DURATION, ObjectionKind.TIME, "I have no timer, so I can't keep to {words}."),
    (Tag.HEDGE, ObjectionKind.HEDGE, _UNSURE),
    (Tag.NEGATION, ObjectionKind.NEGATION, _UNSURE),
    (Tag.CORRECTION, ObjectionKind.HEDGE, "You said {words}, so you may have changed your mind."),
    (Tag.WAIT, ObjectionKind.TIME, _AT_ONCE),
    (Tag.TIME_UNIT, ObjectionKind.TIME, _AT_ONCE),
    (Tag.MANNER, ObjectionKind.UNCHECKABLE, "I can't do it {words}, only in the usual way."),
)  # fmt: skip
_ASKS_WITH_NO_VERB = ("any", "anything", "what about", "how about")
_TAKING_TIME = {Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL}
_FETCHING = {Verb.GO, Verb.PICK, Verb.GIVE}
_WAITED_FOR = {Act.HEAT, Act.CHILL, Act.WASH, Act.SWITCH_ON, Act.CLOSE, Act.PUT, Act.KEEP, Act.MAKE}


def unused(reading: Reading) -> Iterator[Objection]:
    opening = next(
        (t for t in reading.tokens if not t.has(Tag.COURTESY, Tag.FILLER, Tag.COMMA)), None
    )
    for is_unused, group in groupby(reading.tokens, lambda token: token.use is Use.UNUSED):
        run = list(group)
        if is_unused and run[0] is opening and Tag.ASKING in opening:
            yield objection(ObjectionKind.QUESTION, reading.text, run[:1], _QUESTION)
        elif is_unused:
            yield _by_tag(reading.text, run)


def _by_tag(text: str, run: list[Token]) -> Objection:
    for tag, kind, message in _BY_TAG:
        if token := next((token for token in run if tag in token), None):
            return objection(kind, text, [token], message, refuses=tag is Tag.TIME)
    if unknown := [token for token in run if token.is_unknown]:
        message = "I don't understand {words}."
        return objection(ObjectionKind.UNKNOWN_WORD, text, unknown, message)
    return lost(text, run)


def question_mark(reading: Reading) -> Iterator[Objection]:
    """ "Stove on?" asks. "Could you put the stove on?" and "see that mug? wash it" don't."""
    marks = [token for token in reading.tokens if token.text == "?"]
    verbs = [clause.verb for clause in reading.clauses if clause.verb and clause.mood is Mood.ORDER]
    if reading.tokens and not verbs and reading.tokens[0].text in _ASKS_WITH_NO_VERB:
        yield objection(ObjectionKind.QUESTION, reading.text, reading.tokens[:1], _QUESTION)
        return
    if not marks or (verbs and verbs[0].start > marks[-1].start):
        return
    polite = (Tag.REQUEST, Tag.LIKEWISE) if verbs else (Tag.REQUEST,)
    requests = any(t.has(*polite) or t.text == "please" for t in reading.tokens)
    if not requests and not any(
        v.text.startswith(("can ", "could ", "may ", "might ")) for v in verbs
    ):
        yield Objection(ObjectionKind.QUESTION, "?", _QUESTION)


def waits(reading: Reading, verbs: set[Verb]) -> Iterator[Objection]:
    """A wait is part of a treatment that is spelled out. A length of time is never kept to."""
    under_way = False
    for clause in reading.clauses:
        verb = clause.verb
        starts = verb is not None and any(acts & _WAITED_FOR for acts in verb.acts.values())
        for token in clause.waits:
            trails = verb is not None and verb.start < token.start
            last = clause is reading.clauses[-1] and all(
                token.start > t.start for t in clause.tokens
            )
            puts_off = token.text in ("wait", "pause") or (
                token.text.startswith(("wait", "after", "when", "once")) and not under_way
            )
            awaited = (
                Tag.WAIT in token and (under_way or (trails and starts)) and not (last and puts_off)
            )
            briefly = (
                trails and token.text.startswith(("for ", "a ")) and not token.text.endswith("s")
            )
            if not ((awaited and verbs & _TAKING_TIME) or (briefly and verbs <= _FETCHING)):
                yield _by_tag(reading.text, [token])
        under_way = under_way or starts


def before_a_loss(reading: Reading) -> Iterator[Objection]:
    """Loose talk that is let pass only where the plan can be taken back."""
    text, tokens, clauses = reading.text, reading.tokens, reading.clauses
    polite = any(Tag.COURTESY in token for token in tokens)
    for clause in clauses:
        result = clause.result
        if result and result.past and not (polite or clause.verb or clause.stated or result.acts):
            message = "I'm not sure that {words} is an order."  # "tomato sliced"
            yield objection(ObjectionKind.QUESTION, text, clause.tokens, message)
        if clause.chatter:
            remark = [*([clause.cause] if clause.cause else []), *clause.tokens, *clause.chatter]
            message = "I can't tell whether {words} changes anything."
            yield objection(ObjectionKind.UNCHECKABLE, text, remark, message)


def dangling_times(reading: Reading) -> Iterator[Objection]:
    """ "Cook it afterwards" doesn't say after what."""
    if len(reading.clauses) == 1 and (verb := reading.clauses[0].verb):
        for token in reading.tokens:
            if Tag.THEN in token and token.text.startswith("after") and token.start > verb.start:
                yield objection(ObjectionKind.TIME, reading.text, [token], _AT_ONCE)
