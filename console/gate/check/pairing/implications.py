"""Deeds that no one verb asks for: they are spelled out step by step, or implied by a description."""

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.deeds import Deed
from console.gate.check.pairing.fulfilment import MOVING, Fit, poured_by
from console.gate.check.pairing.matching import Matches
from console.gate.check.reading.phrases import Link, Phrase
from console.gate.check.reading.requests import INTO, Request
from console.gate.check.vocabulary import Act
from robot_sim.language.program import MAKES, Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

APPLIED = (Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL)


def spelled_out(deed: Deed, matches: Matches, context: Context) -> None:
    for request in matches.orders:
        if request in matches.fits and not (deed.implied and deed.verb is Verb.CHILL):
            continue
        if not context.names_all(request.phrase, deed.items, deed.thing):
            continue
        later = matches.after(request)
        wanted = request.acts & {Act.WANT, Act.MAKE} and not deed.implied  # "I'd love a fried egg"
        if wanted and MAKES.get(deed.verb) in request.phrase.states:
            matches.add(request, Fit(deed, request.phrase), context)
            return
        if deed.verb is Verb.EXAMINE and request.acts & {Act.PICK, Act.CARRY}:
            under = any(context.names_all(link.phrase, deed.places) for link in request.links)
            if under or any(_runs(other, deed.places, context) for other in matches.orders):
                matches.add(request, Fit(deed, request.phrase), context)
                return
        link = into_means(request, deed, context)
        placed = link or (Act.PUT in request.acts and _is_at_hand(deed, matches, context))
        if deed.verb in APPLIED and placed and _is_applied(request, later, deed, context):
            matches.add(request, Fit(deed, request.phrase, source=link), context)
            return


def into_means(request: Request, deed: Deed, context: Context) -> Link | None:
    if not request.acts & MOVING:
        return None
    links = (link for link in request.every_link if link.relation in (*INTO, "under"))
    return next((k for k in links if any(context.names(k.phrase, m) for m in deed.means)), None)


def _is_at_hand(deed: Deed, matches: Matches, context: Context) -> bool:
    """ "Open the microwave and put it next to the cup" can't be checked without positions."""
    opened = (r.phrase for r in matches.orders if r.acts & {Act.OPEN, Act.SWITCH_ON})
    return context.kinds_only and any(
        is_device(p, tool, context) for p in opened for tool in deed.means
    )


def _is_applied(request: Request, later: list[Request], deed: Deed, context: Context) -> bool:
    """Putting it in is enough to chill it. To cook it, the heater has to be run or waited for."""
    if (deed.verb is Verb.CHILL and into_means(request, deed, context)) or any(
        _runs(other, deed.means, context) for other in later
    ):
        return True
    taken_out = any(
        other.acts & {Act.PICK, Act.PUT} and context.names_all(other.phrase, deed.items, deed.thing)
        for other in later
    )
    waited = any(other.clause.waits for other in (request, *later))
    return taken_out and (waited or deed.verb is not Verb.HEAT)


def _runs(request: Request, devices: tuple[Item, ...], context: Context) -> bool:
    return Act.SWITCH_ON in request.acts and any(
        is_device(request.phrase, device, context) for device in devices
    )


def is_device(phrase: Phrase, item: Item, context: Context) -> bool:
    water = phrase.name and phrase.name.liquid == "water" and Trait.TAP in context.world.kind(item)
    return bool(water) or context.names(phrase, item) or not phrase.tokens


def is_described(deed: Deed, matches: Matches, context: Context) -> bool:
    """ "A warm potato" asks for a heating, and "a bowl with an egg in it" for a putting."""
    phrases = [phrase for phrase, items in context.bound.items() if _overlap(items, deed)]
    links = [(request, link) for request in matches.orders for link in request.links]
    if deed.verb is Verb.GIVE:
        return any(_is_served(request, deed, matches) for request in matches.orders)
    if deed.verb is Verb.GO:  # "take it to the sink" may end with it in the hand
        carried = [k.phrase for r, k in links if Act.CARRY in r.acts and k.relation == "to"]
        there = [phrase for phrase in carried if context.names_all(phrase, deed.items)]
        for phrase in there:
            context.bind(phrase, deed.items)
        return bool(there)
    if deed.verb in (Verb.FILL, Verb.POUR):
        return any(_is_a_cupful(request, link, deed, context) for request, link in links)
    if deed.verb is Verb.PUT and deed.implied:
        return any(_is_content(request, link, deed, context) for request, link in links)
    along = [
        k.phrase
        for _, k in links
        if k.relation == "with" and context.names_all(k.phrase, deed.items, deed.thing)
    ]
    if deed.verb is Verb.PICK:  # "with the potato in your hand, go to the sink"
        return any(link.phrase in along and link in r.clause.loose for r, link in links)
    named = [r.phrase for r in matches.fits if context.names_all(r.phrase, deed.items, deed.thing)]
    return any(MAKES.get(deed.verb) in phrase.states for phrase in (*phrases, *along, *named))


def _is_served(request: Request, deed: Deed, matches: Matches) -> bool:
    """ "Pour me some wine" may end with the cup in the operator's hand."""
    made = (
        found.deed for found in matches.fits.get(request, ()) if found.deed.verb is not Verb.GIVE
    )
    for_me = request.clause.recipient or request.acts & {Act.WANT, Act.GIVE}
    return bool(for_me) and any({*deed.items} <= {*(d.places or d.items)} for d in made)


def _is_a_cupful(request: Request, link: Link, deed: Deed, context: Context) -> bool:
    """ "A glass of water" has to be filled."""
    liquid = link.phrase.name.liquid if link.phrase.name and link.relation == "with" else None
    filling = deed.verb is Verb.FILL
    liquids = poured_by(deed, context) if filling else {item.liquid for item in deed.items}
    vessels = deed.items if filling else deed.places
    return bool(liquid) and liquid in liquids and context.names_all(request.phrase, vessels)


def _is_content(request: Request, link: Link, deed: Deed, context: Context) -> bool:
    inner, outer = (
        (link.phrase, request.phrase) if link.relation == "with" else (request.phrase, link.phrase)
    )
    if link.relation != "with" and not (
        link.relation in (*INTO, "using") and context.names_all(outer, deed.places)
    ):
        return False
    if found := context.names_all(inner, deed.items, deed.thing):
        context.bind(inner, deed.items)
    return found


def _overlap(items: list[Item], deed: Deed) -> bool:
    return any((item.slice_of or item.id) in deed.wholes for item in items)
