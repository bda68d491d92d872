"""Requests that need no deed of their own, and deeds that are asked for step by step.

"Open the fridge, take the egg, put it in the microwave and turn it on" is one heating.
"""

from collections.abc import Callable, Iterator

from console.gate.check.context import Context
from console.gate.check.deeds import Deed
from console.gate.check.fulfilment import MOVING, Fit, poured_by
from console.gate.check.matching import Matches
from console.gate.check.phrases import Link, Phrase
from console.gate.check.requests import INTO, Request
from console.gate.check.vocabulary import Act, Tag
from robot_sim.language.program import MAKES, Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item
from robot_sim.world.steps import Door, Switch

_APPLIED = (Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL)


def settle(matches: Matches, context: Context) -> None:
    for deed in context.deeds:
        if deed not in matches.asked:
            _spelled_out(deed, matches, context)
    for request in matches.orders:
        if not matches.is_met(request) and _Steps(request, matches, context).include_it():
            matches.on_the_way.add(request)
    for deed in reversed(context.deeds):
        if deed not in matches.asked and _is_described(deed, matches, context):
            matches.asked.add(deed)


def _spelled_out(deed: Deed, matches: Matches, context: Context) -> None:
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
        link = _into_means(request, deed, context)
        placed = link or (Act.PUT in request.acts and _is_at_hand(deed, matches, context))
        if deed.verb in _APPLIED and placed and _is_applied(request, later, deed, context):
            matches.add(request, Fit(deed, request.phrase, source=link), context)
            return


def _into_means(request: Request, deed: Deed, context: Context) -> Link | None:
    if not request.acts & MOVING:
        return None
    links = (link for link in request.every_link if link.relation in (*INTO, "under"))
    return next((k for k in links if any(context.names(k.phrase, m) for m in deed.means)), None)


def _is_at_hand(deed: Deed, matches: Matches, context: Context) -> bool:
    """ "Open the microwave and put it next to the cup" can't be checked without positions."""
    opened = (r.phrase for r in matches.orders if r.acts & {Act.OPEN, Act.SWITCH_ON})
    return context.kinds_only and any(
        _is_device(p, tool, context) for p in opened for tool in deed.means
    )


def _is_applied(request: Request, later: list[Request], deed: Deed, context: Context) -> bool:
    """Putting it in is enough to chill it. To cook it, the heater has to be run or waited for."""
    if (deed.verb is Verb.CHILL and _into_means(request, deed, context)) or any(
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
        _is_device(request.phrase, device, context) for device in devices
    )


def _is_device(phrase: Phrase, item: Item, context: Context) -> bool:
    water = phrase.name and phrase.name.liquid == "water" and Trait.TAP in context.world.kind(item)
    return bool(water) or context.names(phrase, item) or not phrase.tokens


def _is_described(deed: Deed, matches: Matches, context: Context) -> bool:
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


class _Steps:
    """Whether the plan does what a request asks in the course of something else."""

    def __init__(self, request: Request, matches: Matches, context: Context) -> None:
        self._request, self._matches, self._context = request, matches, context
        self._phrase, self._later = request.phrase, matches.after(request)

    def include_it(self) -> bool:
        tests: dict[Act, Callable[[], bool]] = {
            Act.GO: self._goes,
            Act.PICK: self._takes,
            Act.USE: self._uses,
            Act.PUT: self._puts,
            Act.CARRY: self._carries,
            Act.OPEN: lambda: self._sets(Door, True),
            Act.CLOSE: lambda: self._sets(Door, False),
            Act.SWITCH_ON: lambda: self._sets(Switch, True),
            Act.SWITCH_OFF: lambda: self._sets(Switch, False),
            Act.FILL: self._rinses,
            Act.EMPTY: self._rinses,
            Act.POUR: self._rinses,
            Act.KEEP: self._keeps,
            Act.WANT: self._only_explains,
            Act.MAKE: lambda: bool(self._phrase.states) and self._phrase in self._context.bound,
        }
        acts = self._request.acts
        if not acts:  # "the egg: throw it away"
            return self._phrase in self._context.bound
        return self._repeats() or any(test() for act, test in tests.items() if act in acts)

    def _deeds(self) -> Iterator[Deed]:
        context = self._context
        return (d for d in context.deeds if context.names_all(self._phrase, d.items, d.thing))

    def _bind(self, items: list[Item] | tuple[Item, ...]) -> bool:
        if items and self._phrase not in self._context.bound:
            self._context.bind(self._phrase, self._context.looking_so(self._phrase, items) or items)
        return bool(items)

    def _repeats(self) -> bool:
        """ "Microwave it to warm it up" says one thing twice."""
        treats = self._request.acts & {Act.HEAT, Act.CHILL, Act.WASH, Act.SLICE}
        same = (fits for other, fits in self._matches.fits.items() if other.acts & treats)
        deeds = {found.deed for fits in same for found in fits}
        fresh = (
            self._phrase.says(Tag.OTHER) or self._phrase.indefinite or self._phrase.pronoun == "one"
        )
        return not fresh and any(self._bind(deed.items) for deed in self._deeds() if deed in deeds)

    def _goes(self) -> bool:
        request, context = self._request, self._context
        phrases = [p for p in (self._phrase, *(k.phrase for k in request.links)) if p.tokens]
        if context.kinds_only:
            return len(self._matches.orders) > 1 and (
                not self._phrase.tokens or not self._is_portable()
            )
        if request.clause.extras or not self._later:
            return False
        if phrases and phrases[0].pronoun in ("here", "me"):
            return any(deed.verb is Verb.GIVE for deed in context.deeds)
        visited = [i for i in context.trace.visited if phrases and context.names(phrases[0], i)]
        if visited:
            context.bind(phrases[0], context.looking_so(phrases[0], visited) or visited)
        return not phrases or bool(visited)

    def _is_portable(self) -> bool:
        kinds = self._context.world.room.kinds
        return any(kinds[key].portable for key in self._context.kinds(self._phrase) if key in kinds)

    def _takes(self) -> bool:
        context, phrase = self._context, self._phrase
        if self._later and self._uses():
            return True
        if self._later and phrase in context.bound and not phrase.is_reference:
            return True
        holders = [
            i for d in context.deeds if d.implied for i in d.places if context.names(phrase, i)
        ]
        if self._later and holders:
            return self._bind(holders)
        for deed in self._deeds():
            goes_on = any(
                f.deed is deed for r in self._later for f in self._matches.fits.get(r, ())
            )
            ends_so = all(context.trace.ends_holding(item) for item in deed.items)
            if goes_on or ends_so or (deed.verb is Verb.CHILL and context.kinds_only):
                return self._bind(deed.items)
        return False

    def _uses(self) -> bool:
        context = self._context
        tools = [t for d in context.deeds for t in (*d.means, *d.places * (d.verb is Verb.EXAMINE))]
        return self._bind([tool for tool in tools if context.names(self._phrase, tool)])

    def _puts(self) -> bool:
        """Into the appliance that treats it, or onto the table on which it is cut."""
        for deed in self._deeds():
            is_asked = deed in self._matches.asked and deed.verb in _APPLIED
            unplaced = self._context.kinds_only and self._later  # "on the shelf", of the fridge
            if is_asked and (unplaced or _into_means(self._request, deed, self._context)):
                return self._bind(deed.items)
        return False

    def _carries(self) -> bool:
        context, links = self._context, self._request.links
        if not self._later or not any(link.relation == "to" for link in links):
            return False
        there = context.kinds_only or any(
            context.names(link.phrase, item) for link in links for item in context.trace.visited
        )
        return there and self._takes()

    def _sets(self, kind: type[Door] | type[Switch], wanted: bool) -> bool:  # noqa: FBT001
        context = self._context
        for item in context.world:
            if not _is_device(self._phrase, item, context):
                continue
            settings = context.trace.settings(item, kind)
            if wanted in settings and (
                settings[-1] == wanted or self._later or self._is_means(item)
            ):
                return (
                    self._bind([item])
                    if self._phrase.name and not self._phrase.name.liquid
                    else True
                )
        # There, everything lies on the floor, and so no door is in the way.
        handled = any(other.acts - {Act.OPEN, Act.CLOSE, Act.GO} for other in self._matches.fits)
        return context.kinds_only and kind is Door and handled

    def _is_means(self, item: Item) -> bool:
        applied = (deed for deed in self._context.deeds if deed.verb in _APPLIED)
        return Act.SWITCH_ON in self._request.acts and any(item in deed.means for deed in applied)

    def _only_explains(self) -> bool:
        """ "I need the mug, wash it" and "open it, I need them" want no more than the other order."""
        spoken_of = self._phrase.is_reference or self._phrase in self._context.bound
        return spoken_of and bool(self._matches.fits) and not self._request.links

    def _rinses(self) -> bool:
        washed = (deed for deed in self._deeds() if deed.verb is Verb.WASH)
        return any(self._bind(deed.items) for deed in washed if deed in self._matches.asked)

    def _keeps(self) -> bool:
        """ "Leave the mug" is met by leaving it, and "leave it there" by not moving it again."""
        request, context = self._request, self._context
        if Act.PUT in request.acts and any(link.phrase.name for link in request.links):
            return False
        if request.phrase.is_reference and not request.phrase.adjectives:
            return bool(request.clause.waits or request.links)
        touched = {item.id for deed in context.deeds for item in deed.items}
        return not any(item.id in touched for item in context.named_by(self._phrase))
