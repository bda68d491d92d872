"""Works out what an input asks for, given what was said before. It plans nothing."""

from dataclasses import dataclass, replace

from console.dialogue.answers import Accepted, CheckSteps, Declined, choice_by_parser, read_answer
from console.dialogue.asking_again import asked_again, may_be_an_answer
from console.dialogue.comparisons import compared
from console.dialogue.corrections import amended, in_place_of_all, likewise
from console.dialogue.hearing import TOO_LOUD, is_drowned, understand_hearing
from console.dialogue.memory import Memory
from console.dialogue.own_actions import parse_with_own
from console.dialogue.questions import Answerer, yields
from console.dialogue.refusals import explain
from console.dialogue.routines import device_to_stop, nearest_routine, routine_for
from console.dialogue.safety import making_safe, safety_answer
from console.dialogue.small_talk import friendly_answer
from console.dialogue.vague_orders import vague_order
from console.english.own_orders import has_own_words
from console.english.questions.reader import read_question
from console.english.reading import Reading, read
from console.english.replies import Reply
from console.english.said import Said
from console.gate.command import Command, Undo, Words
from console.gate.outcomes import (
    AskAgain,
    Cancel,
    ChooseThing,
    Outcome,
    Refuse,
    Remark,
    command_of,
)
from console.gate.wording import why_not
from gloss.questions.history import last_run
from gloss.questions.query import Form
from parser.meaning import Amendment, Context, DetailedParser, NoProgram, Parse, Reason
from robot_sim.language.program import MAX_ACTIONS, Program
from robot_sim.language.reader import read_program
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.referents import Focus
from robot_sim.world.state import World

Intent = Command | Undo | Accepted | Declined | CheckSteps | Outcome


@dataclass(frozen=True)
class Parsed:
    """The mentions of `parse` are spans of the text of `words`."""

    parse: Parse
    words: Words
    spoken: bool = False


@dataclass(frozen=True)
class Understood:
    intent: Intent
    parsed: Parsed | None = None  # if the parser saw it
    guess: Command | None = None  # a routine that the words come close to, should the intent fail
    preface: str = ""  # what was found of a condition


@dataclass(frozen=True)
class Interpreter:
    parser: DetailedParser
    context: Context
    world: World
    memory: Memory
    by_name: bool = True  # a person has to name the thing to confirm what is grave

    def understand(self, said: Said) -> Understood:
        if intent := self._without_parser(said):
            return Understood(intent)
        parsed = self._parse(said)
        hearing, asked = said.utterance.hearing, self.memory.question
        if hearing and is_drowned(hearing, parsed.parse) and not parsed.words.reading.is_negated:
            unheard = Refuse(TOO_LOUD, about=Focus(muddled=True))
            return Understood(AskAgain(asked, TOO_LOUD) if asked else unheard, parsed)
        intent = self._question(parsed) or self._interpret(parsed)
        return Understood(intent, parsed, self._nearest_routine(parsed))

    def about_safety(self, said: Said) -> Intent | None:
        """Making the room safe is never read back. An open question stays open after an answer."""
        if answer := safety_answer(said.reading, self.world):
            return AskAgain(asked, answer.message) if (asked := self.memory.question) else answer
        if isinstance(intent := making_safe(said.reading, self.world), Command):
            return replace(intent, spoken=said.is_spoken)
        return intent

    def _without_parser(self, said: Said) -> Intent | None:
        """Answers, undo and routines: all that comes from a closed list."""
        memory, world, spoken = self.memory, self.world, said.is_spoken
        question = memory.question
        if said.reply is Reply.UNDO:  # at a question, "take that back" may be about the new command
            doubtful = question is not None or not said.is_order_to_undo
            return Undo(memory.history, corrected=doubtful, spoken=spoken)
        if program := self.by_wording(said.reading):
            may_answer = isinstance(question, ChooseThing)  # "some water" may say which one
            doubtful = (
                may_answer
                or said.reading.is_remark
                or (spoken and said.surely(self.by_wording) is None)
            )
            return Command(program, 1.0, None, memory.focus, corrected=doubtful, spoken=spoken)
        return read_answer(question, said, world, by_name=self.by_name) if question else None

    def by_wording(self, reading: Reading) -> Program | None:
        taught = self.memory.household.routines
        return routine_for(reading, self.world, taught) or device_to_stop(reading, self.world)

    def _parse(self, said: Said) -> Parsed:
        if (hearing := said.utterance.hearing) is None:
            parse = parse_with_own(self.parser, said.reading, self.context)
            return Parsed(parse, Words(said.reading))
        whole = self.memory.question is None
        heard = understand_hearing(self.parser, said, self.context, whole=whole)
        return Parsed(
            heard.parse, Words(heard.reading, rivals=heard.likely_rivals(hearing)), spoken=True
        )

    def _nearest_routine(self, parsed: Parsed) -> Command | None:
        meaning = parsed.parse.best.meaning
        negated = isinstance(meaning, NoProgram) and meaning.reason is Reason.NEGATED
        if negated or not (routine := nearest_routine(parsed.words.reading, self.world)):
            return None
        program = read_program(routine.program, self.world.room.verbs)
        command = Command(program, 1.0, None, title=routine.title)
        return replace(command, corrected=True, spoken=parsed.spoken)

    def _question(self, parsed: Parsed) -> Intent | None:
        """The answer, if the question grammar reads the words. It overrules any parser."""
        if answer := compared(parsed.words.reading, Answerer(self.world, self.memory)):
            return answer
        asked, meaning = (
            read_question(parsed.words.reading, self.world, self.memory.record.liquids),
            parsed.parse.best.meaning,
        )
        asks_why = parsed.words.reading.order.opening("why_you") and isinstance(meaning, NoProgram)
        if asks_why and not (asked and asked.is_whole):  # the last order is the likeliest reason
            return about_itself(Verb.LAST_ACTION, self.memory, self.world)
        if asked is None or yields(asked, meaning, is_waiting=self.memory.question is not None):
            return None
        answerer = Answerer(self.world, self.memory)
        if asked.query.form is Form.LAST_RUN:
            return about_itself(Verb.LAST_ACTION, self.memory, self.world)
        if asked.query.form is Form.WHAT_IF:
            return answerer.suppose(asked.query.order, self._program_of)
        is_own = has_own_words(parsed.words.reading)  # which the parser can only have guessed at
        theirs = (
            self._command(meaning, parsed)
            if isinstance(meaning, Program) and meaning.is_question and not is_own
            else None
        )
        try:
            return answerer.answer(asked, parsed.words.reading, theirs)
        except ImpossibleError as error:  # with a program, the gate can offer what "it" may mean
            return theirs or Refuse(why_not(error, parsed.words.reading))

    def _program_of(self, order: str) -> Program | None:
        routine = self.by_wording(reading := read(order, self.world))
        meaning = routine or parse_with_own(self.parser, reading, self.context).best.meaning
        return meaning if isinstance(meaning, Program) and not meaning.is_question else None

    def _interpret(self, parsed: Parsed) -> Intent:
        question = self.memory.question
        match parsed.parse.best.meaning:
            case NoProgram() as refused:
                return self._no_program(refused, parsed)
            case Amendment() as amendment:
                return self._follow_up(amendment, parsed)
            case program if program.actions[0].verb in (Verb.WHY, Verb.LAST_ACTION):
                return about_itself(program.actions[0].verb, self.memory, self.world)
            case _ if isinstance(question, ChooseThing) and parsed.words.reading.opens_with_one:
                return asked_again(question, parsed.words.reading)
            case program:
                reading = parsed.words.reading  # "I want that" may be meant as an answer
                may_answer = reading.opens_as_reply or reading.order.opening("wish")
                corrected = question is not None and bool(may_answer)
                return replace(self._command(program, parsed), corrected=corrected)

    def _command(self, program: Program, parsed: Parsed) -> Command:
        best = parsed.parse.best
        return Command(
            program,
            best.confidence,
            parsed.words,
            self.memory.focus,
            rivals=parsed.parse.candidates[1:],
            doubt=best.doubtful_token,
            spoken=parsed.spoken,
        )

    def _no_program(self, refused: NoProgram, parsed: Parsed) -> Intent:
        question, reading = self.memory.question, parsed.words.reading
        if question and refused.reason in (Reason.NEGATED, Reason.NOT_A_COMMAND):
            objects = refused.reason is Reason.NEGATED or reading.is_negated
            return Cancel("Cancelled.") if objects else asked_again(question, reading)
        if question and may_be_an_answer(question, reading):
            return asked_again(question, reading)
        is_remark = refused.reason is Reason.NOT_A_COMMAND
        if not is_remark and (order := vague_order(reading, parsed.parse, self.world)):
            return replace(order, spoken=parsed.spoken)
        if is_remark and not parsed.parse.mentions and (answer := friendly_answer(reading)):
            return Remark(answer)
        about = self._mentioned(refused, parsed)
        return Refuse(explain(refused, self.world, reading), about=about, words=reading)

    def _mentioned(self, refused: NoProgram, parsed: Parsed) -> Focus:
        """After "where is the cat?", "it" is not the egg of the command before."""
        mentions = parsed.parse.mentions
        if refused.reason is Reason.UNKNOWN_THING:
            return Focus(muddled=True)
        named = [[item for item in self.world if item.kind in m.named] for m in mentions]
        things = [items for items in named if items and not items[0].rect]
        if any(named) and len(things) < 2:
            places = tuple(item.id for items in named for item in items if item.rect)
            return Focus(tuple(item.id for items in things for item in items), places, muddled=True)
        names_another = mentions or parsed.words.reading.words.has("articles")
        return Focus(muddled=True) if names_another else replace(self.memory.focus, muddled=True)

    def _follow_up(self, amendment: Amendment, parsed: Parsed) -> Intent:
        question, reading = self.memory.question, parsed.words.reading
        choosing = question if isinstance(question, ChooseThing) else None
        if choosing and (chosen := choice_by_parser(choosing, amendment, reading, self.world)):
            if isinstance(chosen, AskAgain):
                return chosen
            confidence = min(chosen.confidence, parsed.parse.best.confidence)
            return replace(chosen, confidence=confidence, spoken=chosen.spoken or parsed.spoken)
        earlier = command_of(question) if question else self.memory.previous
        program = earlier and self._applied(amendment, earlier.program, reading)
        if not earlier or not program:
            return Refuse("That is only part of a command. Please tell me what to do with it.")
        before = (*earlier.words.earlier, earlier.words.reading) if earlier.words else ()
        # The same again is no correction, but its loss was never named, so that is read back.
        repeats = amendment.additive and self.memory.previous_ran
        return replace(
            self._command(program, parsed),
            words=replace(parsed.words, earlier=before[-4:]),
            rivals=(),
            doubt=None,
            implied=earlier.implied,
            corrected=not repeats,
            guessed=amendment.additive,
            follows=amendment,
        )

    def _applied(self, amendment: Amendment, program: Program, reading: Reading) -> Program | None:
        kinds = self.world.room.kinds
        if not amendment.additive:
            alone = (
                in_place_of_all(program, amendment, kinds) if reading.words.has("only") else None
            )
            return alone or amended(program, amendment, kinds)
        added = likewise(program, amendment.thing, kinds)
        if added and self.memory.question:  # it joins the command that is still to be confirmed
            added = Program((*program.actions, *added.actions))
        return added if added and len(added.actions) <= MAX_ACTIONS else None


def about_itself(verb: Verb, memory: Memory, world: World) -> AskAgain | Remark:
    """Says why it asked, or what it just did. An open question stays open."""
    if verb is Verb.WHY:
        words = memory.reason or "I haven't asked or refused anything yet."
    else:
        words = last_run(memory.record, world)
    return AskAgain(memory.question, words) if memory.question else Remark(words)
