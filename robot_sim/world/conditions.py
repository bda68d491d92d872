"""What the words of a hazard's conditions mean: kinds, group words, traits and states."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache

from robot_sim.world.groups import group_names
from robot_sim.world.hazard_entry import Term, term_of
from robot_sim.world.kinds import Kind, Trait, key_of, shipped_groups
from robot_sim.world.scene import FieldError
from robot_sim.world.state import Item, Room, World
from robot_sim.world.steps import Drop, Grasp, Pour, Release, Step, Wipe, Work


def _is_cooking(world: World, item: Item) -> bool:
    inside = (item, *world.all_contents(item.id))
    return any(each.liquid or Trait.FOOD in world.kind(each) for each in inside)


_STATES: Mapping[str, Callable[[World, Item], object]] = {
    "on": lambda _, item: item.on,
    "open": lambda _, item: item.open,
    "hot": lambda _, item: item.warmth == "hot",
    "cold": lambda _, item: item.warmth == "cold",
    "dirty": lambda _, item: item.dirty,
    "broken": lambda _, item: item.broken,
    "soaked": lambda _, item: item.soaked,
    "filled": lambda _, item: item.liquid,
    "wet": lambda world, item: item.liquid or (item.on and Trait.TAP in world.kind(item)),
    "empty": lambda world, item: not (item.liquid or world.contents(item.id)),
    "cooking": _is_cooking,
}
# These hold only for the moment of a step.
STEP_STATES = {
    "dropped": (Drop,),
    "poured_on": (Pour,),
    "reached_into": (Grasp, Release, Pour, Wipe, Work),
}
_CHANGING = frozenset({*_STATES, *STEP_STATES})
Touched = frozenset[tuple[str, str]]  # ids, each with one of the STEP_STATES


def touched_by(step: Step, world: World) -> Touched:
    """`world` is as it is just before the step."""
    match step:
        case Drop():
            falling = (world[step.item], *world.all_contents(step.item))
            return frozenset((item.id, "dropped") for item in falling)
        case Grasp() | Wipe() | Work(place=None):
            return _reached(world.holders(world[step.item]), *[step.item] * isinstance(step, Wipe))
        case Release() | Pour() if step.place in world.items:
            poured = {(step.place, "poured_on")} if isinstance(step, Pour) else set()
            return _reached(world.holders(world[step.place]), step.place) | poured
        case _:
            return frozenset()


def _reached(holders: Iterable[Item], *keys: str) -> Touched:
    return frozenset((key, "reached_into") for key in (*keys, *(item.id for item in holders)))


class Pattern:
    """Conditions. What depends on the kind alone is worked out once for each kind."""

    def __init__(self, conditions: Iterable[str], room: Room) -> None:
        terms = [term_of(text) for text in conditions]
        sole = (word for t in terms if len(t.words) == 1 and not t.negated for word in t.words)
        self.needs = _CHANGING.intersection(sole)  # the states without which nothing fits
        self._left = cache(lambda key: _left_to_test(terms, room.kinds[key], room))

    def fits(self, item: Item, world: World, touched: Touched) -> bool:
        if (terms := self._left(item.kind)) is None:
            return False

        def holds(word: str) -> object:
            if word in _STATES:
                return _STATES[word](world, item)
            return (item.id, word) in touched or word in map(key_of, item.own_states)

        return all(any(map(holds, term.words)) != term.negated for term in terms)


def _states_of(room: Room) -> frozenset[str]:
    return _CHANGING.union(key_of(action.state) for action in room.actions)


def _left_to_test(terms: Iterable[Term], kind: Kind, room: Room) -> tuple[Term, ...] | None:
    """None if nothing of the kind can fit."""
    left = []
    for words, negated in terms:
        states = words & _states_of(room)
        named = any(w in kind.traits or kind.key in room.members(w) for w in words - states)
        if states and not named:
            left.append(Term(states, negated))
        elif named == negated:
            return None
    return tuple(left)


def check_hazards(room: Room) -> None:
    """A misspelt word would fit nothing, and nobody would notice. Raises FieldError."""
    states = _states_of(room)
    known = {*states, *map(str, Trait), *room.kinds, *shipped_groups(), *group_names(room.kinds)}
    for name, entry in room.own_hazards.items():
        for field, conditions in (("thing", entry.thing), ("other", entry.other)):
            unknown = (word for text in conditions for word in term_of(text).words - known)
            if (word := next(unknown, None)) is not None:
                guess = "".join(f" Did you mean {w}?" for w in get_close_matches(word, known, 1))
                raise FieldError(
                    f"hazards.{name}.{field}",
                    f"unknown word {word[:50]!r}.{guess} Use a kind, a group word, a trait, "
                    f"or one of {', '.join(sorted(states))}",
                )
