"""The way from one input to its outcome. The session, `parse`, the studies and what-if all use it."""

from dataclasses import dataclass, replace

from console.dialogue.answers import Accepted, CheckSteps, Declined
from console.dialogue.dialogue import Dialogue
from console.dialogue.interpreter import Intent, Interpreter, Parsed
from console.dialogue.memory import Memory
from console.dialogue.own_actions import parse_with_own
from console.english.reading import read
from console.english.said import Said
from console.english.utterance import Utterance
from console.faults import traceback_of
from console.gate.check.word_check import WordCheck
from console.gate.command import Command, Undo
from console.gate.confirming import confirmed, declined, reparsed
from console.gate.gate import Gate, Paraphraser
from console.gate.outcomes import (
    Answer,
    AskAgain,
    ChooseThing,
    Confirm,
    Outcome,
    Question,
    Refuse,
    command_of,
    prefaced,
    proposal_of,
    question_of,
)
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Rule
from console.session.at_once import decide_at_once
from console.session.state import State
from parser.context import context_of
from parser.meaning import DetailedParser, Parse
from parser.protocol import ParserError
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

    def judge(self, utterance: Utterance, world: World, memory: Memory) -> Judgement:
        """For an input to a robot at rest. A session takes these two steps on two threads."""
        said, state = Said.of(utterance, world), State.WAITING if memory.question else State.READY
        outcome = decide_at_once(said, state, world, memory)
        return Judgement(outcome) if outcome else self.follow(said, world, memory)

    def follow(
        self, said: Said, world: World, memory: Memory, *, interrupting: bool = False
    ) -> Judgement:
        """`interrupting` is for what was said to a moving robot. Any fault becomes a refusal."""
        try:
            dialogue = Dialogue(self.interpreter(world, memory), self.policy.floor)
            understood = dialogue.understand(said, interrupting=interrupting)
            outcome = self.decide(understood.intent, world, memory)
            outcome = self._gate(world, memory).or_guess(outcome, understood.guess)
            if isinstance(outcome, Answer) and isinstance(memory.question, ChooseThing):
                outcome = AskAgain(memory.question, outcome.message)  # it may help to choose
            outcome = prefaced(outcome, understood.preface) if understood.preface else outcome
            return Judgement(outcome, understood.parsed)
        except Exception as error:  # noqa: BLE001 - a parser may be anyone's
            cause = f": {error}" if isinstance(error, ParserError) else ""
            problem = f"Something went wrong in working that out, so I did nothing{cause}."
            return Judgement(Refuse(problem[:300]), exception=traceback_of(error))

    def interpreter(self, world: World, memory: Memory) -> Interpreter:
        context = replace(context_of(world), sampling=self.policy.search == "nucleus")
        world = memory.household.with_homes(world)
        words = tuple(word for word in self.policy.corrected_words if not word.problem_in(world))
        memory = replace(memory, corrected_words=words)
        return Interpreter(self.parser, context, world, memory, self.policy.confirm_by_name)

    def decide(self, intent: Intent, world: World, memory: Memory = Memory()) -> Outcome:  # noqa: B008 - frozen
        gate = self._gate(world, memory)
        match intent:
            case Command():
                return gate.judge(intent)
            case Undo():
                return gate.judge_undo(intent)
            case CheckSteps(question, steps):
                return gate.against(steps) or question
            case Declined(question):
                return declined(question, gate)
            case Accepted(question, picked=False) if self._reparses(question):
                gloss = read(question.proposal.gloss, world)
                again = parse_with_own(self.parser, gloss, context_of(world))
                return reparsed(question, again.best, gate)
            case Accepted(question):
                return confirmed(question)
            case _:
                return intent

    def _gate(self, world: World, memory: Memory) -> Gate:
        world, kinds = memory.household.with_homes(world), self.parser.trained_kinds
        return Gate(world, self.policy, self.check, kinds, self.paraphraser, memory.taught_rules)

    def _reparses(self, question: Confirm) -> bool:
        wanted = self.policy.mode is Mode.REPARSED and question.rule is not Rule.REPARSED
        command = question.proposal.request
        is_parsed = isinstance(command, Command) and command.words is not None
        return wanted and is_parsed and bool(question.proposal.gloss)
