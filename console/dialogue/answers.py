"""What an input means while a question is open."""

import re
from dataclasses import dataclass, replace

from console.dialogue.choices import Choice, chosen_number, read_choice
from console.dialogue.inputs import surely
from console.dialogue.phrases import words_of
from console.dialogue.replies import Reply
from console.dialogue.utterance import Utterance
from console.gate.binding import with_choices
from console.gate.check.vocabulary import has_negation
from console.gate.command import Command
from console.gate.outcomes import (
    AskAgain,
    Cancel,
    ChooseReading,
    ChooseThing,
    Confirm,
    Question,
)
from parser.meaning import Amendment
from robot_sim.language.program import PRONOUNS, Role
from robot_sim.planning import selection
from robot_sim.world.state import World

_NOT_A_CHOICE = "I can't tell which that is."


@dataclass(frozen=True)
class Accepted:
    question: Confirm
    picked: bool = False  # from a list of readings


@dataclass(frozen=True)
class Declined:
    question: Confirm


Answered = Command | Accepted | Declined | AskAgain | Cancel


def read_answer(
    question: Question, utterance: Utterance, reply: Reply | None, world: World
) -> Answered | None:
    """None if the parser has to see it."""
    match question:
        case Confirm() if reply is Reply.YES:
            return Accepted(question)
        case Confirm() if reply is Reply.NO:
            return Declined(question)
        case ChooseReading():
            number = surely(utterance, lambda text: chosen_number(text, len(question.options)))
            if number is not None:
                return Accepted(question.readings[number], picked=True)
        case ChooseThing():
            if chosen := _chosen(question, utterance, world):
                return chosen
    if reply is Reply.NO:
        return Cancel("Cancelled. Please put it in other words.")
    return AskAgain(question) if reply else None


def choice_by_parser(
    question: ChooseThing, amendment: Amendment, text: str, world: World
) -> Command | AskAgain | None:
    """For an answer outside the closed forms: it is read back. None if it is about another part."""
    if amendment.additive:
        return None
    thing, words = amendment.thing, words_of(text)
    offered = [world[key] for key in question.items]
    fitting = [
        i for i in selection.among(world, offered, thing) if selection.is_so(world, i, thing)
    ]
    objects = re.match(r"(no|actually|sorry)\b", words) or "instead" in words.split()
    describes = thing.head in PRONOUNS or "one" in words.split()
    if not (fitting or describes) and (objects or amendment.role is not Role.THING):
        return None
    rules_out = has_negation(re.sub(r"^no\b", "", words)) or re.search(
        r"\b(mine|except|but)\b", words
    )
    if len(fitting) != 1 or rules_out or "?" in text:
        return AskAgain(question, _NOT_A_CHOICE)
    command = _with(question, Choice((offered.index(fitting[0]),), sure=False), world)
    return replace(command, corrected=True)


def _chosen(question: ChooseThing, utterance: Utterance, world: World) -> Command | AskAgain | None:
    def read(text: str) -> Choice | None:
        return read_choice(text, question.items, world)

    if choice := surely(utterance, read):
        command = _with(question, choice, world)
        return replace(command, spoken=command.spoken or bool(utterance.hearing))
    # It was asked as a question, or wasn't heard clearly.
    return AskAgain(question) if read(utterance.text.replace("?", "")) else None


def _with(question: ChooseThing, choice: Choice, world: World) -> Command:
    command, items = question.command, [world[question.items[n]] for n in choice.numbers]
    chosen = tuple(question.options[number] for number in choice.numbers)
    return replace(
        command,
        program=with_choices(command.program, question.thing, items, world),
        words=command.words and replace(command.words, earlier=(*command.words.earlier, *chosen)),
        implied=command.implied | {item.kind for item in items},
        guessed=command.guessed or not choice.sure,
        rivals=(),
    )
