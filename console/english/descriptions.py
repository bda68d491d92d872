"""Turns noun phrases into the descriptions of the program language, with no help from the parser."""

from collections.abc import Sequence
from dataclasses import replace

from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.sentence import Sentence
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from robot_sim.language.program import ANYTHING, MAX_COUNT, ME, Condition, Relation, Thing
from robot_sim.world.groups import group_names
from robot_sim.world.state import World

_HEADS = {
    "it": "it", "one": "it", "them": "them", "ones": "them", "anything": ANYTHING,
    "everything": ANYTHING, "me": ME,
}  # fmt: skip


def things_in(sentence: Sentence, world: World, *, loosely: bool = False) -> list[Thing] | None:
    """For words that only list things, as "the red apple and two eggs" does. None for any others.

    `loosely` lets a near name stand for the kind that it may mean here.
    """
    if len(sentence.clauses) != 1 or any(token.use is Use.UNUSED for token in sentence.tokens):
        return None
    clause = sentence.clauses[0]
    spoken_for = {token for thing in clause.things for token in _tokens(thing)}
    if not all(t in spoken_for or t.has(Tag.AND, Tag.COMMA) for t in sentence.tokens):
        return None
    things = [thing_of(_as_meant(p, world) if loosely else p, world) for p in clause.things]
    return [*filter(None, things)] if things and all(things) else None


def thing_of(phrase: Phrase, world: World) -> Thing | None:
    """None unless it can hold every word of the phrase, and the noun is a true name here."""
    head, number = head_of(phrase, world), phrase.number or 1
    if not head or phrase.parts or phrase.denied or phrase.held or phrase.says(Tag.VAGUE):
        return None
    if number not in range(1, MAX_COUNT + 1):
        return None
    every = phrase.number is None and (phrase.says(Tag.EVERY) or _is_the_whole_lot(phrase))
    thing: Thing | None = Thing(
        head, states=phrase.states, every=every, count=int(number), whichever=phrase.indefinite
    )
    for token in phrase.adjectives:
        thing = thing and _with_adjective(thing, token)
    for link in phrase.links:
        thing = thing and _with_link(thing, link, world)
    return thing


def others_named(sentence: Sentence, keys: Sequence[str], world: World) -> tuple[str, ...]:
    """The ids of all that the words call by a true name, apart from the kinds of `keys`."""
    named = {kind for token in sentence.tokens if token.name for kind in token.name.named}
    named -= {item.kind for item in world.standing_for(keys)}
    return tuple(item.id for item in world if item.kind in named and not world.is_discarded(item))


def roughly(phrase: Phrase, world: World) -> Thing | None:
    """Without what no program can hold, such as "big". It is for the check of words to object to."""
    plain = replace(
        _as_meant(phrase, world),
        pronoun=phrase.pronoun
        or ("everything" if phrase.is_remainder else "it" * bool(phrase.piece)),
        adjectives=tuple(t for t in phrase.adjectives if _with_adjective(Thing(ANYTHING), t)),
        links=tuple(k for k in phrase.links if _with_link(Thing(ANYTHING), k, world)),
        parts=(),
        denied=(),
        held=None,
    )
    thing = thing_of(plain, world)
    is_other = phrase.says(Tag.OTHER) and not (phrase.plural or phrase.is_remainder)
    return replace(thing, head="other") if thing and is_other else thing


def _as_meant(phrase: Phrase, world: World) -> Phrase:
    present, name = frozenset(item.kind for item in world), phrase.name
    return replace(phrase, name=name and replace(name, named=name.meant(present) or name.named))


def _tokens(phrase: Phrase) -> list[Token]:
    return [*phrase.tokens, *phrase.adjectives, *(t for link in phrase.links for t in link.tokens)]


def head_of(phrase: Phrase, world: World) -> str | None:
    if not phrase.name:
        return _HEADS.get(phrase.pronoun)
    present = frozenset(item.kind for item in world)
    named = phrase.name.named & present or phrase.name.named
    if len(named) == 1:
        return next(iter(named))
    heads = (*named, *group_names(world.room.kinds))
    return (
        next((h for h in heads if world.room.members(h) & present == named), None)
        if named
        else None
    )


def _is_the_whole_lot(phrase: Phrase) -> bool:
    several = phrase.plural or Tag.MASS in phrase.head
    return phrase.pronoun == "everything" or (
        several and bool(phrase.name) and not phrase.indefinite
    )


def _with_adjective(thing: Thing, token: Token) -> Thing | None:
    if Tag.OWN_STATE in token:
        return replace(thing, own_states=thing.own_states | {token.tags[Tag.OWN_STATE]})
    if Tag.COLOR in token and not thing.color:
        return replace(thing, color=token.tags[Tag.COLOR])
    if Tag.CONDITION in token:
        return replace(thing, conditions=thing.conditions | {Condition(token.tags[Tag.CONDITION])})
    if Tag.SIDE in token and not (side := Relation(token.tags[Tag.SIDE])).has_landmark:
        return None if thing.relation else replace(thing, relation=side)
    return thing if Tag.STATE in token else None


def _with_link(thing: Thing, link: Link, world: World) -> Thing | None:
    if (other := thing_of(link.phrase, world)) is None:
        return None
    if link.relation in ("in", "on", "from") and not thing.source:
        return replace(thing, source=other)
    if link.relation in tuple(Relation) and not thing.relation:
        return replace(thing, relation=Relation(link.relation), landmark=other)
    return None
