"""Reads a sentence from left to right into clauses. A word that finds no part stays unused."""

from console.english.grammar.clauses import ASIDES, Clause, Mood
from console.english.grammar.cursor import PASSED, Cursor
from console.english.grammar.moods import read_conjunction, read_marker, read_mood
from console.english.grammar.phrases import Link, Phrase, mark
from console.english.grammar.predicates import read_predicate
from console.english.grammar.verbs import read_particle, read_pieces, read_verb
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from robot_sim.language.verbs import Verb

# These could take an order back, put it off, or say which thing is meant.
_NEVER_CHATTER = (Tag.HEDGE, Tag.NEGATION, Tag.CORRECTION, Tag.TIME, Tag.DURATION, Tag.COLOR)
_OWN_TIMES = ("later", "tonight", "tomorrow", "today", "soon", "in", "this")


def read_clauses(tokens: list[Token], *, correcting: bool = False) -> list[Clause]:
    cursor = Cursor(tokens, correcting=correcting)
    while cursor.at < len(tokens):
        token, start = cursor.peek(), cursor.at
        for read in _READERS:
            read(cursor, token)
            if cursor.at > start:
                break
        else:
            cursor.at += 1
    return [clause for clause in cursor.clauses if not clause.is_blank]


def _read_follow_up(cursor: Cursor, token: Token) -> None:
    if cursor.correcting and Tag.FOLLOW_UP in token:
        cursor.take()


def _read_link(cursor: Cursor, token: Token) -> None:
    relation = "with" if Tag.OF in token and cursor.last else token.link
    if not relation or relation == "except":
        return
    if not (found := cursor.phrase_at(1)):
        _link_alone(cursor, token)
        return
    phrase, end = found
    if phrase.head is phrase.numeral and token.text in ("in", "at", "by", "for", "within"):
        token.tags, token.end = {Tag.TIME: ""}, phrase.head.end  # "in ten"
        del cursor.tokens[cursor.at + 1 : end]
        cursor.at += 1
        return
    links = cursor.clause.last_links
    cursor.take()
    mark(phrase, Use.PLACE)
    cursor.at = end
    inside = links and links[-1].relation == "with" and relation in ("in", "on")
    if not (inside and phrase.pronoun in ("it", "them")):  # "with the apple in it"
        cursor.attach(Link(relation, token, phrase, cursor.relative))
        cursor.last = phrase


def _link_alone(cursor: Cursor, token: Token) -> None:
    """ "The bin below", "behind and to the left of the sink", and "take it from inside"."""
    following = cursor.peek(1)
    ends = following.has(Tag.PERIOD, Tag.COMMA) or (Tag.AND in following and cursor.peek(2).link)
    if cursor.last and ends and token.link in ("under", "elsewhere", "behind", "in_front_of"):
        token.tags = {Tag.POSITION: ""}
        cursor.last.adjectives += (cursor.take(Use.DESCRIPTION),)
    elif token.text in ("from inside", "from within"):
        cursor.take()


def _read_thing(cursor: Cursor, token: Token) -> None:
    if not (found := cursor.phrase_at()):
        return
    phrase, end = found
    idle = Tag.DIRECTION in token or (token.has(*PASSED) and not token.name)
    idle = idle or (Tag.OPENER in token and cursor.clause.is_empty and Tag.COMMA in cursor.peek(1))
    if phrase.pronoun == "you" or (idle and end == cursor.at + 1):
        return
    cursor.at = end
    mark(phrase, Use.THING)
    things = cursor.clause.things
    set_off = cursor.conjunction is not None and Tag.COMMA in cursor.conjunction
    apposed = things and set_off and phrase.pronoun in ("one", "ones") and phrase.definite
    if apposed and not cursor.sparing:  # "the apple, the red one"
        things[-1].adjectives += phrase.adjectives
        cursor.conjunction, cursor.last, cursor.relative = None, things[-1], True
        return
    _add(cursor, phrase, set_off=set_off)
    cursor.conjunction, cursor.last, cursor.relative = None, phrase, False


def _add(cursor: Cursor, phrase: Phrase, *, set_off: bool) -> None:
    clause, conjunction, links = cursor.clause, cursor.conjunction, cursor.clause.last_links
    if phrase.pronoun in ("here", "there", "anywhere", "me"):
        cursor.attach(Link("to", phrase.head, phrase))
    elif cursor.sparing and not (
        set_off and clause.spared and (cursor.correcting or clause.is_fronted)
    ):
        clause.spared += (phrase,)
    elif links and links[-1].relation == "between" and conjunction:
        cursor.attach(Link("next_to", conjunction, phrase))
    elif clause.things and _opens_clause(cursor):
        cursor.begin().things += (phrase,)
    else:
        phrase.turn = sum(thing.turn for thing in clause.things[-1:]) + bool(
            conjunction and Tag.THEN in conjunction
        )
        clause.things += (phrase,)
        cursor.sparing = False


def _opens_clause(cursor: Cursor) -> bool:
    """The last thing does in "wash it, the mug is dirty" and "burner off and pan in the sink"."""
    clause, following = cursor.clause, cursor.peek()
    if clause.verb:
        return following.has(Tag.COPULA, Tag.MODAL) and not following.acts
    return bool(clause.particles or clause.result or clause.stated)


def _read_aside(cursor: Cursor, token: Token) -> None:
    clause = cursor.clause
    if token.has(Tag.WAIT, Tag.DURATION):
        clause.waits += (cursor.take(),)
    elif token.has(*PASSED, Tag.YOU) or _is_idle_here(cursor, token):
        cursor.take(Use.COURTESY if Tag.COURTESY in token else Use.FILLER)
    elif token.has(Tag.ORIGIN, Tag.HOME) or (
        clause.verb and token.has(Tag.DIRECTION, Tag.SIDE, Tag.ALONE)
    ):
        clause.extras += (cursor.take(Use.PLACE),)
    elif clause.mood in ASIDES and (token.tags or token.past) and _is_chatter(clause, token):
        clause.chatter += (cursor.take(),)


def _is_chatter(clause: Clause, token: Token) -> bool:
    """In "chill the wine, I'll drink it tonight", the time is that of the drinking."""
    own_verb = clause.verb or any(Tag.LACKING in word for word in clause.chatter)
    if Tag.TIME in token and token.text.split()[0] in _OWN_TIMES and own_verb:
        return clause.mood is Mood.OTHERS or token.text.startswith("later")
    return not token.has(*_NEVER_CHATTER)


def _is_idle_here(cursor: Cursor, token: Token) -> bool:
    """ "Right, ...", "do come here", "in the bin goes the egg", "do it already", "warm it a bit"."""
    clause, following = cursor.clause, cursor.peek(1)
    if clause.is_empty:
        urges = token.text == "do" and following.acts and not following.name
        return bool(Tag.OPENER in token or urges or (Tag.MODAL in token and clause.loose))
    if token.text == "already":
        return bool(clause.verb) and clause.mood is Mood.ORDER and Tag.PERIOD in following
    warms = clause.verb and clause.verb.plain_acts & {Verb.HEAT, Verb.CHILL}
    return bool(warms) and token.text in ("a bit", "a little")


# The first that takes the word has it.
_READERS = (
    _read_follow_up, read_conjunction, read_marker, read_mood, read_predicate, read_verb,
    read_pieces, read_particle, _read_link, _read_thing, _read_aside,
)  # fmt: skip
