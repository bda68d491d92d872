"""Checks the sources, landmarks and contents of a request against the world and the plan."""

from collections.abc import Iterator, Sequence

from console.english.grammar.phrases import Link
from console.english.grammar.requests import BESIDE, INTO, Request
from console.english.vocabulary import LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import same_relation
from console.gate.check.pairing.fulfilment import MOVING, Fit, poured_by
from console.gate.check.verifying import means
from console.gate.check.verifying.messages import other_room, uncheckable
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Relation
from robot_sim.language.verbs import Verb
from robot_sim.planning import positions
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, the, whereabouts
from robot_sim.world.state import FLOOR, OPERATOR, Item
from robot_sim.world.steps import Release

_AT = (*INTO, "from")


def linked_wrongly(
    request: Request, fits: Sequence[Fit], context: CheckContext
) -> Iterator[Objection]:
    reader = _Links(request, fits, context)
    yield from filter(None, map(reader.read, request.links))
    tasks = [found.task for found in fits]
    for link in () if request.links else request.shared:  # "fry the egg and the potato in the pan"
        if not means.tools_named(link, tasks, context) and (
            found := means.unused_means(link, tasks, context)
        ):
            yield found
    for fit in fits:
        yield from _on_top(fit, context)
        yield from _inside(fit, context)
        for task in (task for task in context.tasks if task.index == fit.task.index):
            yield from means.implied_means(request, task, context)


class _Links:
    """Each link tells of the thing, of the place that was last named, or of the means."""

    def __init__(self, request: Request, fits: Sequence[Fit], context: CheckContext) -> None:
        self._request, self._fits, self._context = request, fits, context
        self._things = context.bound.get(request.phrase, [])
        wholes = {item.whole for item in self._things}
        self._own = [found.task for found in fits]
        self._tasks = self._own or [task for task in context.tasks if task.wholes & wholes]
        self._last: list[Item] = []
        self._placed = False  # its destination has been read

    def read(self, link: Link) -> Objection | None:
        context, phrase, own = self._context, link.phrase, self._request.phrase
        if any(link in (found.link, found.source) for found in self._fits):
            self._last, self._placed = context.bound.get(phrase, []), True
            return None
        if Tag.ROOM in phrase.head and not phrase.name and not context.kinds_only:
            return other_room(context.marked, phrase.head, context.world)
        bounds = own.pronoun == "everything" and link in own.links[:1]  # "everything in the sink"
        is_company = link.relation == "with" and bool(self._request.acts & MOVING)
        tools = () if bounds else means.tools_named(link, self._tasks, context)
        # "Put a slice in the pan with a knife" may want the knife there too.
        if tools and not (is_company and context.world.kind(tools[0]).portable):
            self._bind(link, tools if context.names(phrase, tools[0]) else ())
            stands_in = means.stand_in(link, tools[0], self._tasks, context)
            return stands_in or self._may_pick_some(link, tools[0])
        if self._is_idle(link) or self._leads_there(link) or self._is_content(link):
            return None
        unused = None if self._last else means.unused_means(link, self._own, context)
        return unused or self._position(link)

    def _may_pick_some(self, link: Link, tool: Item) -> Objection | None:
        """ "Cook the apples in the bowl" may mean only those that are in it."""
        context = self._context
        outside = [item for item in self._things if tool not in context.world.holders(item)]
        if context.kinds_only or not 0 < len(outside) < len(self._things):
            return None
        other = the(context.world, outside[0])
        message = f"You said {{words}}, but I would also take {other}, which isn't there."
        return context.marked.objection(ObjectionKind.DESCRIPTION, link.tokens, message)

    def _bind(self, link: Link, items: Sequence[Item]) -> None:
        if items:
            self._last = self._context.looking_so(link.phrase, items) or list(items)
            self._context.bind(link.phrase, self._last)

    def _is_idle(self, link: Link) -> bool:
        """It says no more than the verb has: "put it in", "for me", "drop it on the floor"."""
        phrase = link.phrase
        return (
            not phrase.tokens
            or (phrase.pronoun == "me" and link.relation == "for")
            or (phrase.pronoun == "anywhere" and any(found.link for found in self._fits))
            or (phrase.pronoun == "there" and not phrase.antecedents and self._is_pointing(link))
            or (Tag.FLOOR in phrase.head and self._ends_on_the_floor())
        )

    def _is_pointing(self, link: Link) -> bool:
        """ "There" beside a place that is named, as in "put it there by the kettle"."""
        return any(found.link and found.link is not link for found in self._fits)

    def _ends_on_the_floor(self) -> bool:
        released = (s for s in self._context.steps.plan.steps if isinstance(s, Release))
        ids = {item.id for item in self._things}
        dropped = any(task.verb is Verb.DROP for task in self._own)
        return dropped or any(step.item in ids and step.place == FLOOR for step in released)

    def _leads_there(self, link: Link) -> bool:
        """It names where the robot goes, as in "go to the sink and wash it"."""
        context, request, to = self._context, self._request, link.relation == "to"
        bound = context.bound.get(link.phrase)
        driven = to and any(d.verb is Verb.GO and bound == [*d.items] for d in context.tasks)
        passing = not self._fits and bool(request.acts & {Verb.GO, LooseVerb.CARRY})
        if found := driven or (passing and (to or (link is request.links[0] and not self._things))):
            self._last = bound or context.named_by(link.phrase)
        return found

    def _is_content(self, link: Link) -> bool:
        """ "The bowl with the egg", "a cup of water", and "the coffee in the mug"."""
        context, phrase, holders = self._context, link.phrase, {*self._things, *self._last}
        if (
            link.relation in ("in", "from")
            and self._request.phrase.liquid
            and context.names_all(phrase, self._things)
        ):
            self._bind(link, self._things)
            return True
        if link.relation != "with":
            return False
        inside = [item for holder in holders for item in context.world.all_contents(holder.id)]
        liquids = {holder.liquid for holder in holders}
        for task in context.tasks:
            if task.verb is Verb.PUT and holders & {*task.places}:
                inside += task.items
            elif task.verb is Verb.FILL and holders & {*task.items}:
                liquids |= poured_by(task, context)
            elif task.verb is Verb.POUR and holders & {*task.places}:
                liquids |= {item.liquid for item in task.items}
        if found := [item for item in inside if context.names(phrase, item)]:
            context.bind(phrase, context.looking_so(phrase, found) or found)
        return bool(found) or (phrase.liquid is not None and phrase.liquid in liquids)

    def _position(self, link: Link) -> Objection | None:
        context, phrase = self._context, link.phrase
        if context.kinds_only:  # any source or landmark may be true, but "into" is neither
            carried = link.relation == "with" and self._things and (phrase.name or not phrase.parts)
            is_new = link.relation == "in" and phrase.indefinite and Verb.PUT in self._request.acts
            leads_in = link.relation == "into" or is_new  # "in a pan" says where it is to go
            missed = (carried and not self._last) or (leads_in and self._fits)
            self._last = context.named_by(phrase) or self._last
            return context.marked.left_out(link.tokens) if missed and not self._placed else None
        if link.relation == "with":
            return context.marked.left_out(link.tokens)
        if link.relation not in (*_AT, *BESIDE):
            return uncheckable(link.tokens, self._things, context)
        is_true = self._is_source(link) if link.relation in _AT else self._is_landmark(link)
        return None if is_true else self._misplaced(link)

    def _subjects(self, link: Link) -> Iterator[list[Item]]:
        if self._last:
            yield self._last
        if self._things and (not self._placed or link.relation == "from" or link.describes):
            yield self._things

    def _is_source(self, link: Link) -> bool:
        context, phrase = self._context, link.phrase
        for items in self._subjects(link):
            bases = [context.world.base(item) for item in items]
            if Tag.FLOOR in phrase.head and all(map(context.world.lies_on_floor, items)):
                return True
            if phrase.pronoun in ("me", "here") and all(base.place == OPERATOR for base in bases):
                return True
            stops = [[h for h in self._holders(item) if context.names(phrase, h)] for item in items]
            if all(stops):
                self._bind(link, [holder for holders in stops for holder in holders])
                return True
        return not (self._things or self._last) and any(not task.items for task in self._tasks)

    def _holders(self, item: Item) -> list[Item]:
        """It may have been put there by an earlier part of the same plan."""
        context = self._context
        start = min((task.index for task in self._own), default=len(context.tasks))
        earlier = (task for task in context.tasks if task.index < start and item in task.items)
        return [*context.world.holders(item), *(p for d in earlier for p in (*d.places, *d.means))]

    def _is_landmark(self, link: Link) -> bool:
        context, phrase, relation = self._context, link.phrase, Relation(link.relation)
        named = context.named_by(phrase)
        planned = any(
            thing.landmark
            and same_relation(thing, relation)
            and context.names_head(phrase, thing.landmark)
            for task in self._tasks
            for thing, _ in task.descriptions
        )
        marks: Sequence[Item | None] = [None] if phrase.pronoun in ("me", "here") else named
        found = planned or any(
            self._stands(items, relation, marks) for items in self._subjects(link)
        )
        self._bind(link, named if found else ())
        return found

    def _stands(self, items: list[Item], relation: Relation, marks: Sequence[Item | None]) -> bool:
        world = self._context.world
        peers = [i for i in world if i.kind == items[0].kind and not world.is_discarded(i)]
        if self._placed and items is self._last and len(peers) == 1:
            return False  # with only one counter, "on the counter by the sink" gives a spot
        return bool(marks) and {*items} <= {
            *positions.related(world, peers, relation, marks, len(items))
        }

    def _misplaced(self, link: Link) -> Objection:
        context, world = self._context, self._context.world
        moves = self._placed or self._request.acts & {Verb.PUT, LooseVerb.CARRY}
        if moves or link.relation in ("to", "into") or not self._things:
            return context.marked.left_out(link.tokens)
        if not context.named_by(link.phrase):
            return uncheckable(link.tokens, self._things, context)
        absent = (
            i
            for i in self._things
            if not any(context.names(link.phrase, h) for h in world.holders(i))
        )
        item = next(absent, self._things[0])
        truth = capitalised(f"{the(world, item)} is {whereabouts(world, item) or 'elsewhere'}.")
        # "Slice it on the counter" may only tell where to do it.
        is_workplace = len(self._things) == 1 and any(d.verb in means.TREATING for d in self._own)
        refuses = link.relation in _AT and not is_workplace
        message = (
            f"You said {{words}}. {truth}" + " Leave out the place if you mean that one." * refuses
        )
        return context.marked.objection(
            ObjectionKind.DESCRIPTION, link.tokens, message, refuses=refuses
        )


def _on_top(found: Fit, context: CheckContext) -> Iterator[Objection]:
    """ "On the bin" is not in it, though "on the shelf of the fridge" is."""
    link = found.link
    if not link or link.relation != "on" or not found.task.places:
        return
    phrase, place = link.phrase, found.task.places[0]
    kind = context.world.kind(place)
    shelf = any(Tag.PART in token and token.text != "lid" for token in (phrase.head, *phrase.parts))
    loosely = context.kinds_only and len(context.kinds(phrase)) > 1  # a "cabinet" may be a counter
    closed = Trait.DOOR in kind or (Trait.HOLLOW in kind and "top" in link.token.text)
    if Trait.BIN in kind or (closed and not shelf and not loosely):
        message = f"You said {{words}}, but I can only put things in {the(context.world, place)}."
        yield context.marked.objection(ObjectionKind.DESCRIPTION, link.tokens, message)


def _inside(found: Fit, context: CheckContext) -> Iterator[Objection]:
    """ "In the armchair" is as good as on it, but "in the toilet" is not."""
    link, task = found.link, found.task
    if context.kinds_only or not (link and Tag.ENTERING in link.token and task.verb is Verb.PUT):
        return
    for place in task.places if link.relation != "to" else ():
        if {Trait.DRAIN, Trait.SURFACE} <= context.world.kind(place).traits:
            message = (
                f"You said {{words}}, but I can only put things on {the(context.world, place)}."
            )
            yield context.marked.objection(ObjectionKind.DESCRIPTION, link.tokens, message)
