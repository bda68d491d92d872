"""Finds the things that words to a paused robot take back, as "don't slice the potato" does."""

from collections.abc import Iterator, Set

from console.english.descriptions import thing_of, things_in
from console.english.frames import fitting
from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Phrase
from console.english.reading import Reading
from console.english.vocabulary import LooseVerb
from robot_sim.language.verbs import Verb
from robot_sim.planning import selection
from robot_sim.planning.plan import ImpossibleError
from robot_sim.world.state import Item, World


def retracted(reading: Reading, world: World, doing: Set[Verb], at_stake: Set[str]) -> list[Item]:
    """Nothing, if the words also ask for something: then they are a new command.

    `doing` are the verbs of the paused plan, and `at_stake` what it is still to lose. "Don't drop
    the mug" takes nothing back from a plan that only carries it.
    """
    sentence = reading.sentence
    is_retracting = reading.is_negated or bool(reading.order.opening("retracting"))
    items: list[Item] = []
    for request in sentence.requests:
        keeps = LooseVerb.KEEP in request.acts and not any(k.phrase.name for k in request.links)
        if request.mood is Mood.ORDER and request.acts and not keeps:
            return []
        named = list(_named(request.phrase, world))
        if request.mood is Mood.NEGATED and not keeps and not request.acts & doing:
            items += [item for item in named if item.whole in at_stake or not doing]
        elif keeps or is_retracting:
            items += named
    spared = [phrase for clause in sentence.clauses for phrase in clause.spared]
    if spared and any(
        r.mood is Mood.ORDER and not r.acts and r.phrase.name for r in sentence.requests
    ):
        return []  # "the tomato, not the potato" is a correction
    items += [item for phrase in spared for item in _named(phrase, world)]
    return [] if reading.is_asked else list(dict.fromkeys(items))


def kept_alone(reading: Reading, world: World) -> frozenset[str]:
    """The whole things that "only the egg" names."""
    found = (
        () if reading.is_asked or not reading.words.has("only") else fitting(reading, "narrowing")
    )
    lists = (slots["kept"].sentence for slots in found if "kept" in slots)
    phrases = (
        p for each in lists if things_in(each, world, loosely=True) for p in each.clauses[0].things
    )
    return frozenset(item.whole for p in phrases if not p.indefinite for item in _named(p, world))


def _named(phrase: Phrase, world: World) -> Iterator[Item]:
    """In doubt it takes in more: what is left of the command is read back anyway."""
    present = frozenset(item.kind for item in world)
    kinds = phrase.name.meant(present) if phrase.name else frozenset()
    items = [i for i in world if i.kind in kinds or (phrase.liquid and i.liquid == phrase.liquid)]
    thing = thing_of(phrase, world)
    if thing and not phrase.name and (thing.color or thing.relation):  # "not the green one"
        items = [item for item in world if not item.rect]
    try:
        yield from selection.among(world, items, thing) if thing else items
    except ImpossibleError:
        yield from items
