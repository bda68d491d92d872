"""Settles "it", "them" and "the other one" from what was last spoken of."""

from dataclasses import dataclass, replace
from itertools import groupby

from robot_sim.language.program import (
    MAX_ACTIONS,
    PRONOUNS,
    ROLES,
    Action,
    Program,
    Role,
    State,
    Thing,
    Verb,
)
from robot_sim.planning.plan import ImpossibleError, Pins
from robot_sim.planning.selection import is_so
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import the
from robot_sim.world.state import Item, World

_NEEDS = {
    Verb.OPEN: Trait.DOOR,
    Verb.CLOSE: Trait.DOOR,
    Verb.SWITCH_ON: Trait.DEVICE,
    Verb.SWITCH_OFF: Trait.DEVICE,
}


@dataclass(frozen=True)
class Focus:
    """The ids of what the last command was about."""

    things: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    muddled: bool = False  # something was said since that the robot couldn't follow


@dataclass(frozen=True)
class Resolved:
    program: Program
    pins: Pins = ()
    sure: frozenset[str] = frozenset()  # kinds that a pronoun can only have meant


def resolve(program: Program, world: World, focus: Focus) -> Resolved:
    """Pronouns that point at an earlier action of the same program stay, for the planner."""
    resolver = _Resolver(world, focus, asking=program.is_question)
    actions: list[Action] = []
    seen: set[Role] = set()
    for action in program.actions:
        actions += resolver.action(action, seen)
        seen |= {*ROLES[action.verb]}
    if len(actions) > MAX_ACTIONS:
        raise ImpossibleError("That is too many different things at once. Name a few.")
    return Resolved(Program(tuple(actions)), tuple(resolver.pins), frozenset(resolver.sure))


class _Resolver:
    def __init__(self, world: World, focus: Focus, *, asking: bool) -> None:
        self._world, self._focus, self._asking = world, focus, asking
        self.pins: list[frozenset[str]] = []
        self.sure: set[str] = set()

    def action(self, action: Action, seen: set[Role]) -> list[Action]:
        """One action, or one for each kind that "them" covers."""
        versions: list[tuple[Thing, ...]] = [()]
        for role, arg in zip(ROLES[action.verb], action.args, strict=True):
            if Role.THING in seen or role in seen:
                options = [arg]
            elif role is Role.PLACE:
                options = [self._place(arg, _NEEDS.get(action.verb))]
            else:
                options = self._things(arg)
            versions = [(*version, option) for version in versions for option in options]
        keep = 1 if action.verb is Verb.WHERE else None
        return [replace(action, args=args) for args in versions[:keep]]

    def _with_parts_resolved(self, thing: Thing) -> Thing:
        if thing.containing:
            thing = replace(thing, containing=self._things(thing.containing)[0])
        if thing.source:
            thing = replace(thing, source=self._place(thing.source, None))
        if thing.excepting == Thing("it"):
            spared = self._things(thing.excepting)[0]
            if self._color(self._present(self._focus.things)[-1:]) is None:
                raise _unclear(thing.excepting)  # no description would set it apart
            thing = replace(thing, excepting=spared)
        return thing

    def _things(self, thing: Thing) -> list[Thing]:
        thing = self._with_parts_resolved(thing)
        if thing.head not in PRONOUNS:
            return [thing]
        held = self._world.held
        spoken_of = self._present(self._focus.things)
        items = spoken_of or ([held] if held else [])
        if not items:
            raise _unclear(thing)
        if not self._focus.muddled and (not held or held in items):
            self.sure |= {item.kind for item in items}
        if thing.head == "other" or (thing.color and all(i.color != thing.color for i in items)):
            return [self._other(thing, items)]
        if thing.head == "it":
            items = [item for item in items if item.kind == items[-1].kind]
        if spared_ones := thing.excepting:
            items = [item for item in items if not is_so(self._world, item, spared_ones)]
        if not items:
            raise ImpossibleError("That leaves none of them.")
        self._pin(items)
        return [self._describe(thing, list(group)) for _, group in groupby(items, lambda i: i.kind)]

    def _other(self, thing: Thing, items: list[Item]) -> Thing:
        world = self._world
        others = [
            i
            for i in world
            if i.kind == items[-1].kind and i not in items and not world.is_discarded(i)
        ]
        if not others and not thing.color:
            raise ImpossibleError(f"There is no other {world.kind(items[-1]).one} here.")
        self.pins.append(frozenset(item.id for item in others))
        return replace(thing, head=items[-1].kind, color=thing.color or self._color(others))

    def _describe(self, thing: Thing, items: list[Item]) -> Thing:
        wholes = {item.slice_of or item.id for item in items}
        some_slices = any(i.slice_of in wholes and i not in items for i in self._world)
        count = len(items) if some_slices else len(wholes)
        return replace(
            thing,
            head=items[0].kind,
            color=thing.color or self._color(items),
            states=thing.states | {State.SLICED} if some_slices else thing.states,
            count=count
            if thing.count == 1 and (thing.head != "it" or len(wholes) == 1)
            else thing.count,
            every=False,
            excepting=None,
        )

    def _pin(self, items: list[Item]) -> None:
        for item in items:
            if self._world.is_discarded(item) and not self._asking:
                raise ImpossibleError(
                    f"I can't get {the(self._world, item)} back: what is thrown away stays there."
                )
        self.pins.append(frozenset(item.id for item in items))

    def _place(self, place: Thing, needs: Trait | None) -> Thing:
        if place.head not in PRONOUNS:
            return place
        world = self._world
        earlier = self._present((*self._focus.things, *self._focus.places))
        fitting = [
            i for i in earlier if (needs in world.kind(i) if needs else world.kind(i).holds_things)
        ]
        # After "put the bowl on the table", to put something in it is to put it in the bowl.
        fitting = [i for i in fitting if not needs and i.id in self._focus.things] or fitting
        if not earlier:
            raise _unclear(place)
        item = (fitting or earlier)[-1]
        if place.head == "other":
            return self._other(place, [item])
        self._pin([item])
        return replace(place, head=item.kind, color=place.color or self._color([item]))

    def _present(self, keys: tuple[str, ...]) -> list[Item]:
        return [
            item
            for key in dict.fromkeys(keys)
            for item in self._world
            if key in (item.id, item.slice_of)
        ]

    def _color(self, items: list[Item]) -> str | None:
        """Their colour, if it sets them apart from the rest of their kind."""
        ours = {item.color for item in items}
        every = {item.color for item in self._world if items and item.kind == items[0].kind}
        return ours.pop() if len(ours) == 1 and len(every) > 1 else None


def _unclear(thing: Thing) -> ImpossibleError:
    word = "the other one" if thing.head == "other" else thing.head
    return ImpossibleError(f"I can't tell what “{word}” means here. Please name it.")
