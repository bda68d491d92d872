"""A verb, its particles, and the number of pieces that it asks for."""

from console.english.grammar.clauses import Clause, Mood
from console.english.grammar.cursor import CONJUNCTIONS, Cursor
from console.english.grammar.phrases import Link, Phrase, mark
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import CAUSING, Tag
from robot_sim.language.verbs import Verb

_BEFORE_GERUNDS = (
    *CONJUNCTIONS, Tag.PERIOD, Tag.THEN, Tag.FIRST, Tag.BEFORE, Tag.AFTER, Tag.REQUEST, Tag.LIKEWISE,
)  # fmt: skip
_SWITCHING = ("on", "off")


def read_verb(cursor: Cursor, token: Token) -> None:
    if not cursor.verb_at() or not _may_order(cursor, token):
        return
    before, inherits = cursor.clause, _goes_on(cursor, token)
    clause = cursor.begin(keep_spared=True)
    clause.verb = cursor.take(Use.ACTION)
    if inherits:
        clause.mood, clause.cause = before.mood, before.cause
    if cursor.peek().tags.get(Tag.PRONOUN) == "me":
        clause.recipient = cursor.take(Use.PLACE)


def _may_order(cursor: Cursor, verb: Token) -> bool:
    """Not in "stop cooking the egg" or "you cut the bread", but in "would you mind cooking it"."""
    before = cursor.peek(-2 if cursor.peek(-1).text in ("just", "also", "please") else -1)
    if cursor.clause.mood is not Mood.ORDER or Verb.GO in verb.plain_acts:
        return True
    if verb.gerund:
        return before.has(*_BEFORE_GERUNDS) or before.text in ("by", "start", "try")
    return not ((verb.past or verb.text in ("want", "need")) and before.text == "you")


def _goes_on(cursor: Cursor, verb: Token) -> bool:
    """The second verb of "don't wash and slice it" is no more an order than the first."""
    before, conjunction = cursor.clause, cursor.conjunction
    if cursor.peek(-1).has(Tag.COURTESY):
        return False
    match before.mood:
        case Mood.OTHERS:
            return (
                not conjunction or Tag.AND in conjunction or cursor.peek(1).text in ("it", "them")
            )
        case Mood.REMARK if not before.chatter:
            return False
        case Mood.PURPOSE if before.verb and before.verb.gerund != verb.gerund:
            return False
        case _:
            return not conjunction or Tag.AND in conjunction


def read_pieces(cursor: Cursor, token: Token) -> None:
    clause = cursor.clause
    verb = clause.verb or clause.result
    if not verb or not (Verb.SLICE in verb.plain_acts or verb.tags.get(Tag.STATE) == "sliced"):
        return
    if Tag.PIECES in token and not token.acts:
        clause.pieces += (cursor.take(Use.NUMBER),)
        if Tag.PIECE in cursor.peek():
            cursor.take()
    elif token.text in ("in", "into", "in to", "to") and (found := cursor.phrase_at(1)):
        phrase, end = found
        counted = phrase.head is phrase.numeral and token.text != "in"  # "in ten" is a time
        if counted or (phrase.piece and not phrase.name):
            cursor.take()
            mark(phrase, Use.STATE)
            for adjective in phrase.adjectives:
                adjective.use = Use.FILLER if adjective.text == "equal" else Use.UNUSED
            clause.pieces += (phrase.numeral,) if phrase.numeral else ()
            cursor.at = end


def read_particle(cursor: Cursor, token: Token) -> None:
    clause, verb = cursor.clause, cursor.clause.verb
    before_thing = cursor.thing_at(1)
    alone = token.text == "back" or (
        token.text in _SWITCHING and not before_thing
    )  # "and off again"
    if Tag.PARTICLES not in token or (clause.is_empty and not alone):
        return
    if before_thing and token.link and not _precedes_object(cursor, token):
        return
    places = verb and (token.link == "in" or (token.link == "on" and not verb.plain_acts & CAUSING))
    if verb and places and not before_thing and token.text not in verb.acts:  # "put it in"
        cursor.attach(Link(token.link, cursor.take(), Phrase(pronoun="there")))
        return
    if token.text in _SWITCHING and any(other.text in _SWITCHING for other in clause.particles):
        _split(cursor)
    cursor.clause.particles += (cursor.take(Use.ACTION),)


def _split(cursor: Cursor) -> None:
    """ "Turn the stove on and the toaster off" is two clauses with one verb."""
    clause = cursor.clause
    later = tuple(t for t in clause.things[1:] if t.head.start > clause.particles[-1].start)
    clause.things = tuple(thing for thing in clause.things if thing not in later)
    cursor.clauses.append(Clause(clause.verb, clause.mood, clause.cause, things=later))


def _precedes_object(cursor: Cursor, token: Token) -> bool:
    """It does in "turn on the stove", but not in "put on the counter" or "take it off the table"."""
    clause, verb = cursor.clause, cursor.clause.verb
    if not verb:
        return False
    phrasal = token.text in verb.acts
    if cursor.conjunction and phrasal and clause.particles:
        return True
    if clause.things or clause.loose:
        return False
    if token.text == "on" and Verb.PUT in verb.plain_acts:
        return phrasal and len(cursor.clauses) == 1
    return phrasal or token.text in ("out", "down", "over")
