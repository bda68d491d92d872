"""The objections to a plan, from the pairing of its deeds with the requests."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.deeds import Deed
from console.gate.check.pairing.fulfilment import fit, poured_by
from console.gate.check.pairing.matching import Matches
from console.gate.check.reading.clauses import Clause, Mood
from console.gate.check.reading.requests import Request
from console.gate.check.verifying.amounts import miscounted
from console.gate.check.verifying.descriptions import described_wrongly
from console.gate.check.verifying.links import linked_wrongly
from console.gate.check.verifying.narrowing import narrowed
from console.gate.check.vocabulary import Act
from console.gate.objections import Objection, ObjectionKind, Use
from gloss.grammar import say
from robot_sim.language.program import Action, Program, Verb
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import the

_OPPOSITES = {
    Verb.OPEN: Act.CLOSE, Verb.CLOSE: Act.OPEN, Verb.SWITCH_ON: Act.SWITCH_OFF,
    Verb.SWITCH_OFF: Act.SWITCH_ON, Verb.HEAT: Act.CHILL, Verb.CHILL: Act.HEAT,
    Verb.FILL: Act.EMPTY, Verb.POUR: Act.FILL,
}  # fmt: skip


def objections(matches: Matches, context: Context) -> Iterator[Objection]:
    unasked = [d for d in context.deeds if d not in matches.asked and d.needed]
    for request in matches.requests:
        if request.mood is Mood.ORDER and not matches.is_met(request):
            yield _unmet(request, unasked, context)
        elif request.mood is Mood.ORDER or request in matches.fits:
            fits = matches.fits.get(request, [])
            yield from linked_wrongly(request, fits, context)
            yield from miscounted(request, fits, context) if fits else ()
        elif request.mood is Mood.REMARK and request.phrase in context.bound:
            yield from linked_wrongly(request, (), context)
        else:
            yield from _not_ordered(request, context)
    yield from _spared(matches, context)
    for phrase, items in context.bound.items():
        yield from described_wrongly(phrase, items, context)
    for link in (link for request in matches.fits for link in request.links):
        if link.phrase not in context.bound and not context.kinds_only:
            yield from described_wrongly(link.phrase, (), context)
    for deed in unasked:
        yield Objection(
            ObjectionKind.NOT_ASKED, "", f"I didn't hear you ask me to {_said(deed, context)}."
        )
    yield from _unasked_drinks(matches, context)
    yield from narrowed(matches, context)
    yield from _out_of_order(matches, context)


def _unasked_drinks(matches: Matches, context: Context) -> Iterator[Objection]:
    """To fill a cup is to fill it with water, unless the words name something else."""
    phrases = [p for r in matches.requests for p in (r.phrase, *(k.phrase for k in r.links))]
    for deed in context.deeds:
        if deed.verb is Verb.FILL and not context.follows_up:
            for liquid in poured_by(deed, context) - {"water", None}:
                named = (
                    p.name.liquid == liquid or context.names_all(p, deed.means)
                    for p in phrases
                    if p.name
                )
                if not any(named):
                    yield Objection(
                        ObjectionKind.NOT_ASKED, "", f"I didn't hear you ask for {liquid}."
                    )


def _said(deed: Deed, context: Context) -> str:
    thing = replace(deed.thing, states=frozenset(), containing=None) if deed.implied else deed.thing
    action = Action(deed.verb, (thing, deed.place) if deed.place else (thing,))
    return say(Program((action,)), context.world.room.kinds)


def _unmet(request: Request, unasked: list[Deed], context: Context) -> Objection:
    words = context.quote(request.tokens)
    for token in request.tokens:
        token.use = Use.UNUSED
    for deed in unasked:
        if request.acts == {_OPPOSITES.get(deed.verb)} and context.names_all(
            request.phrase, deed.items, deed.thing
        ):
            unasked.remove(deed)
            message = f"You said “{words}”, and I came up with the opposite. Please say it again in other words."
            return Objection(ObjectionKind.OPPOSITE, words, message, refuses=True)
    return Objection(
        ObjectionKind.LEFT_OUT, words, f"I lost “{words}”: my plan has nothing for it."
    )


def _not_ordered(request: Request, context: Context) -> Iterator[Objection]:
    """What was forbidden must not happen, and what somebody wants for later must not be lost."""
    cause, phrase = request.clause.cause, request.phrase
    words = context.quote([*([cause] if cause else []), *request.clause.tokens])
    items = context.bound.get(phrase) or context.named_by(phrase)
    if request.mood is Mood.NEGATED:
        done = any(
            fit(request, deed, context) and context.looking_so(phrase, deed.items)
            for deed in context.deeds
            if deed.needed
        )
        if done or (
            request.acts & {Act.KEEP, Act.USE, Act.OPEN, Act.SWITCH_ON}
            and {*items} & {*context.trace.visited}
        ):
            message = (
                f"You said “{words}”, and my plan would do just that. Tell me only what to do."
            )
            yield Objection(ObjectionKind.NEGATION, words, message, refuses=True)
        elif not phrase.tokens or (
            context.trace.plan.losses and {*items} & {*context.trace.visited}
        ):
            yield Objection(
                ObjectionKind.NEGATION,
                words,
                f"I heard “{words}”, so I'm not sure that you want it done.",
            )
    elif request.mood is not Mood.REMARK:
        gone = {x.item for x in context.trace.plan.losses if x.kind is LossKind.DISCARDED}
        if request.mood is Mood.OTHERS and any(item.id in gone for item in items):
            yield Objection(
                ObjectionKind.HEDGE, words, f"You said “{words}”, so you may still want it."
            )


def _spared(matches: Matches, context: Context) -> Iterator[Objection]:
    for clause in dict.fromkeys(request.clause for request in matches.requests):
        deeds = [f.deed for r, fits in matches.fits.items() if r.clause is clause for f in fits]
        used = [
            i for deed in deeds or context.deeds for i in (*deed.items, *deed.places, *deed.means)
        ]
        for phrase in clause.spared:
            words = context.quote(phrase.tokens)
            fitting = [i for i in used if phrase.is_reference or context.names(phrase, i)]
            if phrase.is_reference:
                fitting = [
                    i
                    for d in deeds or context.deeds
                    for i in d.items
                    if phrase.adjectives or phrase.links
                ]
            fitting = context.looking_so(phrase, fitting)
            checkable = not phrase.links and all(
                context.holds(t, i) is not None for t in phrase.adjectives for i in fitting
            )
            excepted = any(deed.thing.excepting or deed.thing.ids for deed in deeds)
            if fitting and checkable:
                message = f"You ruled out “{words}”, and I would take {the(context.world, fitting[0])}. Name the one that you want."
                yield Objection(ObjectionKind.NEGATION, words, message, refuses=True)
            elif (
                fitting or (phrase.is_reference and phrase.is_bare) or phrase.numeral
            ) and not excepted:
                yield Objection(
                    ObjectionKind.UNCHECKABLE,
                    words,
                    f"I can't be sure that this leaves out “{words}”.",
                )


def _out_of_order(matches: Matches, context: Context) -> Iterator[Objection]:
    """The planner may order the treatments of one thing as it likes, unless the words insist."""
    insists = any(request.clause.marker for request in matches.orders)
    starts: dict[tuple[Clause, int], int] = {}
    words: dict[tuple[Clause, int], str] = {}
    for request in matches.orders:
        for deed in (found.deed for found in matches.fits.get(request, ())):
            position = context.deeds.index(deed) if insists else deed.index
            part = request.clause, request.phrase.turn
            starts[part] = min(position, starts.get(part, position))
            words.setdefault(part, context.quote(request.tokens))
    for earlier, later in pairwise(starts):
        if starts[later] < starts[earlier]:
            one, other = words[earlier], words[later]
            message = f"You wanted “{one}” before “{other}”, and I have them the other way round."
            yield Objection(ObjectionKind.ORDER, one, message)
            return
