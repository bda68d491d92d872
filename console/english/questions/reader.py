"""Reads a transcript as a question, or as a plain statement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from console.english.questions import forms
from console.english.questions.nouns import Known, phrase_of, things_of
from console.english.questions.parts import Matcher
from console.english.reading import Reading
from console.english.tokens import Token, tokens_of
from console.english.vocabulary import Tag, Words
from gloss.questions.query import Claim, Form, Pronoun, Query, Things
from robot_sim.world.state import World

_MOST_WORDS = 30
# A clause beside the question is passed over only if it has none of these.
_TELLING = (Tag.NEGATION, Tag.HEDGE, Tag.TIME, Tag.LINK, Tag.PRONOUN, Tag.ROOM, Tag.CORRECTION)
_AFTER_A_VERB = (Tag.DEFINITE, Tag.INDEFINITE, Tag.PRONOUN, Tag.PARTICLES, Tag.EVERY)


@dataclass(frozen=True)
class Asked:
    query: Query
    is_whole: bool = True  # every word is understood
    is_clipped: bool = False  # only its question mark tells it from an order or a reply
    is_of_the_past: bool = False  # and the grammar has given up on it


def read_question(
    reading: Reading, world: World, liquids: frozenset[str] = frozenset()
) -> Asked | None:
    """None for what is no question about the room, and for what may be an order."""
    clauses = forms.clauses_of(reading.text, reading.names)
    if len(clauses) > 1:
        clauses = [c for c in clauses if not _is_aside(c, reading)]
    has_tag = len(clauses) > 1 and forms.is_just(clauses[-1], "<tag>")
    words = sum(clauses[: len(clauses) - has_tag], ())
    if not 0 < len(words) <= _MOST_WORDS:
        return None
    bare = forms.trimmings(words)[-1]
    is_marked = reading.has_question_mark or has_tag or forms.opens_with(bare, "any|anything")
    is_plain = not (forms.has(words, "<favour>") or forms.is_just(words, "<elsewhere>"))
    is_plain = is_plain and len(clauses) - has_tag == 1
    is_plain = is_plain and not order_after_a_question(reading.sentence.tokens)
    for lenient in (False, True) if is_plain else (False,):
        for each in forms.trimmings(words):
            matcher = Matcher(each, Known(world, reading.names, liquids), lenient=lenient)
            if isinstance(query := matcher.whole("question"), Query):
                # "What is the capital of France?" is not about the room.
                is_elsewhere = (
                    lenient and query.form is Form.WHICH and not _about(each, reading, world)
                )
                is_asked = _is_a_question(each, is_marked) and not is_elsewhere
                return Asked(query, not lenient) if is_asked else None
            if is_marked and not lenient and (query := _unordered(matcher)):
                return Asked(query, is_clipped=True)
    is_asked = is_plain and forms.opens_with(bare, "<opening>")
    claims = tuple(map(Claim, _about(bare, reading, world))) if is_asked else ()
    is_about_here = claims or (is_asked and forms.opens_with(bare, "did you"))
    is_past = forms.has(bare, "(did|have) you") and not forms.has(bare, "got|seen|where")
    asked = Asked(Query(Form.BEYOND, claims), is_whole=False, is_of_the_past=is_past)
    return asked if is_about_here else None


def read_statement(reading: Reading, world: World) -> Query | None:
    """ "The bowl is dirty", "there is an egg in the fridge". None for any other words."""
    words = sum(forms.clauses_of(reading.text, reading.names), ())
    for lenient in (False, True) if len(words) <= _MOST_WORDS else ():
        query = Matcher(words, Known(world, reading.names), lenient=lenient).whole("statement")
        if isinstance(query, Query):
            return query
    return None


def order_after_a_question(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words after "and" in "check that the fridge is closed and put the egg in it"."""
    for at, (joint, verb, thing) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        is_verb = verb.acts and not verb.gerund and thing.has(*_AFTER_A_VERB)
        if at and joint.has(Tag.AND, Tag.THEN) and is_verb:
            return tokens[at + 1 :]
    return ()


def _is_a_question(words: Words, is_marked: bool) -> bool:
    """ "We have eggs" asks nothing without its question mark."""
    return is_marked or not forms.opens_with(words, "<we> (have|got)")


def _unordered(matcher: Matcher) -> Query | None:
    query = matcher.whole("statement") or matcher.whole("clipped")
    return query if isinstance(query, Query) else None


def _is_aside(words: Words, reading: Reading) -> bool:
    """Such as "starting my shift", which can't change what is asked."""
    if forms.is_just(words, "<tag>"):
        return False
    if forms.opens_with(forms.trimmings(words)[-1], "<opening>|any|anything|<tell_me>|status|the"):
        return False
    return not any(
        token.name or token.has(*_TELLING) or token.number or _may_order(token)
        for token in tokens_of(" ".join(words), reading.names)
    ) and not any((word,) in forms.phrases("property") for word in words)


def _may_order(token: Token) -> bool:
    return bool(token.acts) and not token.gerund and token.start == 0


def _about(words: Words, reading: Reading, world: World) -> list[Things]:
    """What the words name in the room, whatever they say of it."""
    tokens = tokens_of(" ".join(words), reading.names)
    phrases = (
        phrase_of(tuple(token.text.split()), reading.names) for token in tokens if token.name
    )
    named = [things for phrase in phrases if phrase and (things := things_of(phrase, world))]
    present = {key for item in world for key in (item.kind, item.liquid)} - {None}
    found = [replace(t, tests=()) for t in named if present & {t.liquid, *(t.kinds or ())}]
    if not found and {"it", "them", "one"} & {token.tags.get(Tag.PRONOUN) for token in tokens}:
        found = [Things(pronoun=Pronoun.LAST)]
    return found
