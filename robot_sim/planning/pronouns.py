"""Binds the pronouns of an action to what the earlier actions of its program were about."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from robot_sim.language.program import PRONOUNS, Action, Thing
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning.plan import ImpossibleError, PlannedAction, UnclearError
from robot_sim.planning.treatments import can_fill
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item, World

Earlier = Sequence[tuple[Action, PlannedAction]]


class SkippedReferentError(Exception):
    """A pronoun points at an action that found nothing to act on."""


def serving_dish(world: World, things: Sequence[Item], places: Sequence[Item]) -> list[Item]:
    """To bring "it" is to bring the plate that the egg was just put on, or the cup just poured into."""
    if not things or not places or (place := places[-1]).rect:
        return []
    kind = world.kind(place)
    plated = (
        "dish" in kind.groups
        and Trait.OVENPROOF not in kind
        and all(item.place == place.id and Trait.FOOD in world.kind(item) for item in things)
    )
    poured = place.liquid and all(
        item.place != place.id and can_fill(world.kind(item)) for item in things
    )
    return [place] if plated or poured else []


class Binder:
    def __init__(self, world: World, earlier: Earlier) -> None:
        self._world, self._earlier = world, earlier
        self.originals: dict[
            int, Thing
        ] = {}  # by the id() of the description that stands in for it

    def action(self, action: Action, suits: Callable[[Item], bool]) -> Action:
        """`suits` tells which items could be the action's place."""
        if not any(part.head in PRONOUNS and part.ids is None for part in action.parts()):
            return action
        args: list[Thing] = []
        for role, arg in zip(action.verb.roles, action.args, strict=True):
            if action.verb.is_own:
                args.append(self._bound(arg, lambda p: self._suited(p, action.verb, suits)))
            elif role is Role.THING:
                args.append(self._bound(arg, lambda pronoun: self._things(pronoun, action.verb)))
            else:
                taken = (args[0].ids if args else None) or frozenset()
                args.append(self._bound(arg, lambda p, taken=taken: self._places(p, suits, taken)))  # type: ignore[misc]
        means = action.means and self._bound(action.means, self._landmarks)
        return replace(action, args=tuple(args), means=means)

    def _bound(self, thing: Thing, referents: Callable[[Thing], list[Item]]) -> Thing:
        bound = replace(
            thing,
            containing=thing.containing and self._bound(thing.containing, self._landmarks),
            source=thing.source and self._bound(thing.source, self._holders),
            landmark=thing.landmark and self._bound(thing.landmark, self._landmarks),
            # In "all but the red one" the pronoun only stands for the noun.
            excepting=tuple(
                self._bound(spared, self._landmarks) if spared == Thing(spared.head) else spared
                for spared in thing.excepting
            ),
        )
        if thing.head in PRONOUNS and thing.ids is None:
            bound = self._narrowed(bound, referents(thing))
        self.originals[id(bound)] = thing
        return bound

    def _narrowed(self, thing: Thing, items: list[Item]) -> Thing:
        if not items:
            raise UnclearError(thing)
        keys = frozenset(item.id for item in items)
        if thing.head == "other" or (thing.color and all(i.color != thing.color for i in items)):
            others = {i.id for i in self._world if i.kind == items[-1].kind} - keys
            if not others:
                raise ImpossibleError(f"There is no other {self._world.kind(items[-1]).one} here.")
            return replace(thing, head=items[-1].kind, ids=frozenset(others))
        one = thing.head == "it" and (State.SLICED in thing.states or thing.relation)
        return replace(
            thing, ids=keys, every=thing.every or (thing.count == 1 and not one and len(keys) > 1)
        )

    def _things(self, pronoun: Thing, verb: Verb) -> list[Item]:
        acts = [pair for pair in self._earlier if self._about(pair[1]) or pair[1].skipped]
        if not acts:
            return [held] if (held := self._world.held) else []
        action, act = acts[-1]
        if (
            verb is Verb.GIVE
            and pronoun == Thing("it")
            and (
                dish := serving_dish(
                    self._world,
                    self._world.standing_for(act.things),
                    self._world.standing_for(act.places),
                )
            )
        ):
            return dish
        if pronoun.head == "them":
            run = list(takewhile(lambda pair: pair[0].verb is action.verb, reversed(acts)))[::-1]
            several = action.args[0].every or action.args[0].count > 1 or action.pieces
            acts = run if len(run) > 1 or several else acts
        else:
            acts = acts[-1:]
        if all(act.skipped for _, act in acts):
            raise SkippedReferentError
        return self._world.standing_for([key for _, act in acts for key in self._about(act)])

    def _suited(self, pronoun: Thing, verb: Verb, suits: Callable[[Item], bool]) -> list[Item]:
        """After "put the card in the safe", to lock it is to lock the safe."""
        things = self._things(pronoun, verb)
        if any(map(suits, things)):
            return things
        return self._places(pronoun, suits, frozenset()) or things

    def _about(self, act: PlannedAction) -> Sequence[str]:
        """Its things, or else what it opened or switched, if that can be carried."""
        return act.things or [
            item.id for item in self._world.standing_for(act.places) if not item.rect
        ]

    def _places(
        self, pronoun: Thing, suits: Callable[[Item], bool], taken: frozenset[str]
    ) -> list[Item]:
        found: list[Item] = []
        for _, act in reversed(self._earlier):
            if act.skipped and not found:
                raise SkippedReferentError
            things = self._world.standing_for(act.things)
            origins = [item.came_from.place for item in things if item.came_from]
            # After "put the bowl on the table", to put something in it is to put it in the bowl.
            for items in (
                things,
                self._world.standing_for([*act.places, *act.means]),
                self._world.standing_for(origins),
            ):
                if fitting := [item for item in items if suits(item) and item.id not in taken]:
                    found = fitting + found
                    break
            if found and pronoun.head != "them":
                return found[-1:]
        return found

    def _holders(self, pronoun: Thing) -> list[Item]:
        return self._places(pronoun, lambda item: self._world.kind(item).holds_things, frozenset())

    def _landmarks(self, pronoun: Thing) -> list[Item]:
        places = [key for _, act in self._earlier[-1:] for key in act.places]
        return self._things(pronoun, Verb.GO) or self._world.standing_for(places)
