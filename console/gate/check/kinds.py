"""What the words leave open about a thing: which kind is meant, and whether any one will do."""

from collections.abc import Iterator
from dataclasses import replace

from console.english.grammar.phrases import Phrase
from console.english.grammar.sentence import Sentence
from console.english.vocabulary import Tag
from console.gate.binding import with_choices
from console.gate.check.pairing.matching import is_several
from console.gate.command import Command
from robot_sim.language.program import NO_KIND, PRONOUNS, WILDCARDS, Program, Thing
from robot_sim.planning import selection
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import resolve
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item, World


def ask_which_kind(sentence: Sentence, command: Command, world: World) -> None:
    """Raises AmbiguousError where a word fits several kinds and the parser just took one."""
    found = _several_kinds(sentence, command.program, world)
    if found is None or is_indefinite(sentence, found[0], world):
        return
    thing, kinds = found
    fitting = [
        item
        for item in world
        if item.kind in kinds
        and not world.is_discarded(item)
        and selection.fits(world, item, replace(thing, head=item.kind))
    ]
    if len({item.kind for item in fitting}) > 1 and not thing.every:
        # Of two taps, only the one that runs can be turned off.
        fitting = [item for item in fitting if can_serve(item, thing, command, world)]
        if {item.kind for item in fitting} - {thing.head}:
            raise AmbiguousError(selection.unlike(world, fitting), thing)


def ask_which_source(sentence: Sentence, command: Command, world: World) -> None:
    """Raises AmbiguousError for "everything on the table", where two tables have things on them."""
    for thing in command.program.parts():
        source = thing.source
        if not (thing.every and source and source.ids is None) or source.head in NO_KIND:
            continue
        phrases = [*_naming(sentence, source, world)]
        if not phrases or any(is_several(phrase) for phrase in phrases):
            continue
        holders = [
            holder
            for holder in selection.among(world, list(world), source)
            if selection.among(world, world.all_contents(holder.id), replace(thing, source=None))
            and not world.is_discarded(holder)
        ]
        if len(holders) > 1:
            raise AmbiguousError(tuple(holder.id for holder in holders), source)


def can_serve(item: Item, thing: Thing, command: Command, world: World) -> bool:
    try:
        program = with_choices(command.program, thing, [item], world)
        make_plan(resolve(program, world, command.focus).program, world)
    except ImpossibleError:
        return False
    except AmbiguousError:  # about another of its parts
        return True
    return True


def _several_kinds(
    sentence: Sentence, program: Program, world: World
) -> tuple[Thing, frozenset[str]] | None:
    """A part of the program whose word fits several kinds here, such as "the shaker", and those."""
    present = frozenset(item.kind for item in world if not world.is_discarded(item))
    phrases = [phrase for phrase in sentence.phrases if phrase.name]
    for thing in (arg for action in program.actions for arg in action.args):
        if thing.ids is not None or thing.head not in world.room.kinds:
            continue
        meant = [
            (p, p.name.meant(present) | _in_hand(p, world) | _taps(p, thing, world))
            for p in phrases
            if p.name
        ]
        fitting = [(phrase, kinds) for phrase, kinds in meant if thing.head in kinds]
        if fitting and all(len(kinds) > 1 and not is_several(p) for p, kinds in fitting):
            return thing, fitting[0][1]
    return None


def _in_hand(phrase: Phrase, world: World) -> frozenset[str]:
    """With the butter knife in the robot's hand, "the knife" may be that one."""
    if not (world.held and phrase.name and phrase.definite):
        return frozenset()
    return phrase.name.near & {world.held.kind}


def _taps(phrase: Phrase, thing: Thing, world: World) -> frozenset[str]:
    """ "The water" may be that of any tap that runs."""
    if phrase.liquid != WATER or Trait.TAP not in world.room.kinds[thing.head]:
        return frozenset()
    return frozenset(item.kind for item in world.having(Trait.TAP) if item.on)


def is_indefinite(sentence: Sentence, thing: Thing, world: World) -> bool:
    """ "A soda" and "two of the apples" leave the choice to the robot."""
    phrases = list(_naming(sentence, thing, world))
    named = [phrase for phrase in phrases if phrase.name] or phrases
    return bool(named) and (named[0].indefinite and not named[0].says(Tag.BOTH))


def leaves_the_choice(command: Command, thing: Thing, world: World) -> bool:
    """It is indefinite, or a plural landmark: "next to the candles" is next to any of them."""
    assert command.words
    sentence = command.words.reading.sentence
    is_landmark = any(part.landmark is thing for part in command.program.parts())
    plural = is_landmark and any(phrase.plural for phrase in _naming(sentence, thing, world))
    return plural or is_indefinite(sentence, thing, world)


def _naming(sentence: Sentence, thing: Thing, world: World) -> Iterator[Phrase]:
    kinds = world.room.members(thing.head)
    for phrase in sentence.phrases:
        if phrase.name and thing.head not in WILDCARDS:
            if phrase.name.kinds & kinds:
                yield phrase
        elif phrase.pronoun in ("one", "anything") or (thing.head in PRONOUNS and phrase.piece):
            yield phrase
