"""Finds the parts of a description that the parser made up, and that choose for the operator."""

from collections.abc import Iterator, Sequence

from console.gate.check.context import Context
from console.gate.check.matching import Matches
from console.gate.check.phrases import Phrase
from console.gate.check.requests import BESIDE
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Thing
from robot_sim.planning import selection
from robot_sim.world.naming import described, whereabouts
from robot_sim.world.state import Item


def narrowed(matches: Matches, context: Context) -> Iterator[Objection]:
    if context.kinds_only or context.earlier.tokens:
        return
    spares = _spares(matches)
    for deed in context.deeds:
        for thing, items in ((deed.thing, deed.items), (deed.place, deed.places)):
            phrases = [p for p, bound in context.bound.items() if {*bound} & {*items}]
            if (
                thing
                and phrases
                and thing.ids is None
                and _is_made_up(thing, phrases, spares=spares)
            ):
                if _chooses(thing, items, context):
                    world, item = context.world, items[0]
                    which = f"{described(world, item)} {whereabouts(world, item)}".strip()
                    yield Objection(
                        ObjectionKind.NOT_ASKED,
                        "",
                        f"I didn't hear which you meant, and I would take {which}.",
                    )


def _spares(matches: Matches) -> bool:
    return any(
        r.clause.spared or (r in matches.on_the_way and "keep" in r.acts) for r in matches.requests
    )


def _is_made_up(thing: Thing, phrases: Sequence[Phrase], *, spares: bool) -> bool:
    def said(*tags: Tag) -> bool:
        return any(t.has(*tags) for p in phrases for t in (*p.adjectives, *p.denied))

    relations = {link.relation for phrase in phrases for link in phrase.links}
    indefinite = any(
        p.indefinite or p.plural or p.pronoun == "anything" or not p.definite for p in phrases
    )
    if spares or any(phrase.held or phrase.says(Tag.OTHER) for phrase in phrases):
        return False
    if any(phrase.indefinite and phrase.is_bare for phrase in phrases) and not thing.every:
        return False  # any would have done
    return bool(
        (thing.color and not said(Tag.COLOR))
        or (thing.conditions and not said(Tag.CONDITION, Tag.STATE) and "with" not in relations)
        or (thing.source and not relations & {"in", "on", "from", "at"})
        or (thing.relation and not said(Tag.SIDE) and not relations & {*BESIDE})
        or thing.excepting
        or (thing.whichever and not indefinite)
    )


def _chooses(thing: Thing, items: Sequence[Item], context: Context) -> bool:
    """Without it there would have been a question, or more things."""
    world, kinds = context.world, context.world.room.members(thing.head)
    peers = [item for item in world if item.kind in kinds and not world.is_discarded(item)]
    if thing.every:
        return len(peers) > len(items)
    return len(selection.unlike(world, peers)) > 1
