"""What a participant is shown for a trial in each condition. No parser is involved."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from console.english.reading import read
from console.english.utterance import Utterance
from console.gate.check.word_check import WordCheck
from console.gate.command import Command, Words
from console.gate.gate import Gate
from console.gate.outcomes import Confirm, command_of
from console.gate.policy import Policy
from console.session.events import Decided
from console.session.pipeline import Judgement
from console.session.recording import decided
from console.studies.trials import Case
from console.study.study_file import Condition, Study, Trial
from gloss.grammar import say
from parser.context import context_of
from parser.meaning import Candidate
from robot_sim.files import InputError
from robot_sim.language.program import Program
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World

_ALWAYS_ASK = Policy(threshold=1.0, floor=1.0)
_SUREST = 0.999  # a reading at 1 would clear even that floor


class Choice(BaseModel):
    """A reading that the participant can accept."""

    model_config = ConfigDict(frozen=True)

    text: str  # on screen; empty where the choice is a plain yes
    program: str
    gloss: str  # what the re-parsed system parses
    right: bool


@dataclass(frozen=True)
class Prompt:
    said: str
    text: str
    choices: tuple[Choice, ...]  # the first is the likeliest reading
    can_rewrite: bool = False  # in place of a no
    act: str = ""  # on the button, in place of a yes
    decided: Decided | None = None  # the gate's decision, for the marks in the room


Prompts = dict[Condition, Prompt]


@dataclass(frozen=True)
class Material:
    """A study with its room, and the prompts of each of its trials."""

    study: Study
    world: World
    practice: tuple[Prompts, ...]
    trials: tuple[Prompts, ...]


def prepare(study: Study, world: World, source: Path) -> Material:
    """Raises InputError, which names `source` and the first trial that can't be shown."""

    def each(table: str, trials: tuple[Trial, ...]) -> tuple[Prompts, ...]:
        found = []
        for number, trial in enumerate(trials, 1):
            try:
                found.append(prompts_for(trial, world))
            except InputError as error:
                raise InputError(f"{source}: {table}[{number}], “{trial.said}”: {error}") from error
        return tuple(found)

    return Material(study, world, each("practice", study.practice), each("trials", study.trials))


def case_for(trial: Trial, world: World) -> Case:
    """For judging programs by their outcome, as every measurement does. Raises InputError."""
    meant, *also = (_program(text, world) for text in (trial.meant, *trial.also))
    return Case(trial.said, meant, world, context_of(world), also=tuple(also), check=False)


def prompts_for(trial: Trial, world: World) -> Prompts:
    """Raises InputError unless the robot could carry out what was meant, and each reading."""
    case = case_for(trial, world)
    readings = [Candidate(_program(r.program, world), r.confidence) for r in trial.readings]
    for alone in (Candidate(_program(trial.meant, world), 1.0), *readings):
        _question(case, [alone])
    listed = tuple(
        _choice(case, _program(reading.program, world), reading.gloss) for reading in trial.readings
    )
    if len({choice.text for choice in listed}) < len(listed):
        raise InputError("two of its readings read alike; remove one")
    yes = (listed[0].model_copy(update={"text": ""}),)
    return {
        Condition.GLOSS: Prompt(trial.said, f"Did you mean: “{listed[0].text}”?", yes),
        Condition.LIST: Prompt(trial.said, "Which did you mean?", listed, can_rewrite=True),
        Condition.QUESTION: _gates_prompt(case, _question(case, readings), yes),
    }


def _gates_prompt(case: Case, question: Confirm, yes: tuple[Choice]) -> Prompt:
    event = decided(Utterance(case.text), Judgement(question), _ALWAYS_ASK)
    if question.rival is None:
        act = question.proposal.readback.stakes.act(case.world)
        return Prompt(case.text, question.message, yes, act=act, decided=event)
    commands = command_of(question), command_of(question.rival)
    choices = tuple(
        _choice(case, command.program).model_copy(update={"text": option})
        for option, command in zip(event.options, commands, strict=True)
        if command
    )
    return Prompt(case.text, question.message, choices, decided=event)


def _question(case: Case, readings: list[Candidate]) -> Confirm:
    """The check of words is off, or it would refuse most wrong readings before anyone saw them."""
    (best, *rivals), world = readings, case.world
    assert isinstance(best.meaning, Program)
    words, confidence = Words(read(case.text, world)), min(best.confidence, _SUREST)
    command = Command(best.meaning, confidence, words, rivals=tuple(rivals))
    outcome = Gate(world, _ALWAYS_ASK, WordCheck(enabled=False)).judge(command)
    is_that_plan = (asked := command_of(outcome)) and not asked.corrected and not asked.guessed
    if not (isinstance(outcome, Confirm) and is_that_plan):
        raise InputError(
            f"{best.meaning} has no single plan in this scene. The robot says: {outcome.message}"
        )
    return outcome


def _choice(case: Case, program: Program, gloss: str | None = None) -> Choice:
    gloss = gloss or say(program, case.world.room.kinds, as_operator=True)
    right = case.is_meant(program)
    return Choice(text=capitalised(gloss), program=str(program), gloss=gloss, right=right)


def _program(text: str, world: World) -> Program:
    try:
        program = read_program(text, world.room.verbs)
    except ProgramError as error:
        raise InputError(f"{text[:80]} can't be read: {error}") from error
    if program.is_question:
        raise InputError(f"{program} is a question; a trial needs a command")
    return program
