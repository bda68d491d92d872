"""What an input means while a question is open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from console.dialogue.asking_again import asked_again
from console.dialogue.choices import (
    Choice,
    chosen_number,
    chosen_reading,
    is_in_another_name,
    named_among,
    read_choice,
)
from console.dialogue.naming import how_to_confirm, names_it, needs_name
from console.english.reading import Reading, read
from console.english.replies import Reply, has_negation
from console.english.said import Said
from console.english.vocabulary import Tag
from console.gate.binding import exactly, with_choices, with_part
from console.gate.command import Command
from console.gate.outcomes import (
    AskAgain,
    Cancel,
    ChooseReading,
    ChooseThing,
    Confirm,
    ConfirmLesson,
    Question,
    Teach,
    asking,
)
from parser.meaning import Amendment
from robot_sim.language.program import ME, PRONOUNS, Thing
from robot_sim.language.verbs import Role, State
from robot_sim.planning import selection
from robot_sim.world.naming import described
from robot_sim.world.state import OPERATOR, Item, World

_UNCHANGED = "Then I'll leave my lessons as they are."
_MORE_THAN_A_CHOICE = "That says more than which one. Name just one, or give me a new command."
_NOT_A_CHOICE = "I can't tell which that is."


@dataclass(frozen=True)
class Accepted:
    question: Confirm
    picked: bool = False  # from a list of readings


@dataclass(frozen=True)
class Declined:
    question: Confirm


@dataclass(frozen=True)
class CheckSteps:
    """A routine is offered only if the gate finds that its steps are what was said."""

    question: ConfirmLesson
    steps: Command


Answered = Command | Accepted | Declined | Confirm | AskAgain | Cancel | Teach


def read_answer(question: Question, said: Said, world: World, *, by_name: bool) -> Answered | None:
    """None if the parser has to see it. With `by_name`, a person's bare yes allows nothing grave."""
    reply = said.reply
    by_name = by_name and said.utterance.source.is_a_persons_words
    match question:
        case Confirm() if answered := _to_readback(question, said, world, by_name=by_name):
            return answered
        case Confirm() if not reply and (which := _which_of_them(question, said, world)):
            return which
        case ChooseThing() if is_in_another_name(said.reading, question.options):
            return AskAgain(question, "That number is in a name, too. Please say the whole name.")
        case ConfirmLesson() if reply in (Reply.YES, Reply.NO):
            return question.teach if reply is Reply.YES else Cancel(_UNCHANGED)
        case ChooseReading():
            number = said.surely(lambda each: chosen_number(each, len(question.options)))
            if number is not None:
                return _picked(question.readings[number], by_name=by_name)
        case ChooseThing():
            if chosen := _chosen(question, said, world):
                return chosen
    if reply is Reply.NO:
        return Cancel("Cancelled. Please put it in other words.")
    return asked_again(question, said.reading) if reply else None


def _to_readback(question: Confirm, said: Said, world: World, *, by_name: bool) -> Answered | None:
    """A script's yes or no is about the first of two readings."""
    stakes = question.proposal.readback.stakes
    if question.rival:
        readings = asking(question.proposal, question.rule), question.rival
        orders = [each.proposal.readback.order for each in readings]
        if (number := said.surely(lambda each: chosen_reading(each, orders))) is not None:
            if names_it(said.reading, readings[number].proposal.readback.stakes, world):
                return Accepted(readings[number], picked=True)
            return _picked(readings[number], by_name=by_name)
        if said.utterance.source.is_a_persons_words:
            return AskAgain(question, "Please say which.") if said.reply is Reply.YES else None
    elif said.surely(lambda each: names_it(each, stakes, world)):
        return Accepted(question)
    if said.reply is Reply.YES and needs_name(stakes, by_name=by_name):
        return AskAgain(question, how_to_confirm(stakes, world), repeats=False)
    if said.reply is Reply.YES:
        return Accepted(question)
    return Declined(question) if said.reply is Reply.NO else None


def _picked(reading: Confirm, *, by_name: bool) -> Accepted | Confirm:
    """A number names nothing, so a grave reading is then asked about by itself."""
    is_held = needs_name(reading.proposal.readback.stakes, by_name=by_name)
    return reading if is_held else Accepted(reading, picked=True)


def choice_by_parser(
    question: ChooseThing, amendment: Amendment, reading: Reading, world: World
) -> Command | AskAgain | None:
    """For an answer outside the closed forms: it is read back. None if it is about another part."""
    if amendment.additive:
        return None
    thing, words = amendment.thing, reading.words
    offered = [world[key] for key in question.items]
    fitting = [
        i for i in selection.among(world, offered, thing) if selection.is_so(world, i, thing)
    ]
    objects = words.opening("objecting") or "instead" in words
    describes = thing.head in PRONOUNS or "one" in words
    if not (fitting or describes) and (objects or amendment.role is not Role.THING):
        return None
    rules_out = has_negation(words[words.words[:1] == ("no",) :]) or words.has("ruling_out")
    if len(fitting) != 1 or rules_out or reading.has_question_mark:
        return AskAgain(question, _NOT_A_CHOICE)
    if _says_more(reading, fitting[0], world):
        return AskAgain(question, _MORE_THAN_A_CHOICE)
    command = _with(question, Choice((offered.index(fitting[0]),), sure=False), world)
    return replace(command, corrected=True)


def _says_more(reading: Reading, item: Item, world: World) -> bool:
    """It adds another thing, or asks for a part of this one or for a state that it isn't in."""
    tokens = reading.part(reading.order).sentence.tokens
    states = frozenset(State(token.tags[Tag.STATE]) for token in tokens if Tag.STATE in token)
    adds = any(Tag.AND in token for token in tokens) and "between" not in reading.words
    is_a_part = any(token.number and token.number % 1 for token in tokens)
    return adds or is_a_part or bool(selection.unmet(world, item, Thing("it", states=states)))


def _which_of_them(question: Confirm, said: Said, world: World) -> Command | None:
    """ "The slice with you", after "throw away a slice?", says which. That is read back."""
    command, reading = question.proposal.request, said.reading
    if not isinstance(command, Command) or question.proposal.resumes or reading.has_question_mark:
        return None
    actions, bound = command.program.actions, question.proposal.plan.bound
    if len(actions) > 1 or not (bound and bound[0]) or len(bound[0][0]) != 1:
        return None
    taken, thing = world.items.get(bound[0][0][0]), actions[0].args[0]
    if taken is None or not taken.slice_of:
        return None
    slices = [i.id for i in world if i.slice_of == taken.slice_of and not world.is_discarded(i)]
    named = named_among(reading, slices, world)
    if not 0 < len(named) < len(slices):
        return None
    place = named[0].place  # the readback has to say which it is
    source = Thing(ME) if place == OPERATOR else None
    source = Thing(world[place].kind) if place in world.items else source
    meant = replace(exactly(named[:1], thing, world), source=source)
    program = with_part(command.program, thing, meant)
    return replace(
        command, program=program, words=None, rivals=(), corrected=True, spoken=said.is_spoken
    )


def _chosen(question: ChooseThing, said: Said, world: World) -> Command | AskAgain | None:
    def choice_in(reading: Reading) -> Choice | None:
        return read_choice(reading, question, world)

    every = (*question.items, *question.others)
    named = named_among(said.reading, every, world)
    fits_more = len(named) > 1 and any(item.id in question.others for item in named)
    choice = said.surely(lambda each: None if each.has_question_mark else choice_in(each))
    if choice and not fits_more:
        command = _with(question, choice, world)
    elif choice_in(said.reading) and not choice:  # it was a question, or wasn't heard clearly
        return AskAgain(question)
    elif 0 < len(named) < len(every) and not said.reading.has_question_mark:
        command = _narrowed(question, named, world)
        command = replace(command, corrected=command.corrected or said.is_spoken)
    else:
        return None
    return replace(command, spoken=command.spoken or said.is_spoken)


def _narrowed(question: ChooseThing, items: Sequence[Item], world: World) -> Command:
    """For a thing that wasn't listed, or for several. If those differ, the gate asks again."""
    some = replace(question.thing, head=items[0].kind, ids=frozenset(item.id for item in items))
    command = _told(question, [described(world, item) for item in items], items, world)
    return replace(command, program=with_part(command.program, question.thing, some), guessed=True)


def _with(question: ChooseThing, choice: Choice, world: World) -> Command:
    items = [world[question.items[number]] for number in choice.numbers]
    command = _told(question, [question.options[n] for n in choice.numbers], items, world)
    program = with_choices(command.program, question.thing, items, world)
    return replace(command, program=program, guessed=command.guessed or not choice.sure)


def _told(
    question: ChooseThing, names: Sequence[str], items: Sequence[Item], world: World
) -> Command:
    """The command, with these things counted as named in it."""
    command, chosen = question.command, tuple(read(name, world) for name in names)
    return replace(
        command,
        words=command.words and replace(command.words, earlier=(*command.words.earlier, *chosen)),
        implied=command.implied | {item.kind for item in items},
        chosen=command.chosen | {item.id for item in items},
        rivals=(),
    )
