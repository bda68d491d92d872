"""What items are called, with just enough detail to tell them apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from robot_sim.language.program import Condition
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.own_action import state_words
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World

CONDITION_WORDS = {condition: str(condition) for condition in Condition} | {
    Condition.OPENED: "open",
    Condition.TURNED_ON: "switched on",
    Condition.TURNED_OFF: "switched off",
}
FLAME_WORDS = CONDITION_WORDS | {Condition.TURNED_ON: "lit", Condition.TURNED_OFF: "unlit"}
_PLACES = {HAND: "in my hand", OPERATOR: "with you", FLOOR: "on the floor"}


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def the_whole(world: World, item: Item) -> str:
    """ "the bread", for a slice of it too."""
    return the(world, replace(item, slice_of=None))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def indefinite(noun: str, kind: Kind | None = None) -> str:
    if kind and kind.has_no_singular:
        return f"some {noun}"
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def name_of(world: World, item: Item, *, counted: bool = False) -> str:
    """ "apple", or "red apple" if there is a green one too. `counted` gives "loaf of bread"."""
    kind = world.kind(item)
    name = kind.one if counted and not item.slice_of else kind.name
    if any(other.kind == item.kind and other.color != item.color for other in world):
        name = f"{item.color} {name}"
    return f"{name} slice" if item.slice_of else name


def plural_name(world: World, item: Item) -> str:
    kind, name = world.kind(item), name_of(world, item, counted=True)
    return f"{name}s" if item.slice_of else name.removesuffix(kind.one) + kind.plural


def the(world: World, item: Item) -> str:
    return f"the {name_of(world, item)}"


def each_named(world: World, items: Sequence[Item]) -> list[str]:
    """ "the mug", "the candles": one name for all that have the same."""
    counts = Counter(the(world, item) for item in items)
    names = (
        f"the {plural_name(world, item)}" if counts[the(world, item)] > 1 else the(world, item)
        for item in items
    )
    return list(dict.fromkeys(names))


def as_subject(world: World, items: Sequence[Item]) -> str:
    """ "the mug is", "the keys are", "the mug and the candles are"."""
    is_plural = len(items) > 1 or (world.kind(items[0]).is_plural and not items[0].slice_of)
    return f"{listed(each_named(world, items))} {'are' if is_plural else 'is'}"


def conditions(item: Item) -> list[str]:
    flags = {
        "broken": item.broken,
        "soaked": item.soaked,
        "cooked": item.cooked,
        "clean": item.clean,
        "dirty": item.dirty,
    }
    words = [word for word, true in flags.items() if true]
    words += map(state_words, item.own_states)
    return [item.warmth, *words] if item.warmth else words


def settings(world: World, item: Item) -> list[str]:
    """Which way it is, where it could be either: "unlit", "open", "empty"."""
    kind, words = world.kind(item), []
    if Trait.FLAME in kind:
        words.append("lit" if item.on else "unlit")
    elif Trait.DEVICE in kind:
        words.append("switched-on" if item.on else "switched-off")
    if kind.opens:
        words.append("open" if item.open else "closed")
    if (Trait.VESSEL in kind or kind.holds_things) and not (item.liquid or world.contents(item.id)):
        words.append("empty")
    return words


def described(world: World, item: Item) -> str:
    """All that could set an item apart: "the hot mug with coffee in it"."""
    kind = world.kind(item)
    inside = [item.liquid] if item.liquid and item.liquid != kind.name else []
    inside += each_named(world, world.contents(item.id))
    text = " ".join(["the", *conditions(item), name_of(world, item)])
    preposition = "in" if item.liquid else kind.preposition
    return f"{text} with {listed(inside)} {preposition} it" if inside else text


def whereabouts(world: World, item: Item) -> str:
    """ "in the bowl on the counter"."""
    chain = [item, *world.holders(item)]
    words = [f"{world.kind(holder).preposition} {the(world, holder)}" for holder in chain[1:]]
    return " ".join(words if chain[-1].rect else [*words, _PLACES[chain[-1].place]])
