"""Noun phrases for the descriptions in a program. No two descriptions get the same one."""

from robot_sim.language.program import PRONOUNS, State, Thing
from robot_sim.world.kinds import Kind, KindEntry, Kinds
from robot_sim.world.naming import indefinite

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PRONOUNS = {"it": "it", "them": "them", "other": "the other one"}


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def kind_of(key: str, kinds: Kinds) -> Kind:
    return kinds.get(key) or Kind(key, KindEntry())


def preposition(place: Thing, kinds: Kinds) -> str:
    return "in" if place.head in PRONOUNS else kind_of(place.head, kinds).preposition


def noun_phrase(thing: Thing, kinds: Kinds) -> str:
    text = _pronoun(thing) if thing.head in PRONOUNS else _noun(thing, kind_of(thing.head, kinds))
    if thing.containing:
        holder = "them" if thing.every or thing.count > 1 else "it"
        text += f" with {noun_phrase(thing.containing, kinds)} {preposition(thing, kinds)} {holder}"
    if thing.source:
        text += f" from {noun_phrase(thing.source, kinds)}"
    if thing.excepting:
        text += f" except {noun_phrase(thing.excepting, kinds)}"
    return text


def _noun(thing: Thing, kind: Kind) -> str:
    several = thing.every or thing.count > 1
    states = [state.value for state in State if state in thing.states - {State.SLICED}]
    color = [thing.color] if thing.color else []
    if State.SLICED in thing.states:
        words = [*states, "slices of" if several else "slice of", *color, kind.name]
    else:
        words = [*states, *color, kind.plural if several else kind.one if states else kind.name]
    noun = " ".join(words)
    if several:
        return f"{'all the' if thing.every else number_word(thing.count)} {noun}"
    return indefinite(noun) if thing.states else f"the {noun}"


def _pronoun(thing: Thing) -> str:
    text = _PRONOUNS[thing.head]
    if thing.every or thing.count > 1:
        text = f"{'all' if thing.every else number_word(thing.count)} of {text}"
    details = [*(state for state in State if state in thing.states), *filter(None, [thing.color])]
    return f"{text} ({', '.join(details)})" if details else text
