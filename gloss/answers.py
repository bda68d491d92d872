"""Answers to the operator's questions, read off the world."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gloss.facts import has_states, whether
from gloss.inventory import MOST, by_place, counted, grouped, inventory, names
from gloss.phrases import kind_of, noun_phrase, number_word
from robot_sim.language.program import Condition, Program, Relation, Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning import positions, selection
from robot_sim.planning.plan import ImpossibleError, NothingFoundError
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import (
    capitalised,
    described,
    listed,
    name_of,
    plural_name,
    the,
    whereabouts,
)
from robot_sim.world.state import FLOOR, OPERATOR, Item, World

Answer = tuple[str, Sequence[Item]]
# These are about what was said and done, which the world doesn't record.
FOR_THE_DIALOGUE = frozenset({Verb.LAST_ACTION, Verb.WHY})


def answer(question: Program, world: World) -> tuple[str, tuple[str, ...]]:
    """The answer, and the ids of what it is about. Raises ImpossibleError about an absent thing."""
    action = question.actions[0]
    if action.verb not in ANSWERS:
        raise ImpossibleError("I can't tell that by looking at the room.")
    words, items = ANSWERS[action.verb](world, *action.args)
    return words, tuple(item.id for item in items)


def _holding(world: World) -> Answer:
    held = world.held
    return (
        (f"I'm holding {described(world, held)}.", [held])
        if held
        else ("Nothing. My hand is empty.", [])
    )


def _where_robot(world: World) -> Answer:
    here = Rect(*world.robot, 0, 0)
    gaps = {the(world, item): item.rect.gap(here) for item in world.contents(FLOOR) if item.rect}
    gaps["you"] = world.room.operator_rect.gap(here)
    nearest = min(gaps, key=gaps.__getitem__)
    close = "next to" if gaps[nearest] < positions.NEXT_TO[0] else "near"
    return f"I'm {close} {nearest}, {_side_of_room(world, world.robot)}.", []


def _where(world: World, thing: Thing) -> Answer:
    if selection.is_operator(world, thing):
        return f"You are {_side_of_room(world, world.room.operator)}.", []
    if not (items := _present(world, thing)):
        return _not_found(world, thing)

    def place(item: Item) -> str:
        return _side_of_room(world, item.rect.centre) if item.rect else whereabouts(world, item)

    sentences = []
    for (_, where), group in grouped(items, lambda i: (name_of(world, i), place(i))).items():
        first, several = group[0], len(group) > 1
        subject = f"{number_word(len(group))} {plural_name(world, first)}"
        if not several:
            alone = sum(name_of(world, item) == name_of(world, first) for item in items) == 1
            subject = the(world, first) if alone else counted(world, first, 1)
        plural = several or (world.kind(first).is_plural and alone)
        sentences.append(f"{subject} {'are' if plural else 'is'} {where}.")
    return _joined(sentences), items


def _contents(world: World, place: Thing) -> Answer:
    if selection.is_operator(world, place):
        words = inventory(world, world.contents(OPERATOR))
        return f"You have {listed(words) or 'nothing from me'}.", []
    if not (holders := _present(world, place)):
        return _not_found(world, place)
    sentences = []
    for holder in holders:
        words = [*filter(None, [holder.liquid]), *inventory(world, world.contents(holder.id))]
        kind = world.kind(holder)
        where = f"{'in' if Trait.VESSEL in kind else kind.preposition} {the(world, holder)}"
        sentences.append(f"{where}: {listed(words)}." if words else f"there is nothing {where}.")
    return _joined(sentences), holders


def _is(world: World, thing: Thing, claim: Thing) -> Answer:
    if not (items := _present(world, thing)):
        return _not_found(world, thing)
    if not claim.source:
        items = selection.preferring(items, lambda item: not world.is_discarded(item))
    if thing.head not in world.room.kinds:  # "is everything off?" is about what has a switch
        if claim.conditions & {Condition.TURNED_ON, Condition.TURNED_OFF}:
            items = selection.preferring(items, lambda item: Trait.DEVICE in world.kind(item))
        if claim.conditions & {Condition.OPENED, Condition.CLOSED}:
            items = selection.preferring(items, lambda item: world.kind(item).opens)
    return whether(world, items, claim, every=thing.every or thing.count > 1), items


def _exists(world: World, thing: Thing) -> Answer:
    if thing.head in world.room.kinds:  # "is there one in the drawer?" is about any of the kind
        thing = replace(thing, ids=None)
    items = _usable(world, thing)
    if len(items) < thing.count:
        return f"No. {_there_is(world, items) if items else _why_none(world, thing)}", items
    return f"Yes. {_there_is(world, items)}", items


def _how_many(world: World, thing: Thing) -> Answer:
    if thing.head in world.room.kinds and (len(thing.ids or ()) == 1 or thing.source):
        thing = replace(thing, ids=None)
    if not (items := _usable(world, thing)):
        return f"None. {_why_none(world, thing)}", []
    return f"{capitalised(number_word(len(items)))}. {_there_is(world, items)}", items


def _which(world: World, thing: Thing) -> Answer:
    items = _usable(world, thing) or (_usable(world, thing, loosely=True) if thing.relation else [])
    if not items:
        return _why_none(world, thing), []
    if thing.head not in world.room.kinds and (thing.relation or thing.conditions or thing.states):
        return f"{capitalised(names(world, items))}.", items
    return _there_is(world, items, colored=thing.head in world.room.kinds), items


ANSWERS: dict[Verb, Callable[..., Answer]] = {
    Verb.HOLDING: _holding,
    Verb.WHERE_ROBOT: _where_robot,
    Verb.WHERE: _where,
    Verb.CONTENTS: _contents,
    Verb.IS: _is,
    Verb.EXISTS: _exists,
    Verb.HOW_MANY: _how_many,
    Verb.WHICH: _which,
}


def _fitting(world: World, thing: Thing) -> list[Item]:
    return selection.among(world, [i for i in world if has_states(world, i, thing)], thing)


def _present(world: World, thing: Thing) -> list[Item]:
    """What is in the garbage counts too, unless a word for a group would bring it in."""
    items = _fitting(world, thing)
    if thing.head in world.room.kinds:
        return items
    return selection.preferring(items, lambda item: not world.is_discarded(item))


def _usable(world: World, thing: Thing, *, loosely: bool = False) -> list[Item]:
    """Every item that fits. The garbage counts only if it is what was asked about."""
    superlative = thing.relation is Relation.NEAREST or not thing.landmark
    try:
        items = _fitting(world, thing if superlative or loosely else replace(thing, every=True))
    except NothingFoundError:  # the landmark is missing
        return []
    source = thing.source
    bins = world.having(Trait.BIN) if source else []
    if source and any(selection.fits(world, item, source) for item in bins):
        return items
    return [item for item in items if not world.is_discarded(item)]


def _not_found(world: World, thing: Thing) -> Answer:
    selection.candidates(world, thing)
    return f"I can't find {noun_phrase(thing, world.room.kinds)} here.", []


def _why_none(world: World, thing: Thing) -> str:
    if thrown := [] if thing.relation else _fitting(world, thing):
        plural = world.kind(thrown[0]).is_plural
        return capitalised(f"{the(world, thrown[0])} {'were' if plural else 'was'} thrown away.")
    try:
        selection.candidates(world, replace(thing, every=True))
    except NothingFoundError as error:
        return str(error)
    states = listed([str(state) for state in State if state in thing.states]) or "like that"
    if selection.is_wildcard(world, thing):
        return f"Nothing here is {states}."
    return f"No {kind_of(thing.head, world.room.kinds).name} here is {states}."


def _there_is(world: World, items: Sequence[Item], *, colored: bool = False) -> str:
    words = by_place(world, items, colored=colored)
    return f"There {'is' if words.startswith(('a ', 'an ')) else 'are'} {words}."


def _side_of_room(world: World, point: Point) -> str:
    down = ("top", "", "bottom")[min(int(3 * point[1] / world.room.depth), 2)]
    across = ("left", "", "right")[min(int(3 * point[0] / world.room.width), 2)]
    return f"at the {f'{down} {across}'.strip() or 'middle'} of the map"


def _joined(sentences: Sequence[str]) -> str:
    more = ["There are more."] * (len(sentences) > MOST)
    return " ".join([*map(capitalised, sentences[:MOST]), *more])
