"""What is said when a program that the parser doubts can't be carried out, or isn't what was asked.

The planner's reason is about the program, and is beside the point if that is a misreading.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from console.english.grammar.clauses import Mood
from console.english.reading import Reading
from console.english.uses import Use
from console.english.vocabulary import LooseVerb
from console.gate.command import Command
from console.gate.outcomes import Confirm, Outcome, Refuse, command_of
from console.gate.rules import Rule
from gloss.grammar import say
from robot_sim.language.program import ANYWHERE, PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.state import World

_SURE = 0.8  # below this, a refusal says how the words were taken
_NOT_FOLLOWED = "I didn't follow that, so I did nothing. Please put it in other words."


def in_doubt(
    outcome: Outcome, world: World, floor: float, judge: Callable[[Command], Outcome]
) -> Outcome:
    """For a refusal or a mismatch. Another reading is only ever offered, and must fit every word."""
    command = command_of(outcome)
    if not (command and command.words) or command.program.is_question:
        return outcome
    is_unfit = isinstance(outcome, Refuse) and outcome.rule is Rule.UNFIT
    is_sure = command.confidence >= (_SURE if is_unfit else floor)
    if is_sure and not (is_unfit and _has_an_unsaid_kind(command, command.words.reading, world)):
        return outcome
    pouring = None if command.follows else _as_pouring(command.words.reading, world)
    if pouring:
        other = judge(_read_as(command, pouring, min(command.confidence, floor)))
        if _fits_the_words(other) or (isinstance(other, Refuse) and other.rule is Rule.UNFIT):
            return other
    if not (is_unfit and isinstance(outcome, Refuse)):
        return outcome
    for other in map(judge, _runners_up(command)):
        if isinstance(other, Confirm) and _fits_the_words(other) and not other.proposal.plan.losses:
            return other
    if command.confidence < floor:
        return replace(outcome, message=_NOT_FOLLOWED)
    if command.program.actions[0].args[0].head in PRONOUNS:
        return outcome  # it is about the pronoun
    taken = say(command.program, world.room.kinds, as_operator=True)
    return replace(outcome, message=f"I took that as “{taken}”. {outcome.message}")


def _has_an_unsaid_kind(command: Command, reading: Reading, world: World) -> bool:
    """As when "the wipes" is taken for the wine, in a room that has none."""
    absent = command.program.kinds().intersection(world.room.kinds) - {item.kind for item in world}
    said = (token.name.kinds for token in reading.sentence.tokens if token.name)
    return not command.follows and bool(absent.difference(*said))


def _runners_up(command: Command) -> Iterator[Command]:
    for rival in command.rivals:
        if isinstance(rival.meaning, Program) and not rival.meaning.is_question:
            yield _read_as(command, rival.meaning, rival.confidence)


def _read_as(command: Command, program: Program, confidence: float) -> Command:
    return replace(
        command, program=program, confidence=confidence, rivals=(), doubt=None, corrected=True
    )


def _fits_the_words(outcome: Outcome) -> bool:
    return isinstance(outcome, Confirm) and not outcome.proposal.objections


def _as_pouring(reading: Reading, world: World) -> Program | None:
    """For "empty the mug". A parser that names the sink for that has no program in a room without one."""
    sentence = reading.sentence
    if len(sentence.requests) != 1 or any(token.use is Use.UNUSED for token in sentence.tokens):
        return None
    request = sentence.requests[0]
    rids = LooseVerb.DISCARD in request.acts and request.phrase.liquid
    if request.mood is not Mood.ORDER or request.links or reading.is_asked:
        return None
    if not (rids or LooseVerb.EMPTY in request.acts):
        return None
    name, liquid = request.phrase.name, request.phrase.liquid
    kinds = name.meant(frozenset(item.kind for item in world)) if name else frozenset()
    named = [i for i in world if (i.liquid == liquid if liquid else i.kind in kinds)]
    full = [item for item in named if item.liquid and not world.is_discarded(item)]
    vessels = full or [item for item in named if Trait.BIN in world.kind(item)]
    if len(vessels) != 1:
        return None
    return Program((Action(Verb.POUR, (Thing(vessels[0].kind), Thing(ANYWHERE))),))
