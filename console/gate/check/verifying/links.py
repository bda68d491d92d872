"""Checks the sources, landmarks, contents and tools of a request against the world and the plan."""

from collections.abc import Iterator, Sequence

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.deeds import TREATMENTS, Deed
from console.gate.check.pairing.fulfilment import Fit, poured_by
from console.gate.check.reading.phrases import Link, Phrase
from console.gate.check.reading.requests import BESIDE, INTO, Request
from console.gate.check.verifying.descriptions import other_room, uncheckable
from console.gate.check.vocabulary import Act, Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import Relation, Verb
from robot_sim.planning import positions
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, listed, the, whereabouts
from robot_sim.world.state import FLOOR, OPERATOR, Item

_AT = (*INTO, "from")
_BY_MEANS = ("with", "using", "in", "into", "on", "under", "at", "to", "from", "next_to")
_TREATING = (*TREATMENTS.values(), Verb.FILL)


def linked_wrongly(request: Request, fits: Sequence[Fit], context: Context) -> Iterator[Objection]:
    reader = _Links(request, fits, context)
    for link in request.links:
        if objection := reader.read(link):
            for token in link.tokens:
                token.use = Use.UNUSED
            yield objection
    for link in request.shared if not request.links else ():
        if objection := reader.shared(link):
            yield objection
    for found in fits:
        yield from _on_top(found, context)
        for deed in (d for d in context.deeds if d.index == found.deed.index):
            yield from _implied_means(request, deed, context)


class _Links:
    """Each link tells of the thing, of the place that was last named, or of the means."""

    def __init__(self, request: Request, fits: Sequence[Fit], context: Context) -> None:
        self._request, self._fits, self._context = request, fits, context
        self._things = context.bound.get(request.phrase, [])
        wholes = {item.slice_of or item.id for item in self._things}
        self._deeds = [f.deed for f in fits] or [d for d in context.deeds if d.wholes & wholes]
        self._last: list[Item] = []
        self._placed = False  # its destination has been read

    def read(self, link: Link) -> Objection | None:  # noqa: PLR0911 - one return for each reading
        context, phrase = self._context, link.phrase
        if any(link in (found.link, found.source) for found in self._fits):
            self._last, self._placed = context.bound.get(phrase, []), True
            return None
        if Tag.FLOOR in phrase.head and any(found.deed.verb is Verb.DROP for found in self._fits):
            return None
        if Tag.ROOM in phrase.head and not phrase.name:
            return other_room(phrase.head, context)
        if self._is_means(link):
            return self._stand_in(link)
        if self._is_idle(link):
            return None
        if objection := self._unused_means(link):
            return objection
        if link.relation == "with":
            return self._content(link)
        if context.kinds_only:
            return self._unplaced(link)
        if link.relation in _AT:
            return self._source(link)
        if link.relation in BESIDE:
            return self._landmark(link)
        return uncheckable(link.tokens, self._things, context)

    def shared(self, link: Link) -> Objection | None:
        """In "fry the egg and the potato in the pan", the pan is for both."""
        return None if self._is_means(link) else self._unused_means(link)

    def _bind(self, link: Link, items: Sequence[Item]) -> bool:
        if items:
            self._last = self._context.looking_so(link.phrase, items) or list(items)
            self._context.bind(link.phrase, self._last)
        return bool(items)

    def _is_means(self, link: Link) -> bool:
        context, phrase = self._context, link.phrase
        own = self._request.phrase
        bounds = own.pronoun == "everything" and link in own.links[:1]  # "everything in the sink"
        if link.relation not in _BY_MEANS or link.describes or bounds:
            return False
        liquid = phrase.liquid
        if liquid and any(
            d.verb in _TREATING and liquid in poured_by(d, context) for d in self._deeds
        ):
            return True
        tools = [t for d in self._deeds for t in (*d.means, *d.places * (d.verb is Verb.EXAMINE))]
        if link.relation == "next_to" and not any(d.verb is Verb.EXAMINE for d in self._deeds):
            return False
        return self._bind(link, [tool for tool in tools if context.names(phrase, tool)])

    def _stand_in(self, link: Link) -> Objection | None:
        """A microwave may be what was meant by "the oven", or it may not."""
        name, tools = link.phrase.name, self._context.bound.get(link.phrase, [])
        heats = [deed for deed in self._deeds if deed.verb is Verb.HEAT]
        if (
            self._context.kinds_only
            or not (name and tools and heats)
            or tools[0].kind in name.named
        ):
            return None
        return _other_means(self._context.quote(link.tokens), heats[0], self._context)

    def _is_idle(self, link: Link) -> bool:
        """It says no more than the verb has: "go to the sink and ...", "put it in", "for me"."""
        phrase, request = link.phrase, self._request
        if not phrase.tokens or (phrase.pronoun == "me" and link.relation == "for"):
            return True
        if phrase.pronoun == "anywhere" and any(found.link for found in self._fits):
            return True
        goes = (deed for deed in self._context.deeds if deed.verb is Verb.GO)
        if link.relation == "to" and any(
            self._context.bound.get(phrase) == [*d.items] for d in goes
        ):
            self._last = self._context.bound[phrase]
            return True
        if (
            self._things
            and self._context.names_all(phrase, self._things)
            and phrase.name
            and link.relation in ("in", "from")
            and self._things[0].liquid
        ):
            return self._bind(link, self._things)  # "the coffee in the mug"
        on_the_way = not self._fits and request.acts & {Act.GO, Act.CARRY}
        if (
            on_the_way
            and (link.relation == "to" or link is request.links[0])
            and not (self._things and link.relation != "to")
        ):
            self._last = self._context.bound.get(phrase) or self._context.named_by(phrase)
            return True
        return False

    def _unused_means(self, link: Link) -> Objection | None:
        context, phrase = self._context, link.phrase
        deed = next((f.deed for f in self._fits if f.deed.verb in _TREATING), None)
        if not deed or link.describes or self._last:
            return None
        tool = link.relation == "using" or (link.relation == "with" and not self._contains(link))
        cooks = context.having(phrase, Trait.HEATER) or context.having(phrase, Trait.OVENPROOF)
        if not tool and not (deed.verb is Verb.HEAT and cooks and link.relation in ("in", "on")):
            return None
        return _other_means(context.quote(link.tokens), deed, context)

    def _contains(self, link: Link) -> bool:
        context, phrase = self._context, link.phrase
        holders = [*self._things, *self._last]
        inside = [item for holder in holders for item in context.world.all_contents(holder.id)]
        for deed in context.deeds:
            if deed.verb is Verb.PUT and {*deed.places} & {*holders}:
                inside += deed.items
        liquid = phrase.liquid
        liquids = {holder.liquid for holder in holders}
        for deed in context.deeds:
            if deed.verb is Verb.FILL and {*deed.items} & {*holders}:
                liquids |= poured_by(deed, context)
            elif deed.verb is Verb.POUR and {*deed.places} & {*holders}:
                liquids |= {item.liquid for item in deed.items}
        if liquid and liquid in liquids:
            return True
        found = [item for item in inside if context.names(phrase, item)]
        if found:
            context.bind(phrase, context.looking_so(phrase, found) or found)
        return bool(found)

    def _content(self, link: Link) -> Objection | None:
        context = self._context
        telling = (
            self._placed
            or self._last
            or not self._things
            or (link.phrase.parts and not link.phrase.name)
        )
        if (context.kinds_only and telling) or self._contains(link):
            return None
        words = context.quote(link.tokens)
        return Objection(
            ObjectionKind.LEFT_OUT, words, f"I lost “{words}”: my plan has nothing for it."
        )

    def _unplaced(self, link: Link) -> Objection | None:
        """Without positions any source or landmark may be true, but "into" is neither."""
        self._last = self._context.named_by(link.phrase) or self._last
        if link.relation == "into" and not self._placed and self._fits:
            words = self._context.quote(link.tokens)
            return Objection(
                ObjectionKind.LEFT_OUT, words, f"I lost “{words}”: my plan has nothing for it."
            )
        return None

    def _subjects(self, link: Link) -> Iterator[list[Item]]:
        if self._last:
            yield self._last
        if self._things and (not self._placed or link.relation == "from" or link.describes):
            yield self._things

    def _source(self, link: Link) -> Objection | None:
        context, phrase, world = self._context, link.phrase, self._context.world
        for items in self._subjects(link):
            outer = {world.base(item).place for item in items}
            if (
                Tag.FLOOR in phrase.head and outer == {FLOOR} and not world.base(items[0]).rect
            ) or (phrase.pronoun in ("me", "here") and outer == {OPERATOR}):
                return None
            stops = [[h for h in self._holders(i) if context.names(phrase, h)] for i in items]
            if all(stops):
                self._bind(link, [holder for holders in stops for holder in holders])
                return None
        if not self._things and not self._last and any(not deed.items for deed in self._deeds):
            return None
        return self._misplaced(link)

    def _holders(self, item: Item) -> list[Item]:
        """It may have been put there by an earlier part of the same plan."""
        start = min((found.deed.index for found in self._fits), default=len(self._context.deeds))
        earlier = (d for d in self._context.deeds if d.index < start and item in d.items)
        return [
            *self._context.world.holders(item),
            *(p for d in earlier for p in (*d.places, *d.means)),
        ]

    def _landmark(self, link: Link) -> Objection | None:
        context, world, relation = self._context, self._context.world, Relation(link.relation)
        marks: list[Item | None] = (
            [None] if link.phrase.pronoun in ("me", "here") else [*context.named_by(link.phrase)]
        )
        described = (t for d in self._deeds for t in (d.thing, d.place) if t and t.landmark)
        near = {Relation.NEXT_TO, Relation.NEAREST}
        for thing in described:
            assert thing.landmark
            same = thing.relation is relation or {thing.relation, relation} <= near
            if same and context.names_head(link.phrase, thing.landmark):
                self._bind(link, [mark for mark in marks if mark])
                return None
        for items in self._subjects(link) if marks else ():
            peers = [i for i in world if i.kind == items[0].kind and not world.is_discarded(i)]
            related = positions.related(world, peers, relation, marks, len(items))
            if all(item in related for item in items) and not (
                self._placed and items is self._last and len(peers) == 1
            ):
                self._bind(link, [mark for mark in marks if mark])
                return None
        return self._misplaced(link)

    def _misplaced(self, link: Link) -> Objection:
        context, words = self._context, self._context.quote(link.tokens)
        world, known = context.world, bool(context.named_by(link.phrase))
        moves = not self._placed and self._request.acts & {Act.PUT, Act.CARRY}
        if self._placed or moves or link.relation in ("to", "into") or not self._things:
            return Objection(
                ObjectionKind.LEFT_OUT, words, f"I lost “{words}”: my plan has nothing for it."
            )
        if not known:
            return uncheckable(link.tokens, self._things, context)
        item = next(
            (
                i
                for i in self._things
                if not any(context.names(link.phrase, h) for h in world.holders(i))
            ),
            self._things[0],
        )
        where = whereabouts(world, item)
        truth = f": it is {where}" if where else ""
        message = capitalised(f"{the(world, item)} is not {words}{truth}.")
        if link.relation == "from":
            message = capitalised(f"I can't take {the(world, item)} {words}{truth}.")
        return Objection(
            ObjectionKind.DESCRIPTION,
            words,
            message,
            refuses=link.relation in _AT and not self._is_where_to_work(),
        )

    def _is_where_to_work(self) -> bool:
        """ "Slice it on the counter" may tell where to do it."""
        return any(found.deed.verb in _TREATING for found in self._fits) and len(self._things) == 1


def _on_top(found: Fit, context: Context) -> Iterator[Objection]:
    if not found.link or found.link.relation != "on" or _is_a_shelf(found.link.phrase):
        return
    for place in found.deed.places[:1]:
        kind = context.world.kind(place)
        if (
            Trait.BIN in kind
            or Trait.DOOR in kind
            or (Trait.HOLLOW in kind and "top" in found.link.token.text)
        ):
            if (
                context.kinds_only
                and Trait.BIN not in kind
                and len(context.kinds(found.link.phrase)) > 1
            ):
                return
            words, name = context.quote(found.link.tokens), the(context.world, place)
            found.link.token.use = Use.UNUSED
            yield Objection(
                ObjectionKind.DESCRIPTION,
                words,
                f"I can't put anything on top of {name}, only in it.",
            )


def _is_a_shelf(phrase: Phrase) -> bool:
    return any(Tag.PART in token and token.text != "lid" for token in (phrase.head, *phrase.parts))


def _implied_means(request: Request, deed: Deed, context: Context) -> Iterator[Objection]:
    """To fry takes a pan, and to toast a toaster."""
    if deed.verb is not Verb.HEAT or not deed.means:
        return
    used = {item.kind for item in (*deed.means, *deed.items)}
    adjectives = request.phrase.adjectives if deed.needed and not context.kinds_only else []
    for token in (request.clause.verb, request.clause.result, *adjectives):
        means = token.tags.get(Tag.MEANS) if token else None
        boils = means == "pot" and any(
            item.liquid or Trait.BOILER in context.world.kind(item) for item in deed.items
        )
        named = any({*context.bound.get(link.phrase, ())} & {*deed.means} for link in request.links)
        if token and means and means not in used and not boils and not named:
            token.use = Use.UNUSED
            yield _other_means(context.quote([token]), deed, context)


def _other_means(words: str, deed: Deed, context: Context) -> Objection:
    tools = listed([the(context.world, tool) for tool in deed.means])
    instead = f"I would use {tools}" if tools else "I would do it another way"
    return Objection(ObjectionKind.MEANS, words, f"You said “{words}”, but {instead}.")
