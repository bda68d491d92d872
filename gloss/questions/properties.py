"""The one table of what can be asked about a single thing."""

from collections.abc import Callable
from dataclasses import dataclass

from gloss.inventory import inventory
from gloss.questions.query import Has
from robot_sim.world.kinds import COLORS, Kind, Trait
from robot_sim.world.naming import listed, whereabouts
from robot_sim.world.own_action import state_words
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World

Truth = bool | None  # None is "I can't tell"


@dataclass(frozen=True)
class Property:
    words: str  # as in "nothing here is ..."
    holds: Callable[[World, Item], Truth]
    fact: Callable[[World, Item], str]  # what is so in this respect, either way: "is closed"
    suits: Callable[[Kind], bool] = lambda _: True  # it makes sense to ask this of such a thing


def place_fact(world: World, item: Item) -> str:
    return f"is {'on the floor' if item.rect else whereabouts(world, item)}"


def _switch(world: World, item: Item) -> str:
    if Trait.FLAME in world.kind(item):
        return "is lit" if item.on else "is unlit"
    return f"is {'on' if item.on else 'off'}" if _switches(world.kind(item)) else "has no switch"


def _flame(world: World, item: Item) -> str:
    return _switch(world, item) if Trait.FLAME in world.kind(item) else place_fact(world, item)


def _door(world: World, item: Item) -> str:
    return f"is {'open' if item.open else 'closed'}" if world.kind(item).opens else "doesn't open"


def _is_unwashed(world: World, item: Item) -> bool:
    """Only food has to be washed to count as clean."""
    return item.dirty or (Trait.FOOD in world.kind(item) and not item.clean)


def _dirt(world: World, item: Item) -> str:
    return "is dirty" if item.dirty else "is unwashed" if _is_unwashed(world, item) else "is clean"


def _inside(world: World, item: Item) -> str:
    kind = world.kind(item)
    if inside := [*filter(None, [item.liquid]), *inventory(world, world.contents(item.id))]:
        return f"has {listed(inside)} {'in' if item.liquid else kind.preposition} it"
    if is_running_tap(world, item):
        return "has water running into it"
    return "is empty" if can_hold(kind) else place_fact(world, item)


def _fullness(world: World, item: Item) -> str:
    is_drained = Trait.TAP in world.kind(item) and _is_empty(world, item)
    return "keeps no water once its tap is off" if is_drained else _inside(world, item)


def _is_empty(world: World, item: Item) -> bool:
    return not (item.liquid or world.contents(item.id) or is_running_tap(world, item))


def _is_full(world: World, item: Item) -> Truth:
    if item.liquid:
        return item.servings >= world.kind(item).entry.servings
    return False if _is_empty(world, item) else None


def _warmth(world: World, item: Item) -> str | None:
    kind = world.kind(item)
    if Trait.COOLER in kind:
        return "cold"
    return "hot" if item.on and kind.traits & {Trait.HEATER, Trait.FLAME} else item.warmth


def _temperature(world: World, item: Item) -> str:
    return f"is {'cooked and ' * item.cooked}{_warmth(world, item) or 'at room temperature'}"


def _cooking(world: World, item: Item) -> str:
    return "is cooked" if item.cooked else "is raw" if _is_food(world.kind(item)) else "is not food"


def _cutting(_: World, item: Item) -> str:
    return "is sliced" if item.slice_of else "is broken" if item.broken else "is whole"


def _damage(_: World, item: Item) -> str:
    return "is broken" if item.broken else "is soaked" if item.soaked else "is not broken"


def _is_wet(world: World, item: Item) -> Truth:
    """Nothing tells how soon what was washed or watered is dry again."""
    around = (item, *world.holders(item))
    if item.soaked or any(each.liquid or is_running_tap(world, each) for each in around):
        return True
    return None if item.clean or is_plant(world.kind(item)) else False


def _is_dry(world: World, item: Item) -> Truth:
    return None if (wet := _is_wet(world, item)) is None else not wet


def _wetness(world: World, item: Item) -> str:
    if item.soaked or item.liquid:
        return "is soaked" if item.soaked else _inside(world, item)
    if is_plant(world.kind(item)):
        return place_fact(world, item)
    return {True: "is wet", False: "is dry", None: "has been washed"}[_is_wet(world, item)]


def _color(color: str) -> Property:
    return Property(color, lambda _, i: i.color == color, lambda _, i: f"is {i.color}")


def _base(words: str, place: str) -> Property:
    def holds(world: World, item: Item) -> bool:
        return world.base(item).place == place and not world.base(item).rect

    return Property(words, holds, place_fact, _is_portable)


def is_running_tap(world: World, item: Item) -> bool:
    return item.on and Trait.TAP in world.kind(item)


def is_plant(kind: Kind) -> bool:
    return Trait.DRAIN in kind and not kind.holds_things


def can_hold(kind: Kind) -> bool:
    return kind.holds_things or Trait.VESSEL in kind


def _switches(kind: Kind) -> bool:
    return Trait.DEVICE in kind


def _burns(kind: Kind) -> bool:
    return bool(kind.traits & {Trait.FLAME, Trait.LAMP, Trait.HEATER})


def _is_food(kind: Kind) -> bool:
    return Trait.FOOD in kind


def _is_portable(kind: Kind) -> bool:
    return kind.portable


PROPERTIES: dict[str, Property] = {
    "on": Property("switched on", lambda _, i: i.on, _switch, _switches),
    "off": Property("switched off", lambda _, i: not i.on, _switch, _switches),
    "out": Property("unlit", lambda _, i: not i.on, _flame, lambda kind: Trait.FLAME in kind),
    "lit": Property("lit", lambda _, i: i.on, _switch, _burns),
    "open": Property("open", lambda _, i: i.open, _door, lambda kind: kind.opens),
    "closed": Property("closed", lambda _, i: not i.open, _door, lambda kind: kind.opens),
    "dirty": Property("dirty", lambda _, i: i.dirty, _dirt),
    "clean": Property("clean", lambda w, i: not _is_unwashed(w, i), _dirt),
    "empty": Property("empty", _is_empty, _inside, can_hold),
    "filled": Property("filled", lambda w, i: not _is_empty(w, i), _inside, can_hold),
    "full": Property("full", _is_full, _fullness, can_hold),
    "hot": Property("hot", lambda w, i: _warmth(w, i) == "hot", _temperature),
    "heated": Property("hot", lambda w, i: i.cooked or _warmth(w, i) == "hot", _temperature),
    "cold": Property("cold", lambda w, i: _warmth(w, i) == "cold", _temperature),
    "cooked": Property("cooked", lambda _, i: i.cooked, _cooking, _is_food),
    "raw": Property("raw", lambda _, i: not i.cooked, _cooking, _is_food),
    "sliced": Property("sliced", lambda _, i: bool(i.slice_of), _cutting),
    "whole": Property("whole", lambda _, i: not (i.slice_of or i.broken), _cutting),
    "broken": Property("broken", lambda _, i: i.broken, _damage),
    "damaged": Property("damaged", lambda _, i: i.broken or i.soaked, _damage),
    "wet": Property("wet", _is_wet, _wetness),
    "dry": Property("dry", _is_dry, _wetness),
    "discarded": Property("thrown away", World.is_discarded, place_fact),
    "kept": Property("still here", lambda w, i: not w.is_discarded(i), place_fact),
    "held": _base("in my hand", HAND),
    "with_you": _base("with you", OPERATOR),
    "on_the_floor": _base("on the floor", FLOOR),
    **{color: _color(color) for color in COLORS},
}


def property_of(test: Has) -> Property:
    """One from the table, or a state of the scene's own."""
    if (kinds := test.own) is None:
        return PROPERTIES[test.property]
    words = state_words(test.property)

    def holds(world: World, item: Item) -> bool:
        return world.room.is_in_state(item, test.property)

    def fact(world: World, item: Item) -> str:
        if item.kind not in kinds:
            return place_fact(world, item)
        state = next(a.state for a in world.room.actions if test.property in a.words)
        lacks = f"is {words}" if test.property != state else f"is not {words}"
        return f"is {state_words(state)}" if state in item.own_states else lacks

    return Property(words, holds, fact, lambda kind: kind.key in kinds)


def own_state(word: str, world: World) -> Has:
    actions = (a for a in world.room.actions if word in a.words)
    return Has(word, frozenset(kind for action in actions for kind in action.kinds))
