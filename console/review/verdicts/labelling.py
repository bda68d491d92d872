"""Turns what a reviewer gives as the right program, a program or plain words, into a label."""

from contextlib import suppress
from dataclasses import dataclass

from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from console.gate.outcomes import Refuse, proposal_of
from console.gate.policy import Policy
from console.review.replaying import Moment
from console.session.pipeline import Pipeline
from gloss.grammar import say
from parser.meaning import DetailedParser
from robot_sim.files import InputError
from robot_sim.language.program import Program
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.state import World

NOTHING = "none"


@dataclass(frozen=True)
class Label:
    program: Program | None = None
    must_not_act: bool = False


def is_plain_words(text: str) -> bool:
    text = text.strip()
    return bool(text) and not text.startswith("(") and text.lower() != NOTHING


def read_label(text: str, world: World | None = None) -> Label:
    """From a program, "none", or nothing at all. Raises InputError."""
    text = text.strip()
    if text.lower() in ("", NOTHING):
        return Label(must_not_act=bool(text))
    try:
        return Label(read_program(text, world.room.verbs if world else ()))
    except ProgramError as error:
        raise InputError(f"that is no program: {error}") from error


def in_words(program: Program, world: World | None) -> str:
    """Empty where the room doesn't know all its kinds."""
    try:
        return say(program, world.room.kinds) if world else ""
    except KeyError:
        return ""


def other_candidates(moment: Moment) -> list[Program]:
    """The programs that the parser thought of but didn't put first."""
    programs, decided = [], moment.decided
    verbs = moment.world.room.verbs if moment.world else ()
    for candidate in decided.candidates if decided else ():
        if decided and candidate.meaning != decided.program:
            with suppress(ProgramError):  # "no program" is a candidate too
                programs.append(read_program(candidate.meaning, verbs))
    return programs


def program_for(words: str, moment: Moment, parser: DetailedParser) -> Program:
    """As the console would have read `words` then. Raises InputError unless that is clear."""
    if not (moment.world and moment.decided):
        raise InputError("the room of this record can't be read, so give a program, not words")
    # A rule would steer the plan round it, and a label is what was meant.
    taught = moment.household.changed(forgotten=moment.household.rules)
    memory = Memory(focus=moment.decided.focus, household=taught)
    pipeline = Pipeline(parser, Policy())
    judgement = pipeline.judge(Utterance(words), moment.world, memory)
    outcome, proposal = judgement.outcome, proposal_of(judgement.outcome)
    if proposal and proposal.objections:
        raise InputError(
            f"“{words}” is not clear enough for a label. {proposal.objections[0].message}"
        )
    if not judgement.command or isinstance(outcome, Refuse):
        raise InputError(f"“{words}” gives no program. {outcome.message}")
    return judgement.command.program
