"""Tasks that no one verb asks for: they are spelled out step by step, or implied by a description."""

from dataclasses import replace

from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.requests import INTO, Request
from console.english.vocabulary import LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.fulfilment import MOVING, Fit, poured_by
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import Task
from robot_sim.language.verbs import MAKES, Verb
from robot_sim.planning.treatments import can_chill, can_fill, can_heat, can_wash
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

APPLIED = {Verb.HEAT: can_heat, Verb.CHILL: can_chill, Verb.WASH: can_wash, Verb.FILL: can_fill}


def spelled_out(task: Task, matches: Matches, context: CheckContext) -> None:
    for request in matches.orders:
        if request in matches.fits and not (task.implied and task.verb is Verb.CHILL):
            continue
        if not context.names_all(request.phrase, task.items, task.thing):
            continue
        later = matches.after(request)
        wanted = (
            request.acts & {LooseVerb.WANT, LooseVerb.MAKE} and not task.implied
        )  # "I'd love a fried egg"
        wanted = wanted or (not request.acts and Tag.TOAST in request.phrase.head)
        if wanted and MAKES.get(task.verb) in request.phrase.states:
            matches.add(request, Fit(task, request.phrase), context)
            return
        if task.verb is Verb.EXAMINE and request.acts & {Verb.PICK, LooseVerb.CARRY}:
            under = any(context.names_all(link.phrase, task.places) for link in request.links)
            if under or any(_runs(other, task.places, context) for other in matches.orders):
                matches.add(request, Fit(task, request.phrase), context)
                return
        if task.verb not in APPLIED:
            continue
        # The means of an action are those of all its treatments, and a microwave washes nothing.
        able = (tool for tool in task.means if APPLIED[task.verb](context.world.kind(tool)))
        own = replace(task, means=tuple(able))
        link = into_means(request, own, context)
        placed = link or (Verb.PUT in request.acts and _is_at_hand(own, matches, context))
        if placed and _is_applied(request, later, own, context):
            matches.add(request, Fit(task, request.phrase, source=link), context)
            return


def into_means(request: Request, task: Task, context: CheckContext) -> Link | None:
    if not request.acts & MOVING:
        return None
    links = (link for link in request.every_link if link.relation in (*INTO, "under"))
    return next((k for k in links if any(context.names(k.phrase, m) for m in task.means)), None)


def _is_at_hand(task: Task, matches: Matches, context: CheckContext) -> bool:
    """ "Open the microwave and put it next to the cup" can't be checked without positions."""
    opened = (r.phrase for r in matches.orders if r.acts & {Verb.OPEN, Verb.SWITCH_ON})
    return context.kinds_only and any(
        is_device(p, tool, context) for p in opened for tool in task.means
    )


def _is_applied(request: Request, later: list[Request], task: Task, context: CheckContext) -> bool:
    """Putting it in is enough to chill it. To cook it, the heater has to be run or waited for."""
    if (task.verb is Verb.CHILL and into_means(request, task, context)) or any(
        _runs(other, task.means, context) for other in later
    ):
        return True
    taken_out = any(
        other.acts & {Verb.PICK, Verb.PUT}
        and context.names_all(other.phrase, task.items, task.thing)
        for other in later
    )
    waited = any(other.clause.waits for other in (request, *later))
    return taken_out and (waited or task.verb is not Verb.HEAT)


def _runs(request: Request, devices: tuple[Item, ...], context: CheckContext) -> bool:
    return Verb.SWITCH_ON in request.acts and any(
        is_device(request.phrase, device, context) for device in devices
    )


def is_device(phrase: Phrase, item: Item, context: CheckContext) -> bool:
    water = phrase.name and phrase.name.liquid == "water" and Trait.TAP in context.world.kind(item)
    return bool(water) or context.names(phrase, item) or not phrase.tokens


def is_described(task: Task, matches: Matches, context: CheckContext) -> bool:
    """ "A warm potato" asks for a heating, and "a bowl with an egg in it" for a putting."""
    phrases = [phrase for phrase, items in context.bound.items() if _overlap(items, task)]
    links = [(request, link) for request in matches.orders for link in request.links]
    if task.verb is Verb.GIVE:
        return any(_is_served(request, task, matches) for request in matches.orders)
    if task.verb is Verb.GO:  # "take it to the sink" may end with it in the hand
        carried = [k.phrase for r, k in links if LooseVerb.CARRY in r.acts and k.relation == "to"]
        there = [phrase for phrase in carried if context.names_all(phrase, task.items)]
        for phrase in there:
            context.bind(phrase, task.items)
        return bool(there)
    if task.verb in (Verb.FILL, Verb.POUR):
        return any(_is_a_cupful(request, link, task, context) for request, link in links)
    if task.verb is Verb.PUT and task.implied:
        return any(_is_content(request, link, task, context) for request, link in links)
    along = [
        k.phrase
        for _, k in links
        if k.relation == "with" and context.names_all(k.phrase, task.items, task.thing)
    ]
    if task.verb is Verb.PICK:  # "with the potato in your hand, go to the sink"
        return any(link.phrase in along and link in r.clause.loose for r, link in links)
    named = [r.phrase for r in matches.fits if context.names_all(r.phrase, task.items, task.thing)]
    if not task.implied:  # one word asks for one treatment, of one thing
        alike = [t for t in context.tasks if t is not task and t.verb is task.verb]
        if any(t.wholes & task.wholes and t.index <= task.index for t in alike):
            return False
        named = [p for p in named if not any(context.names_all(p, t.items) for t in alike)]
    return any(MAKES.get(task.verb) in phrase.states for phrase in (*phrases, *along, *named))


def _is_served(request: Request, task: Task, matches: Matches) -> bool:
    """ "Pour me some wine" may end with the cup in the operator's hand."""
    made = (
        found.task for found in matches.fits.get(request, ()) if found.task.verb is not Verb.GIVE
    )
    for_me = request.clause.recipient or request.acts & {LooseVerb.WANT, Verb.GIVE}
    return bool(for_me) and any({*task.items} <= {*(d.places or d.items)} for d in made)


def _is_a_cupful(request: Request, link: Link, task: Task, context: CheckContext) -> bool:
    """ "A glass of water" has to be filled."""
    liquid = link.phrase.name.liquid if link.phrase.name and link.relation == "with" else None
    filling = task.verb is Verb.FILL
    liquids = poured_by(task, context) if filling else {item.liquid for item in task.items}
    vessels = task.items if filling else task.places
    return bool(liquid) and liquid in liquids and context.names_all(request.phrase, vessels)


def _is_content(request: Request, link: Link, task: Task, context: CheckContext) -> bool:
    inner, outer = (
        (link.phrase, request.phrase) if link.relation == "with" else (request.phrase, link.phrase)
    )
    if link.relation != "with" and not (
        link.relation in (*INTO, "using") and context.names_all(outer, task.places)
    ):
        return False
    if found := context.names_all(inner, task.items, task.thing):
        context.bind(inner, task.items)
    return found


def _overlap(items: list[Item], task: Task) -> bool:
    return any((item.whole) in task.wholes for item in items)
