"""Settles "it", "them" and "the other one" from what was last spoken of."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from robot_sim.language.program import (
    ANYTHING,
    MAX_ACTIONS,
    MAX_COUNT,
    NO_KIND,
    PRONOUNS,
    Action,
    Condition,
    Program,
    Thing,
)
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, UnclearError
from robot_sim.planning.pronouns import serving_dish
from robot_sim.planning.selection import all_left_out, holds, is_so
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import the
from robot_sim.world.state import OPERATOR, Item, World

_MOST_LIKELY = 5
_NEEDS = {
    Verb.OPEN: Trait.DOOR,
    Verb.CLOSE: Trait.DOOR,
    Verb.SWITCH_ON: Trait.DEVICE,
    Verb.SWITCH_OFF: Trait.DEVICE,
}
_CLAIMS = {
    Condition.OPENED: Trait.DOOR,
    Condition.CLOSED: Trait.DOOR,
    Condition.TURNED_ON: Trait.DEVICE,
    Condition.TURNED_OFF: Trait.DEVICE,
}
_Suits = Callable[[Item, frozenset[Trait]], bool]
# What an unexplained "it" could be, for the verbs that tell.
_SUITS: dict[Verb, _Suits] = {
    Verb.OPEN: lambda item, traits: Trait.DOOR in traits and not item.open,
    Verb.CLOSE: lambda item, traits: Trait.DOOR in traits and item.open,
    Verb.SWITCH_ON: lambda item, traits: Trait.DEVICE in traits and not item.on,
    Verb.SWITCH_OFF: lambda item, traits: Trait.DEVICE in traits and item.on,
    Verb.SLICE: lambda item, traits: Trait.SLICEABLE in traits and not item.slice_of,
    Verb.HEAT: lambda item, traits: Trait.FOOD in traits or bool(item.liquid),
    Verb.POUR: lambda item, _: bool(item.liquid),
    Verb.FILL: lambda item, traits: Trait.VESSEL in traits and not item.liquid,
}


@dataclass(frozen=True)
class Focus:
    """The ids of what the last command was about."""

    things: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    muddled: bool = False  # something was said since that the robot couldn't follow
    earlier: tuple[str, ...] = ()  # what was spoken of before that, the latest first
    together: tuple[str, ...] = ()  # what the last few commands, all with one verb, were about
    beside: tuple[str, ...] = ()  # what else the same words named, such as a tool or a landmark


@dataclass(frozen=True)
class Resolved:
    program: Program  # each settled pronoun is bound to its items
    sure: frozenset[str] = frozenset()  # kinds that a pronoun can only have meant


def resolve(program: Program, world: World, focus: Focus) -> Resolved:
    """Pronouns that point at an earlier action of the same program stay, for the planner.

    Raises AmbiguousError with the likely things, or ImpossibleError, for a pronoun that is unclear.
    """
    if not any(part.head in PRONOUNS for part in program.parts()):
        return Resolved(program)
    resolver = _Resolver(world, focus, asking=program.is_question)
    actions: list[Action] = []
    seen: set[Role] = set()
    for action in program.actions:
        actions += resolver.action(action, seen)
        seen |= {*action.verb.roles}
        kind = world.room.kinds.get(action.args[0].head) if action.args else None
        if kind and kind.portable:  # "close the laptop and put it away"
            seen.add(Role.THING)
    if len(actions) > MAX_ACTIONS:
        raise ImpossibleError("That is too many different things at once. Name a few.")
    return Resolved(Program(tuple(actions)), frozenset(resolver.sure))


def focus_on(program: Program, world: World) -> Focus:
    """What a program is about, as far as its words tell without a plan."""
    found: dict[Role, list[str]] = {role: [] for role in Role}
    for action in program.actions:
        for role, arg in zip(action.verb.roles, action.args, strict=True):
            named = Thing(arg.head, arg.color, ids=arg.ids)
            vague = arg.head in NO_KIND and arg.ids is None
            items = [] if vague else [item for item in world if is_so(world, item, named)]
            held = [item for item in items if item == world.held and not arg.every]
            found[role] += [item.id for item in held or items]
    return Focus(tuple(found[Role.THING]), tuple(found[Role.PLACE]))


class _Resolver:
    def __init__(self, world: World, focus: Focus, *, asking: bool) -> None:
        self._world, self._focus, self._asking = world, focus, asking
        self._verb = Verb.GO
        self._destination: Thing | None = None
        self._claimed: Trait | None = None  # what a thing must have for the question to make sense
        self._acted_on: frozenset[str] = frozenset()
        self.sure: set[str] = set()

    def action(self, action: Action, seen: set[Role]) -> list[Action]:
        """One action, or one for each kind that "them" covers."""
        self._verb, self._acted_on = action.verb, frozenset()
        claimed = action.args[1].conditions if action.verb is Verb.IS else frozenset()
        self._claimed = next((_CLAIMS[each] for each in claimed if each in _CLAIMS), None)
        self._destination = action.args[1] if action.verb is Verb.PUT else None
        versions: list[tuple[Thing, ...]] = [()]
        for number, (role, arg) in enumerate(zip(action.verb.roles, action.args, strict=True)):
            if Role.THING in seen or role in seen or (seen and action.verb.is_own):
                options = [arg]
            elif action.verb is Verb.IS and number == 1:  # its "it" is the first argument
                options = [self._with_parts_resolved(arg)]
            elif role is Role.PLACE:
                options = self._places(arg, _NEEDS.get(action.verb))
            else:
                options = self._things(arg)
                self._acted_on = frozenset().union(*(option.ids or () for option in options))
            versions = [(*version, option) for version in versions for option in options]
        means = action.means if seen or not action.means else self._things(action.means)[0]
        keep = 1 if self._asking else None
        return [replace(action, args=args, means=means) for args in versions[:keep]]

    def _with_parts_resolved(self, thing: Thing) -> Thing:
        if not any(part.head in PRONOUNS for part in thing.parts() if part is not thing):
            return thing
        if thing.containing:
            thing = replace(thing, containing=self._things(thing.containing)[0])
        if thing.source == Thing("it") and thing.head not in NO_KIND and self._focus == Focus():
            thing = replace(thing, source=None)  # "get the egg out", of wherever it is
        if thing.source:
            thing = replace(thing, source=self._places(thing.source, None)[0])
        if thing.landmark:
            thing = replace(thing, landmark=self._things(thing.landmark)[0])
        spared = (self._things(s)[0] if s == Thing("it") else s for s in thing.excepting)
        return replace(thing, excepting=tuple(spared))

    def _things(self, pronoun: Thing) -> list[Thing]:
        thing = self._with_parts_resolved(pronoun)
        if thing.head not in PRONOUNS:
            return [thing]
        world, held = self._world, self._world.held
        items = self._spoken_of(thing) or ([held] if held else [])
        # "A slice" is not of the cup that was just spoken of.
        if not any(State.SLICED not in thing.states or self._is_sliceable(i) for i in items):
            return [self._without_a_referent(thing, pronoun)]
        if not self._focus.muddled and (not held or held in items):
            self.sure |= {item.kind for item in items}
        if thing.head == "other" or (thing.color and all(i.color != thing.color for i in items)):
            return [self._other(thing, items)]
        if thing.head == "it" and (thing.relation or thing.source) and not self._fits(items, thing):
            return [replace(thing, head=items[-1].kind)]  # "the one by the sink"
        as_said = [i for i in items if all(holds(world, i, c) for c in thing.conditions)]
        if thing.head == "it" and not as_said:  # "the unlit one", after one was lit
            return [replace(thing, head=items[-1].kind)]
        items = [item for item in items if thing.color in (None, item.color)]
        items = [item for item in items if item in as_said] or items
        if thing.head == "it" and not thing.every:
            items = [item for item in items if item.kind == items[-1].kind]
        left = [i for i in items if not any(is_so(world, i, s) for s in thing.excepting)]
        if not left:
            raise ImpossibleError(all_left_out(world, items))
        return [self._describe(thing, list(group)) for _, group in groupby(left, lambda i: i.kind)]

    def _without_a_referent(self, thing: Thing, pronoun: Thing) -> Thing:
        if State.SLICED in thing.states and self._destination == Thing("toaster"):
            return replace(thing, head="bread")
        if thing.color or thing.source or thing.relation:
            return replace(thing, head=ANYTHING)
        raise self._unclear(pronoun)

    def _spoken_of(self, thing: Thing) -> list[Item]:
        things, places = (
            self._world.standing_for(self._focus.things),
            self._world.standing_for(self._focus.places),
        )
        if self._claimed:  # "is it running?" is about the centrifuge, not the vials in it
            things = [
                i for i in (*things, *places) if self._claimed in self._world.kind(i)
            ] or things
        if (able := self._verb.record.kinds) and not any(item.kind in able for item in things):
            things = [i for i in (*places, *self._around(things, None)) if i.kind in able][
                :1
            ] or things
        if self._verb is Verb.POUR:  # "empty it" is about the bowl, and not the egg that went in
            things = self._pourable(things) or self._pourable(places) or things
        if self._verb is Verb.GIVE and thing == Thing("it"):
            things = serving_dish(self._world, things, places) or things
        if State.SLICED in thing.states and not any(self._is_sliceable(item) for item in things):
            # "A slice" after the plate was fetched is of what was sliced before that.
            slices = [
                item for item in self._world.standing_for(self._focus.earlier) if item.slice_of
            ]
            return [item for item in slices if item.kind == slices[0].kind] or things
        if State.SLICED in thing.states and self._wants_more_slices(thing, things):
            wholes = {item.slice_of for item in things}
            return [
                i for i in self._world if i.slice_of in wholes and not self._is_served(i)
            ] or things
        if thing.head == "them" and len(things) == 1 and things[0].rect and not self._asking:
            return self._world.contents(things[0].id) or things  # after "what's in the fridge?"
        movable = [item for item in places if self._asking or not item.rect]
        return things or movable

    def _pourable(self, items: list[Item]) -> list[Item]:
        kinds = ((item, self._world.kind(item)) for item in items if not item.rect)
        return [item for item, kind in kinds if Trait.VESSEL in kind or kind.holds_things]

    def _wants_more_slices(self, thing: Thing, things: list[Item]) -> bool:
        """ "Another slice" is not the one that was just brought."""
        unserved = [item for item in things if not self._is_served(item)]
        sliced = bool(things) and all(item.slice_of for item in things)
        return sliced and thing.head == "it" and not thing.every and len(unserved) < thing.count

    def _is_served(self, item: Item) -> bool:
        world = self._world
        if self._destination and (holder := world.items.get(item.place)):
            return world.is_discarded(item) or (
                self._destination.head not in PRONOUNS and is_so(world, holder, self._destination)
            )
        done = item.cooked if self._verb is Verb.HEAT else False
        return done or world.is_discarded(item) or (item.place == OPERATOR and not self._asking)

    def _is_sliceable(self, item: Item) -> bool:
        return Trait.SLICEABLE in self._world.kind(item)

    def _fits(self, items: list[Item], thing: Thing) -> bool:
        return not thing.relation and any(is_so(self._world, item, thing) for item in items)

    def _other(self, thing: Thing, items: list[Item]) -> Thing:
        world, kind = self._world, items[-1].kind
        others = [i for i in world if i.kind == kind and i not in items]
        others = [item for item in others if not world.is_discarded(item)]
        if State.SLICED not in thing.states:  # the other apple is not another slice of this one
            wholes = {item.slice_of for item in items if item.slice_of}
            others = [item for item in others if item.slice_of not in wholes] or others
        if not others and not thing.color:
            for group in world.kind(items[-1]).entry.is_a[
                :1
            ]:  # the other bottle is of another kind
                akin = [i for i in world if i.kind in world.room.members(group) and i.kind != kind]
                if len(akin) == 1 and not world.is_discarded(akin[0]):
                    return replace(thing, head=akin[0].kind, ids=frozenset({akin[0].id}))
            raise ImpossibleError(f"There is no other {world.kind(items[-1]).one} here.")
        ids = None if thing.color else frozenset(item.id for item in others)
        return replace(thing, head=kind, color=thing.color or self._color(others), ids=ids)

    def _describe(self, thing: Thing, items: list[Item]) -> Thing:
        wholes = {item.whole for item in items}
        some_slices = any(i.slice_of in wholes and i not in items for i in self._world)
        count = len(items) if some_slices else len(wholes)
        one_slice = thing.head == "it" and State.SLICED in thing.states and not thing.every
        if thing.count > 1 or one_slice or (thing.head == "it" and len(wholes) > 1):
            count = count if thing.every else thing.count
        elif State.SLICED in thing.states:
            count = len(items)
        every = count > MAX_COUNT or (thing.every and State.SLICED in thing.states)
        return replace(
            thing,
            head=items[0].kind,
            color=thing.color or self._color(items),
            states=thing.states | {State.SLICED} if some_slices else thing.states,
            count=1 if every else count,
            every=every,
            excepting=(),
            ids=self._bound(items),
        )

    def _bound(self, items: list[Item]) -> frozenset[str]:
        for item in items:
            if self._world.is_discarded(item) and not self._asking:
                raise ImpossibleError(
                    f"I can't get {the(self._world, item)} back: what is thrown away stays there."
                )
        return frozenset(item.id for item in items)

    def _places(self, pronoun: Thing, needs: Trait | None) -> list[Thing]:
        place = self._with_parts_resolved(pronoun)
        if place.head not in PRONOUNS:
            return [place]
        world = self._world
        earlier = self._world.standing_for((*self._focus.things, *self._focus.places))
        earlier = [item for item in earlier if item.id not in self._acted_on]
        fitting = [
            i for i in earlier if (needs in world.kind(i) if needs else world.kind(i).holds_things)
        ]
        if self._verb is Verb.POUR:
            fitting = [i for i in earlier if Trait.VESSEL in world.kind(i)] or fitting
        # After "put the bowl on the table", to put something in it is to put it in the bowl.
        fitting = [i for i in fitting if not needs and i.id in self._focus.things] or fitting
        if not fitting and self._verb is not Verb.GO:
            fitting = self._around(earlier, needs)
        if not earlier or (needs and not fitting):
            raise self._unclear(pronoun)
        items = fitting or earlier
        if place.head == "other" or (place.color and all(i.color != place.color for i in items)):
            return [self._other(place, items[-1:])]
        if place.head == "it" and place.relation and (needs or not place.landmark):
            return [replace(place, head=items[-1].kind)]  # "light the left one"
        if place.head == "it" or not needs:
            items = items[-1:]
        groups = [list(group) for _, group in groupby(items, lambda item: item.kind)]
        return [
            replace(
                place,
                head=group[0].kind,
                color=place.color or self._color(group),
                every=len(group) > 1,
                ids=self._bound(group),
            )
            for group in groups
        ]

    def _around(self, items: list[Item], needs: Trait | None) -> list[Item]:
        """After "where is the egg?", "open it" and "what else is in there?" mean the fridge."""
        world = self._world
        holders = [holder for item in items for holder in world.holders(item)]
        if self._verb is not Verb.PUT:  # and so they do after "get the egg out"
            origins = self._world.standing_for(
                tuple(i.came_from.place for i in items if i.came_from)
            )
            holders += [place for place in origins if Trait.HOLLOW in world.kind(place)]
        return [holder for holder in holders if not needs or needs in world.kind(holder)][:1]

    def _unclear(self, pronoun: Thing) -> Exception:
        world = self._world
        verb = Verb.SLICE if State.SLICED in pronoun.states else self._verb
        suits = _SUITS.get(verb) if not self._acted_on else None
        if verb.is_own:
            suits = lambda item, _: item.kind in verb.record.kinds  # noqa: E731 - as those in _SUITS
        pool = self._world.standing_for(self._focus.earlier)
        if suits:
            pool += sorted(world, key=lambda item: math.dist(world.position(item), world.robot))
        likely = {
            item.whole: item.id
            for item in pool
            if not world.is_discarded(item)
            and item.id not in self._acted_on
            and (suits(item, world.kind(item).traits) if suits else not item.rect)
        }
        if likely:
            return AmbiguousError(tuple(likely.values())[:_MOST_LIKELY], pronoun)
        return UnclearError(pronoun)

    def _color(self, items: list[Item]) -> str | None:
        """Their colour, if it sets them apart from the rest of their kind."""
        ours = {item.color for item in items}
        every = {item.color for item in self._world if items and item.kind == items[0].kind}
        return ours.pop() if len(ours) == 1 and len(every) > 1 else None
