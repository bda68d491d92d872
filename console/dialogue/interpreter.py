"""Works out what an input asks for, given what was said before. It plans nothing."""

import re
from dataclasses import dataclass, replace

from console.dialogue.answers import Accepted, Declined, choice_by_parser, read_answer
from console.dialogue.corrections import amended, likewise
from console.dialogue.hearing import understand_hearing
from console.dialogue.inputs import is_order_to_undo, surely
from console.dialogue.memory import Memory
from console.dialogue.refusals import explain, none_here
from console.dialogue.replies import Reply, has_negation, opens_as_reply
from console.dialogue.routines import device_to_stop, routine_for
from console.dialogue.small_talk import friendly_answer
from console.dialogue.utterance import Utterance
from console.gate.command import Command, Undo, Words
from console.gate.outcomes import AskAgain, Cancel, ChooseThing, Refuse, Remark, command_of
from parser.meaning import Amendment, Context, DetailedParser, NoProgram, Parse, Reason
from robot_sim.language.program import MAX_ACTIONS, Program, Verb
from robot_sim.language.reader import read_program
from robot_sim.planning.referents import Focus
from robot_sim.world.state import World

Intent = Command | Undo | Accepted | Declined | AskAgain | Cancel | Refuse | Remark
_LIKELY_RIVAL = 0.1  # of the recogniser's belief


@dataclass(frozen=True)
class Parsed:
    """The mentions of `parse` are spans of `words.text`."""

    parse: Parse
    words: Words
    spoken: bool = False


@dataclass(frozen=True)
class Interpreter:
    parser: DetailedParser
    context: Context
    world: World
    memory: Memory

    def without_parser(self, utterance: Utterance, reply: Reply | None) -> Intent | None:
        """Answers, undo and routines: all that comes from a closed list."""
        memory, world, spoken = self.memory, self.world, bool(utterance.hearing)
        question = memory.question
        if reply is Reply.UNDO:  # at a question, "take that back" may be about the new command
            doubtful = question is not None or not is_order_to_undo(utterance)
            return Undo(memory.history, corrected=doubtful, spoken=spoken)
        if program := self._by_wording(utterance.text):
            may_answer = isinstance(question, ChooseThing)  # "some water" may say which one
            doubtful = may_answer or surely(utterance, self._by_wording) is None
            return Command(program, 1.0, None, memory.focus, corrected=doubtful, spoken=spoken)
        return read_answer(question, utterance, reply, world) if question else None

    def parse(self, utterance: Utterance) -> Parsed:
        if utterance.hearing is None:
            return Parsed(self.parser.parse(utterance.text, self.context), Words(utterance.text))
        whole = self.memory.question is None
        heard = understand_hearing(self.parser, utterance.hearing, self.context, whole=whole)
        rivals = tuple(
            rival.text
            for rival in heard.rivals
            if rival.share >= _LIKELY_RIVAL and rival.meaning != heard.parse.best.meaning
        )
        return Parsed(heard.parse, Words(heard.text, rivals=rivals), spoken=True)

    def interpret(self, parsed: Parsed) -> Intent:
        question = self.memory.question
        match parsed.parse.best.meaning:
            case NoProgram() as refused:
                return self._no_program(refused, parsed)
            case Amendment() as amendment:
                return self._follow_up(amendment, parsed)
            case program if program.actions[0].verb in (Verb.WHY, Verb.LAST_ACTION):
                return about_itself(program.actions[0].verb, self.memory)
            case _ if isinstance(question, ChooseThing) and _describes_one(parsed.words.text):
                return AskAgain(question)
            case program:
                corrected = question is not None and opens_as_reply(parsed.words.text)
                return replace(self._command(program, parsed), corrected=corrected)

    def _by_wording(self, text: str) -> Program | None:
        routine = routine_for(text, self.world)
        return read_program(routine.program) if routine else device_to_stop(text, self.world)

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
        question, text = self.memory.question, parsed.words.text
        if question and refused.reason in (Reason.NEGATED, Reason.NOT_A_COMMAND):
            objects = refused.reason is Reason.NEGATED or has_negation(text)
            return Cancel("Cancelled.") if objects else AskAgain(question)
        if isinstance(question, ChooseThing) and _describes_one(text):
            return AskAgain(question)
        is_remark = refused.reason is Reason.NOT_A_COMMAND
        if is_remark and not parsed.parse.mentions and (answer := friendly_answer(text)):
            return Remark(answer)
        about = self._mentioned(refused, parsed)
        if answer := none_here(refused, self.world, text):
            return Remark(answer, about=about)
        return Refuse(explain(refused, self.world, text), about=about)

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
        names_another = mentions or re.search(r"(?i)\b(the|an?|my|some)\b", parsed.words.text)
        return Focus(muddled=True) if names_another else replace(self.memory.focus, muddled=True)

    def _follow_up(self, amendment: Amendment, parsed: Parsed) -> Intent:
        question, text = self.memory.question, parsed.words.text
        choosing = question if isinstance(question, ChooseThing) else None
        if choosing and (chosen := choice_by_parser(choosing, amendment, text, self.world)):
            if isinstance(chosen, AskAgain):
                return chosen
            confidence = min(chosen.confidence, parsed.parse.best.confidence)
            return replace(chosen, confidence=confidence, spoken=chosen.spoken or parsed.spoken)
        earlier = command_of(question) if question else self.memory.previous
        program = earlier and self._applied(amendment, earlier.program)
        if not earlier or not program:
            return Refuse("That is only part of a command. Please tell me what to do with it.")
        before = (*earlier.words.earlier, earlier.words.text) if earlier.words else ()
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

    def _applied(self, amendment: Amendment, program: Program) -> Program | None:
        kinds = self.world.room.kinds
        if not amendment.additive:
            return amended(program, amendment, kinds)
        added = likewise(program, amendment.thing, kinds)
        if added and self.memory.question:  # it joins the command that is still to be confirmed
            added = Program((*program.actions, *added.actions))
        return added if added and len(added.actions) <= MAX_ACTIONS else None


def about_itself(verb: Verb, memory: Memory) -> AskAgain | Remark:
    """Says why it asked, or what it just did. An open question stays open."""
    if verb is Verb.WHY:
        words = memory.reason or "I haven't asked or refused anything yet."
    else:
        words = memory.last_done or "I haven't done anything yet."
    return AskAgain(memory.question, words) if memory.question else Remark(words)


def _describes_one(text: str) -> bool:
    """As in "the one by the plate", which is no new command whatever the parser makes of it."""
    return re.match(r"(?i)\W*(not )?(the|that|this) (\w+ )?one\b", text) is not None
