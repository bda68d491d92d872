"""Noun phrases for the descriptions in a program. No two descriptions get the same one."""

from robot_sim.language.program import ANYTHING, ANYWHERE, FLOOR, ME, PRONOUNS, Condition, Thing
from robot_sim.language.verbs import State
from robot_sim.planning.positions import WORDS
from robot_sim.world import groups
from robot_sim.world.kinds import Kind, KindEntry, Kinds, Trait
from robot_sim.world.naming import CONDITION_WORDS, FLAME_WORDS, indefinite, listed
from robot_sim.world.own_action import state_words

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905 - shorter than a list
_PRONOUNS = {"it": "it", "them": "them", "other": "the other one"}
_WILDCARDS = {ANYTHING: Kind("thing", KindEntry()), ANYWHERE: Kind("place", KindEntry())}
_ALONE = {ANYTHING: "thing", ANYWHERE: "where"}


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def duration(seconds: float) -> str:
    """ "five minutes", "one hour and 30 minutes"."""
    minutes, rest = divmod(max(round(seconds), 1), 60)
    parts = zip((*divmod(minutes, 60), rest), ("hour", "minute", "second"), strict=True)
    return listed([f"{number_word(n)} {unit}{'s' * (n > 1)}" for n, unit in parts if n])


def kind_of(head: str, kinds: Kinds) -> Kind:
    return _WILDCARDS[head] if is_wildcard(head, kinds) else groups.kind_of(head, kinds)


def is_wildcard(head: str, kinds: Kinds) -> bool:
    return head in _WILDCARDS and head not in kinds


def is_operator(head: str, kinds: Kinds) -> bool:
    return head == ME and head not in kinds


def preposition(place: Thing, kinds: Kinds) -> str:
    if place.head in kinds:
        return kinds[place.head].preposition
    members = [kinds[key] for key in groups.members(kinds, place.head)]
    on = all(kind.preposition == "on" for kind in members) if members else place.head == FLOOR
    return "on" if on else "in"


def noun_phrase(thing: Thing, kinds: Kinds, you: str = "you") -> str:
    """`you` is the word for the operator."""
    several = thing.every or thing.count > 1
    if thing.head in PRONOUNS:
        text = _pronoun(thing, _PRONOUNS[thing.head])
    elif is_operator(thing.head, kinds):
        text = _pronoun(thing, you)
    else:
        text = _noun(thing, kinds)
    several = several and not text.startswith("every")
    if thing.containing:
        inside = noun_phrase(thing.containing, kinds, you)
        text += f" with {inside} {preposition(thing, kinds)} {'them' if several else 'it'}"
    if thing.source:
        text += f" from {noun_phrase(thing.source, kinds, you)}"
    if thing.relation and thing.landmark:
        plural = several or thing.head == "them" or kind_of(thing.head, kinds).is_plural
        joint = "," if thing.source else ""  # or it would seem to be about the source
        text += f"{joint} that {'are' if plural else 'is'} {WORDS[thing.relation]} "
        text += noun_phrase(thing.landmark, kinds, you)
    if thing.excepting:
        text += f" except {listed([noun_phrase(spared, kinds, you) for spared in thing.excepting])}"
    return text


def _adjectives(thing: Thing, *, is_flame: bool = False) -> list[str]:
    if not (thing.relation or thing.conditions or thing.states or thing.own_states):
        return []
    words = [str(thing.relation)] if thing.relation and not thing.landmark else []
    said = FLAME_WORDS if is_flame else CONDITION_WORDS
    words += [said[c].replace(" ", "-") for c in Condition if c in thing.conditions]
    words += map(state_words, sorted(thing.own_states))
    return words + [str(state) for state in State if state in thing.states - {State.SLICED}]


def _noun(thing: Thing, kinds: Kinds) -> str:
    kind, several = kind_of(thing.head, kinds), thing.every or thing.count > 1
    adjectives = _adjectives(thing, is_flame=Trait.FLAME in kind)
    color = [thing.color] if thing.color else []
    bare = not (adjectives or color or thing.states or thing.count > 1)
    if bare and is_wildcard(thing.head, kinds) and (thing.every or not thing.landmark):
        return ("every" if thing.every else "any" if thing.whichever else "some") + _ALONE[
            thing.head
        ]
    if State.SLICED in thing.states:
        words = [*adjectives, "slices of" if several else "slice of", *color, kind.name]
    else:
        one = kind.one if thing.states or thing.whichever else kind.name
        words = [*adjectives, *color, kind.plural if several else one]
    noun = " ".join(words)
    if thing.every:
        return f"all the {noun}"
    if several:
        noun = f"{number_word(thing.count)} {noun}"
    if thing.whichever:
        return f"any {noun}"
    if thing.relation and not thing.landmark:
        return f"the {noun}"
    whole = None if State.SLICED in thing.states else kind
    return noun if several else indefinite(noun, whole) if thing.states else f"the {noun}"


def _pronoun(thing: Thing, text: str) -> str:
    several = thing.every or thing.count > 1
    if State.SLICED in thing.states:
        number = "all the" if thing.every else number_word(thing.count) if several else "a"
        text = f"{number} slice{'s' * several} of {text}"
    elif several:
        text = f"{'all' if thing.every else number_word(thing.count)} of {text}"
    details = ["any"] * thing.whichever + _adjectives(thing)
    details += filter(None, [thing.color])
    return f"{text} ({', '.join(details)})" if details else text
