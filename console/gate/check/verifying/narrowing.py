"""Finds the parts of a description that the parser made up, and that choose for the operator."""

from collections.abc import Iterator, Sequence

from console.english.grammar.phrases import Phrase
from console.english.grammar.requests import BESIDE
from console.english.vocabulary import LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import wholes_of
from console.gate.check.verifying.messages import not_asked
from console.gate.objections import Objection
from robot_sim.language.program import ANYWHERE, Condition, Thing
from robot_sim.language.verbs import MADE_BY
from robot_sim.planning import selection
from robot_sim.world.naming import the, whereabouts
from robot_sim.world.state import Item


def narrowed(matches: Matches, context: CheckContext) -> Iterator[Objection]:
    if context.kinds_only or context.follows_up or _spares(matches):
        return
    links = [link for request in matches.requests for link in request.links]
    for task in context.tasks:
        for thing, items in task.descriptions:
            phrases = [p for p, bound in context.bound.items() if {*bound} & {*items}]
            if not phrases or thing.ids is not None or thing.head == ANYWHERE:
                continue
            after = [k for k in links if any(k.token.start > p.head.start for p in phrases)]
            relations = {k.relation for k in (*after, *(k for p in phrases for k in p.links))}
            treated = all(
                any(
                    d.verb is MADE_BY[state] and d in matches.asked and d.wholes & wholes_of(items)
                    for d in context.tasks
                )
                for state in thing.states
            )
            if _is_made_up(thing, phrases, relations, treated=treated) and _chooses(
                thing, items, context
            ):
                world, item = context.world, items[0]
                which = f"{the(world, item)} {whereabouts(world, item)}".strip()
                yield not_asked(f"which you meant, and I would take {which}")


def _spares(matches: Matches) -> bool:
    return any(
        r.clause.spared or (r in matches.met_by_steps and LooseVerb.KEEP in r.acts)
        for r in matches.requests
    )


def _is_made_up(
    thing: Thing, phrases: Sequence[Phrase], relations: set[str], *, treated: bool
) -> bool:
    def said(*tags: Tag) -> bool:
        return any(t.has(*tags) for p in phrases for t in (*p.adjectives, *p.denied))

    if any(phrase.held or phrase.says(Tag.OTHER) for phrase in phrases):
        return False
    if any(phrase.indefinite for phrase in phrases) and not thing.every:
        return False  # any that fits the words would have done
    definite = all(p.definite and not p.plural for p in phrases if p.name)
    return bool(
        (thing.color and not said(Tag.COLOR))
        or (thing.conditions and not said(Tag.CONDITION, Tag.STATE) and "with" not in relations)
        or (thing.source and not relations & {"in", "on", "from", "at"})
        or (thing.relation and not said(Tag.SIDE) and not relations & {*BESIDE, "with"})
        or (thing.states and not any(p.states for p in phrases) and not treated)
        or thing.excepting
        or (thing.whichever and definite)
    )


def _chooses(thing: Thing, items: Sequence[Item], context: CheckContext) -> bool:
    """Without it there would have been a question, or more things."""
    world, kinds = context.world, context.world.room.members(thing.head)
    peers = [item for item in world if item.kind in kinds and not world.is_discarded(item)]
    if thing.every:
        return len(peers) > len(items)
    return len(selection.unlike(world, peers)) > 1 and not _is_obvious(thing)


def _is_obvious(thing: Thing) -> bool:
    """ "Blow the candle out" can only mean the one that is lit."""
    switched = {Condition.TURNED_ON, Condition.TURNED_OFF, Condition.OPENED, Condition.CLOSED}
    return bool(thing.conditions) and thing == Thing(
        thing.head, conditions=thing.conditions & switched
    )
