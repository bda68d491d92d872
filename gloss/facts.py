"""Answers "is it so?" with a yes or a no, and with what is so."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from gloss.inventory import MOST, grouped, inventory
from gloss.phrases import noun_phrase, number_word
from robot_sim.language.program import Condition, Relation, Thing
from robot_sim.language.verbs import State
from robot_sim.planning import selection
from robot_sim.planning.positions import WORDS
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, listed, name_of, plural_name, the, whereabouts
from robot_sim.world.state import Item, World


def has_states(world: World, item: Item, thing: Thing) -> bool:
    """As people ask about them: only food has to be washed to count as clean."""
    kind, states = world.kind(item), set(item.states)
    if not item.dirty and Trait.FOOD not in kind:
        states.add(State.CLEAN)
    if item.on and Trait.HEATER in kind:
        states.add(State.HOT)
    if Trait.COOLER in kind:
        states.add(State.COLD)
    return not selection.unmet(world, item, replace(thing, states=thing.states - states))


def whether(world: World, items: Sequence[Item], claim: Thing, *, every: bool) -> str:
    """`every` asks about them all, so that one exception makes it a no."""
    true = {item.id for item in items if _is_true(world, item, claim)}
    if len(true) == len(items):
        verdict = "Yes, "
    elif every and true:
        verdict, items = "No, ", [item for item in items if item.id not in true]
    else:
        verdict = "" if true else "No, "
    sentences = []
    groups = grouped(items, lambda i: (name_of(world, i), _fact(world, i, claim, i.id in true)))
    if len(groups) > 3 and verdict == "Yes, ":
        return f"Yes, all {number_word(len(items))} are."
    for (_, fact), group in list(groups.items())[:MOST]:
        subject, plural = _subject(world, group, claim)
        sentences.append(f"{subject} {_plural(fact) if plural else fact}.")
    return " ".join(map(capitalised, [verdict + sentences[0], *sentences[1:]]))


def _is_true(world: World, item: Item, claim: Thing) -> bool:
    if not has_states(world, item, claim):
        return False
    rivals = claim.relation in (Relation.NEAREST, Relation.LEFTMOST, Relation.RIGHTMOST)
    pool = [other for other in world if other.kind == item.kind] if rivals else [item]
    return item in selection.among(world, pool, replace(claim, every=True))


def _subject(world: World, group: list[Item], claim: Thing) -> tuple[str, bool]:
    """The words for items of one name, and whether they are plural."""
    first, name = group[0], name_of(world, group[0])
    if first.slice_of and State.SLICED in claim.states:
        return f"the {name.removesuffix(' slice')}", False
    namesakes = sum(name_of(world, item) == name for item in world if item.kind == first.kind)
    if len(group) == 1:
        if namesakes == 1:
            return the(world, first), world.kind(first).is_plural
        return f"one {name_of(world, first, counted=True)}", False
    number = number_word(len(group))
    if namesakes == len(group):
        number = "both" if namesakes == 2 else f"all {number}"
    return f"{number} {plural_name(world, first)}", True


def _plural(fact: str) -> str:
    verbs = {"is": "are", "has": "have", "doesn't": "don't"}
    return " ".join(verbs.get(word, word) for word in fact.split()).replace(" in it", " in them")


def _fact(world: World, item: Item, claim: Thing, true: bool) -> str:
    """What is so of the item, in each respect that was asked about."""
    facts = [f"is {item.color}"] if claim.color else []
    facts += [_state(world, item, state) for state in State if state in claim.states]
    facts += [_condition(world, item, c) for c in Condition if c in claim.conditions]
    if claim.containing:
        facts.append(_condition(world, item, Condition.FULL))
    if claim.relation:
        mark = f" {noun_phrase(claim.landmark, world.room.kinds)}" if claim.landmark else ""
        if true or not (facts or claim.source):
            but = "not " if item.rect else f"{whereabouts(world, item)}, but not "
            facts.append(f"is {'' if true else but}{WORDS[claim.relation]}{mark}")
    if claim.source or not facts:
        facts.append(f"is {'on the floor' if item.rect else whereabouts(world, item)}")
    return listed(list(dict.fromkeys(facts)))


def _state(world: World, item: Item, state: State) -> str:
    kind = world.kind(item)
    match state:
        case State.SLICED:
            return "is sliced" if item.slice_of else "is whole"
        case State.CLEAN:
            unwashed = Trait.FOOD in kind and not item.clean
            return "is dirty" if item.dirty else "is unwashed" if unwashed else "is clean"
        case State.HOT | State.COLD:
            running = "hot" if item.on and Trait.HEATER in kind else None
            warmth = "cold" if Trait.COOLER in kind else running or item.warmth
            return f"is {'cooked and ' * item.cooked}{warmth or 'at room temperature'}"
        case _:
            assert_never(state)


def _condition(world: World, item: Item, condition: Condition) -> str:
    kind = world.kind(item)
    match condition:
        case Condition.DIRTY:
            return "is dirty" if item.dirty else "is not dirty"
        case Condition.EMPTY | Condition.FULL:
            inside = [*filter(None, [item.liquid]), *inventory(world, world.contents(item.id))]
            if inside:
                return f"has {listed(inside)} {'in' if item.liquid else kind.preposition} it"
            hollow = kind.holds_things or Trait.VESSEL in kind
            return "is empty" if hollow else "doesn't hold anything"
        case Condition.RAW:
            return "is cooked" if item.cooked else "is raw" if Trait.FOOD in kind else "is not food"
        case Condition.BROKEN:
            return "is broken" if item.broken else "is soaked" if item.soaked else "is not broken"
        case Condition.OPENED | Condition.CLOSED:
            return f"is {'open' if item.open else 'closed'}" if kind.opens else "doesn't open"
        case Condition.TURNED_ON | Condition.TURNED_OFF:
            if Trait.FLAME in kind:
                return "is lit" if item.on else "is unlit"
            return f"is {'on' if item.on else 'off'}" if Trait.DEVICE in kind else "has no switch"
        case _:
            assert_never(condition)
