"""Where one clause ends and the next begins, and whether it is an order at all."""

from console.english.grammar.clauses import ASIDES, Mood
from console.english.grammar.cursor import CONJUNCTIONS, PASSED, QUALITIES, Cursor
from console.english.grammar.predicates import complaint_at, take_complaint
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import LooseVerb, Tag

_YOU_HAVE = ("you", "youve", "have", "you have")


def read_conjunction(cursor: Cursor, token: Token) -> None:
    clause = cursor.clause
    if Tag.PERIOD in token:
        cursor.take()
        cursor.begin_sentence()
    elif Tag.THEN in token and not (token.text == "next" and cursor.peek(1).name):
        cursor.take()
        if clause.things and cursor.thing_at():
            cursor.conjunction = token  # "slice the tomato, then the potato"
        elif not clause.is_empty:
            cursor.begin_sentence()
    elif Tag.BUT in token and clause.things and cursor.thing_at(1):
        cursor.take()
        cursor.sparing = True
    elif clause.mood in ASIDES and _ends_aside(cursor, token):
        cursor.take(Use.COURTESY if Tag.COURTESY in token else Use.FILLER)
        cursor.begin_sentence()
    elif token.has(*CONJUNCTIONS):
        cursor.conjunction = cursor.take()


def _ends_aside(cursor: Cursor, token: Token) -> bool:
    clause, following = cursor.clause, cursor.peek(1)
    if clause.mood is Mood.OTHERS and clause.is_blank:  # "I will, um, slice it"
        return False
    if Tag.COMMA not in token:
        return token.text in ("so", "please") or Tag.REQUEST in token
    # "I'll wash, slice and cook it" and "I'll take the egg, cook it" go on as they began.
    listing = not clause.things or (
        clause.mood is Mood.OTHERS and cursor.peek(2).text in ("it", "them")
    )
    return not (clause.verb and following.acts and listing and not clause.chatter)


def read_marker(cursor: Cursor, token: Token) -> None:
    """ "Before", "after" and "first" give the order of the clauses."""
    clause, following = cursor.clause, cursor.peek(1)
    if token.text == "when" and following.text in _YOU_HAVE[1:] and cursor.peek(2).past:
        token.tags, token.text = {Tag.AFTER: ""}, "after"
    verb = following.acts and (following.gerund or not following.name)
    if token.has(Tag.BEFORE, Tag.AFTER) and (verb or following.text in _YOU_HAVE):
        fronted = clause.is_empty or bool(
            cursor.conjunction and Tag.COMMA not in cursor.conjunction
        )
        clause = cursor.begin()
        clause.marker, clause.opens_sentence = cursor.take(), fronted
        while cursor.peek().text in _YOU_HAVE:
            cursor.take()
        if cursor.peek().past:
            clause.verb = cursor.take_verb()
    elif Tag.FIRST in token and not (cursor.phrase_at() and not cursor.verb_at(1)):
        (cursor.begin() if cursor.conjunction else clause).marker = cursor.take()


def read_mood(cursor: Cursor, token: Token) -> None:
    clause, following = cursor.clause, cursor.peek(1)
    opening = len(cursor.clauses) == 1 and clause.is_empty and not clause.loose
    set_off = cursor.correcting or following.has(Tag.COMMA, Tag.PERIOD, Tag.CORRECTION, *PASSED)
    doubts = token.has(Tag.NEGATION, Tag.WAIT, Tag.HEDGE)
    corrects = Tag.CORRECTION in token and (set_off or not doubts)
    corrects = corrects and not (Tag.WAIT in token and Tag.THEN in cursor.peek(2))  # "wait, then"
    if opening and (corrects or (token.text == "to" and not cursor.at and _is_one_order(cursor))):
        cursor.take()
    elif Tag.NEGATION in token or token.link == "except":
        _negation(cursor, token)
    elif _opens_a_fault(cursor, token):
        _remark(cursor, token)
    elif Tag.SPEAKER in token and not token.acts:
        cursor.begin_as(Mood.OTHERS)
    elif token.has(Tag.ABOUT, Tag.UNWANTED) and cursor.thing_at(1):
        cursor.begin_as(Mood.REMARK)
    elif Tag.IT_IS in token and not (
        Tag.RELATIVE in token and cursor.last and not cursor.conjunction
    ):
        _remark(cursor, token)
    elif not clause.is_empty:
        _purpose(cursor, token)


def _opens_a_fault(cursor: Cursor, token: Token) -> bool:
    """ "It leaks" is a reason, and "that leaks" says which thing is meant."""
    is_set_off = cursor.conjunction or cursor.clause.is_empty or cursor.clause.things
    verb = cursor.peek(2 if Tag.DEGREE in cursor.peek(1) else 1)
    is_subject = token.text in ("it", "they") and bool(is_set_off)
    return is_subject and Tag.FAULT in verb and complaint_at(cursor, 1)


def _is_one_order(cursor: Cursor) -> bool:
    """ "To chill an egg and bin it" is, and "to slice it, you need a knife" is not."""
    more = (
        t.has(Tag.COMMA, Tag.SPEAKER, Tag.YOU) or LooseVerb.WANT in t.plain_acts
        for t in cursor.tokens
    )
    return bool(cursor.peek(1).acts) and not any(more)


def _remark(cursor: Cursor, token: Token) -> None:
    if complaint_at(cursor, 1):
        cursor.take()
        take_complaint(cursor)
    elif (
        cursor.conjunction or cursor.clause.is_empty or token.text.startswith(("because", "since"))
    ):
        cursor.begin_as(Mood.REMARK).chatter += (token,)


def _purpose(cursor: Cursor, token: Token) -> None:
    following = cursor.peek(1)
    if Tag.TO_BE in token and following.past:
        clause = cursor.begin_as(Mood.PURPOSE)
        clause.verb = cursor.take_verb()
    elif token.text == "to" and Tag.LACKING in following and not following.name:
        cursor.begin_as(Mood.PURPOSE)
    elif token.text in ("to", "for", "by") and following.acts:
        is_noun = following.name and not cursor.peek(2).has(
            Tag.DEFINITE, Tag.INDEFINITE, Tag.PRONOUN
        )
        if following.gerund == (token.text != "to") and not is_noun:
            cursor.begin_as(cursor.clause.mood if token.text == "by" else Mood.PURPOSE)


def _negation(cursor: Cursor, token: Token) -> None:
    """A negation that applies to no verb or thing is left unused, so the check objects to it."""
    following, spares = cursor.peek(1), token.text == "not" or token.link
    ahead = 2 if following.link and cursor.phrase_at(2) else 1
    if cursor.relative and cursor.last and following.has(*QUALITIES):
        cursor.take(Use.DESCRIPTION)
        cursor.last.denied += (cursor.take(Use.DESCRIPTION),)
    elif spares and cursor.phrase_at(ahead) and (following.name or not following.acts):
        for _ in range(ahead):
            cursor.take()
        cursor.sparing = True
    elif following.acts and Tag.CORRECTION not in token:
        cursor.begin_as(Mood.NEGATED)
