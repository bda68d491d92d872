"""What the words leave open about a thing: which kind is meant, and whether any one will do."""

from collections.abc import Iterator

from console.gate.check.pairing.matching import is_several
from console.gate.check.reading.phrases import Phrase
from console.gate.check.reading.sentence import read
from console.gate.check.vocabulary import Tag
from robot_sim.language.program import PRONOUNS, WILDCARDS, Program, Thing
from robot_sim.world.state import World


def several_kinds(text: str, program: Program, world: World) -> tuple[Thing, frozenset[str]] | None:
    """A part of the program whose word fits several kinds here, such as "the shaker", and those."""
    present = frozenset(item.kind for item in world if not world.is_discarded(item))
    phrases = [phrase for phrase in read(text, world).phrases if phrase.name]
    for thing in (arg for action in program.actions for arg in action.args):
        if thing.ids is not None or thing.head not in world.room.kinds:
            continue
        meant = [(p, p.name.meant(present) | _in_hand(p, world)) for p in phrases if p.name]
        fitting = [(phrase, kinds) for phrase, kinds in meant if thing.head in kinds]
        if fitting and all(len(kinds) > 1 and not is_several(p) for p, kinds in fitting):
            return thing, fitting[0][1]
    return None


def _in_hand(phrase: Phrase, world: World) -> frozenset[str]:
    """With the butter knife in the robot's hand, "the knife" may be that one."""
    if not (world.held and phrase.name and phrase.definite):
        return frozenset()
    return phrase.name.near & {world.held.kind}


def is_indefinite(text: str, thing: Thing, world: World) -> bool:
    """ "A soda" and "two of the apples" leave the choice to the robot."""
    phrases = list(_naming(text, thing, world))
    named = [phrase for phrase in phrases if phrase.name] or phrases
    return bool(named) and (named[0].indefinite and not named[0].says(Tag.BOTH))


def _naming(text: str, thing: Thing, world: World) -> Iterator[Phrase]:
    kinds = world.room.members(thing.head)
    for phrase in read(text, world).phrases:
        if phrase.name and thing.head not in WILDCARDS:
            if phrase.name.kinds & kinds:
                yield phrase
        elif phrase.pronoun in ("one", "anything") or (thing.head in PRONOUNS and phrase.piece):
            yield phrase
