"""The way from one input to its outcome. The session, `parse`, the studies and what-if all use it."""

from dataclasses import dataclass, replace

from console.dialogue.answers import Accepted, Declined
from console.dialogue.inputs import for_afterwards, read_input
from console.dialogue.interpreter import Intent, Interpreter, Parsed
from console.dialogue.memory import Memory
from console.dialogue.replies import has_negation
from console.dialogue.routines import nearest_routine
from console.dialogue.utterance import Utterance
from console.faults import traceback_of
from console.gate.command import Command, Undo
from console.gate.confirming import confirmed, declined, reparsed
from console.gate.gate import Gate, Paraphraser
from console.gate.outcomes import (
    Confirm,
    Keep,
    Outcome,
    Question,
    Refuse,
    command_of,
    proposal_of,
    question_of,
)
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Rule
from console.gate.word_check import WordCheck
from console.session.precheck import precheck
from console.session.state import State
from parser.context import context_of
from parser.meaning import DetailedParser, NoProgram, Parse, Reason
from parser.protocol import ParserError
from robot_sim.language.reader import read_program
from robot_sim.planning.plan import Plan
from robot_sim.world.state import World


@dataclass(frozen=True)
class Judgement:
    """An outcome, with what the parser made of the input if it saw it."""

    outcome: Outcome
    parsed: Parsed | None = None
    exception: str | None = None  # the traceback of the fault that led to the outcome

    @property
    def decision(self) -> Decision:
        return self.outcome.decision

    @property
    def rule(self) -> Rule:
        return self.outcome.rule

    @property
    def parse(self) -> Parse | None:
        return self.parsed.parse if self.parsed else None

    @property
    def command(self) -> Command | None:
        return command_of(self.outcome)

    @property
    def question(self) -> Question | None:
        return question_of(self.outcome)

    @property
    def plan(self) -> Plan | None:
        proposal = proposal_of(self.outcome)
        return proposal.plan if proposal else None


@dataclass(frozen=True)
class Pipeline:
    """It changes nothing, so any thread may use it."""

    parser: DetailedParser
    policy: Policy
    check: WordCheck = WordCheck()  # noqa: RUF009 - frozen
    paraphraser: Paraphraser | None = None

    def judge(
        self, utterance: Utterance, world: World, memory: Memory, *, interrupting: bool = False
    ) -> Judgement:
        """`interrupting` is for what was said to a moving robot. Any fault becomes a refusal."""
        try:
            return self._judge(utterance, world, memory, interrupting=interrupting)
        except Exception as error:  # noqa: BLE001 - a parser may be anyone's
            cause = f": {error}" if isinstance(error, ParserError) else ""
            problem = f"Something went wrong in working that out, so I did nothing{cause}."
            return Judgement(Refuse(problem[:300]), exception=traceback_of(error))

    def _judge(
        self, utterance: Utterance, world: World, memory: Memory, *, interrupting: bool
    ) -> Judgement:
        reply, state = read_input(utterance), State.WAITING if memory.question else State.READY
        if outcome := precheck(utterance, reply, state, world, memory):
            return Judgement(outcome)
        later = for_afterwards(utterance) if interrupting else None
        interpreter, parsed = self.interpreter(world, memory), None
        if (intent := interpreter.without_parser(later or utterance, reply)) is None:
            parsed = interpreter.parse(later or utterance)
            intent = interpreter.interpret(parsed)
        if later and isinstance(intent, Command):
            return Judgement(self._keep(intent, later.text))
        if interrupting and isinstance(intent, Command | Undo):
            intent = replace(intent, corrected=True)
        outcome = self.decide(intent, world)
        return Judgement(self._or_routine(outcome, parsed, world) if parsed else outcome, parsed)

    def interpreter(self, world: World, memory: Memory) -> Interpreter:
        context = replace(context_of(world), sampling=self.policy.search == "nucleus")
        return Interpreter(self.parser, context, world, memory)

    def decide(self, intent: Intent, world: World) -> Outcome:
        gate = Gate(world, self.policy, self.check, self.parser.trained_kinds, self.paraphraser)
        match intent:
            case Command():
                return gate.judge(intent)
            case Undo():
                return gate.judge_undo(intent)
            case Declined(question):
                return declined(question, gate)
            case Accepted(question, picked=False) if self._reparses(question):
                again = self.parser.parse(question.proposal.gloss, context_of(world))
                return reparsed(question, again.best, gate)
            case Accepted(question):
                return confirmed(question)
            case _:
                return intent

    def _keep(self, command: Command, text: str) -> Keep:
        corrects = command.follows is not None and not command.follows.additive
        is_clear = command.confidence >= self.policy.floor and not (corrects or has_negation(text))
        return Keep(f"I'll come to “{text}” after this.", is_clear)

    def _reparses(self, question: Confirm) -> bool:
        wanted = self.policy.mode is Mode.REPARSED and question.rule is not Rule.REPARSED
        command = question.proposal.request
        is_parsed = isinstance(command, Command) and command.words is not None
        return wanted and is_parsed and bool(question.proposal.gloss)

    def _or_routine(self, outcome: Outcome, parsed: Parsed, world: World) -> Outcome:
        """Offers a routine for words that nearly name one, and that the parser couldn't follow."""
        meaning = parsed.parse.best.meaning
        negated = isinstance(meaning, NoProgram) and meaning.reason is Reason.NEGATED
        failed = isinstance(outcome, Refuse) or outcome.rule is Rule.MISMATCH
        if negated or not failed or not (found := nearest_routine(parsed.words.text, world)):
            return outcome
        routine, wording = found
        guess = Command(read_program(routine.program), 1.0, None, corrected=True)
        offer = self.decide(replace(guess, spoken=parsed.spoken), world)
        if not isinstance(offer, Confirm):
            return outcome
        return replace(offer, message=f"Do you mean “{wording}”? {offer.message}")
