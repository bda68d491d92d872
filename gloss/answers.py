"""Answers to the operator's questions, read off the world."""

from collections import Counter
from collections.abc import Sequence

from gloss.phrases import noun_phrase, number_word
from robot_sim.language.program import Program, Verb
from robot_sim.planning import selection
from robot_sim.planning.plan import Pins
from robot_sim.world.naming import (
    capitalised,
    conditions,
    described,
    indefinite,
    listed,
    name_of,
    the,
    whereabouts,
)
from robot_sim.world.state import Item, World

_MOST = 12


def answer(question: Program, world: World, pins: Pins = ()) -> tuple[str, tuple[str, ...]]:
    """The answer, and the ids of what it is about. Raises ImpossibleError about an absent thing."""
    action = question.actions[0]
    if action.verb is Verb.HOLDING:
        held = world.held
        return (
            (f"I'm holding {described(world, held)}.", (held.id,))
            if held
            else ("My hand is empty.", ())
        )
    thing = action.args[0]
    items = [item for item in world if selection.is_so(world, item, thing)]
    if not items:
        selection.candidates(world, thing)
        return f"I can't find {noun_phrase(thing, world.room.kinds)} here.", ()
    items = selection.pinned(items, pins)
    sentences = (
        _where(world, items) if action.verb is Verb.WHERE else [_contents(world, i) for i in items]
    )
    return " ".join(map(capitalised, sentences[:_MOST])), tuple(item.id for item in items)


def _where(world: World, items: Sequence[Item]) -> list[str]:
    sentences = []
    for (_, place), group in _grouped(world, items).items():
        first = group[0]
        subject = the(world, first) if len(group) == 1 else _counted(world, first, len(group))
        plural = len(group) > 1 or world.kind(first).is_plural
        sentences.append(f"{subject} {'are' if plural else 'is'} {place}.")
    return sentences


def _grouped(world: World, items: Sequence[Item]) -> dict[tuple[str, str], list[Item]]:
    groups: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        place = _side_of_room(world, item) if item.rect else whereabouts(world, item)
        groups.setdefault((name_of(world, item), place), []).append(item)
    return groups


def _side_of_room(world: World, item: Item) -> str:
    x, y = world.position(item)
    down = ("top", "", "bottom")[min(int(3 * y / world.room.depth), 2)]
    across = ("left", "", "right")[min(int(3 * x / world.room.width), 2)]
    return f"at the {f'{down} {across}'.strip() or 'middle'} of the map"


def _contents(world: World, holder: Item) -> str:
    inside = world.contents(holder.id)
    counts = Counter((*conditions(item), name_of(world, item)) for item in inside)
    firsts = {(*conditions(item), name_of(world, item)): item for item in inside}
    words = [holder.liquid] if holder.liquid else []
    words += [_counted(world, firsts[sort], count) for sort, count in counts.items()]
    if len(words) > _MOST:
        words[_MOST:] = ["more"]
    where = f"{world.kind(holder).preposition} {the(world, holder)}"
    return f"{where}: {listed(words)}." if words else f"there is nothing {where}."


def _counted(world: World, item: Item, count: int) -> str:
    kind, name = world.kind(item), name_of(world, item, counted=True)
    if count > 1:
        name = f"{name}s" if item.slice_of else name.removesuffix(kind.one) + kind.plural
    name = " ".join([*conditions(item), name])
    return indefinite(name) if count == 1 else f"{number_word(count)} {name}"
