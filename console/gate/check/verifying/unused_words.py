"""Objects to the words for which no reader found a part, and to what is no order for the present."""

from collections.abc import Iterator
from itertools import groupby

from console.english.grammar.clauses import Mood
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import LooseVerb, Tag
from console.gate.check.marks import MarkedSentence
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.verbs import Verb

_AT_ONCE = "You said {words}, but I would do it all right away."
_LATER = "You said {words}, but I can keep only one length of time, such as “in five minutes”."
_UNSURE = "You said {words}, so I'm not sure that you want it done."
_QUESTION = "That sounded like a question, not an order."
# The first of these tags that a word has gives its objection. Only a time refuses.
_BY_TAG = (
    (Tag.MEANWHILE, ObjectionKind.TIME, _AT_ONCE),
    (Tag.TIME, ObjectionKind.TIME, _LATER),
    (Tag.DURATION, ObjectionKind.TIME, "I can't keep to {words} here."),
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
_WAITED_FOR = {
    Verb.HEAT,
    Verb.CHILL,
    Verb.WASH,
    Verb.SWITCH_ON,
    Verb.CLOSE,
    Verb.PUT,
    LooseVerb.KEEP,
    LooseVerb.MAKE,
}


def unused(marked: MarkedSentence) -> Iterator[Objection]:
    opening = next(
        (t for t in marked.sentence.tokens if not t.has(Tag.COURTESY, Tag.FILLER, Tag.COMMA)), None
    )
    for is_unused, group in groupby(
        marked.sentence.tokens, lambda token: marked.uses[token] is Use.UNUSED
    ):
        run = list(group)
        if is_unused and run[0] is opening and Tag.ASKING in opening:
            yield marked.objection(ObjectionKind.QUESTION, run[:1], _QUESTION)
        elif is_unused:
            yield _by_tag(marked, run)


def _by_tag(marked: MarkedSentence, run: list[Token]) -> Objection:
    for tag, kind, message in _BY_TAG:
        if token := next((token for token in run if tag in token), None):
            return marked.objection(kind, [token], message, refuses=tag is Tag.TIME)
    if unknown := [token for token in run if token.is_unknown]:
        message = "I don't understand {words}."
        return marked.objection(ObjectionKind.UNKNOWN_WORD, unknown, message)
    return marked.left_out(run)


def question_mark(marked: MarkedSentence) -> Iterator[Objection]:
    """ "Stove on?" asks. "Could you put the stove on?" and "see that mug? wash it" don't."""
    marks = [token for token in marked.sentence.tokens if token.text == "?"]
    verbs = [
        clause.verb
        for clause in marked.sentence.clauses
        if clause.verb and clause.mood is Mood.ORDER
    ]
    if (
        marked.sentence.tokens
        and not verbs
        and marked.sentence.tokens[0].text in _ASKS_WITH_NO_VERB
    ):
        yield marked.objection(ObjectionKind.QUESTION, marked.sentence.tokens[:1], _QUESTION)
        return
    if not marks or (verbs and verbs[0].start > marks[-1].start):
        return
    polite = (Tag.REQUEST, Tag.LIKEWISE) if verbs else (Tag.REQUEST,)
    requests = any(t.has(*polite) or t.text == "please" for t in marked.sentence.tokens)
    if not requests and not any(
        v.text.startswith(("can ", "could ", "may ", "might ")) for v in verbs
    ):
        yield Objection(ObjectionKind.QUESTION, "?", _QUESTION)


def waits(marked: MarkedSentence, verbs: set[Verb]) -> Iterator[Objection]:
    """A wait is part of a treatment that is spelled out. A length of time is never kept to."""
    under_way = False
    for clause in marked.sentence.clauses:
        verb = clause.verb
        starts = verb is not None and any(acts & _WAITED_FOR for acts in verb.acts.values())
        for token in clause.waits:
            trails = verb is not None and verb.start < token.start
            last = clause is marked.sentence.clauses[-1] and all(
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
                yield _by_tag(marked, [token])
        under_way = under_way or starts


def before_a_loss(marked: MarkedSentence) -> Iterator[Objection]:
    """Loose talk that is let pass only where the plan can be taken back."""
    tokens, clauses = marked.sentence.tokens, marked.sentence.clauses
    polite = any(Tag.COURTESY in token for token in tokens)
    for clause in clauses:
        result = clause.result
        if result and result.past and not (polite or clause.verb or clause.stated or result.acts):
            message = "I'm not sure that {words} is an order."  # "tomato sliced"
            yield marked.objection(ObjectionKind.QUESTION, clause.tokens, message)
        if clause.chatter:
            remark = [*([clause.cause] if clause.cause else []), *clause.tokens, *clause.chatter]
            message = "I can't tell whether {words} changes anything."
            yield marked.objection(ObjectionKind.UNCHECKABLE, remark, message)


def dangling_times(marked: MarkedSentence) -> Iterator[Objection]:
    """ "Cook it afterwards" doesn't say after what."""
    if len(marked.sentence.clauses) == 1 and (verb := marked.sentence.clauses[0].verb):
        for token in marked.sentence.tokens:
            if Tag.THEN in token and token.text.startswith("after") and token.start > verb.start:
                yield marked.objection(ObjectionKind.TIME, [token], _AT_ONCE)
