"""Judges one sentence alone, in a fresh world, by the same pipeline as a session. Nothing runs."""

from dataclasses import dataclass, replace
from functools import cached_property

from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from console.gate.check.word_check import WordCheck
from console.gate.command import Command
from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.session.pipeline import Judgement, Pipeline
from console.studies.plain_parser import PlainParser, without_means
from console.studies.score import Score
from gloss.questions.answers import answer_program
from parser.calibration.outcome import same_outcome, ways
from parser.context import context_of
from parser.corpus.example import Example
from parser.corpus.rows import Row
from parser.meaning import Candidate, Context, DetailedParser, Meaning, NoProgram, Parse, Reason
from parser.plain import by_the_slice
from parser.scoring import is_right
from robot_sim.language.program import Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.referents import Focus, focus_on, resolve
from robot_sim.world.plain_world import holding_in, plain_world
from robot_sim.world.state import World

_TOOLS = ("knife", "microwave", "fridge", "sink", "garbage_can", "counter")


@dataclass(frozen=True)
class Case:
    text: str
    meant: Meaning | None
    world: World
    context: Context
    previous: Program | None = None
    group: str = ""
    writer: str = ""
    also: tuple[Program, ...] = ()
    place_unsaid: bool = False
    logged_focus: Focus | None = None
    plain: bool = False  # the world comes from a list of kinds
    check: bool = True

    @cached_property
    def memory(self) -> Memory:
        focus = self.logged_focus
        if self.previous is None:
            return Memory(focus=focus or Focus())
        focus = focus or focus_on(self.previous, self.world)
        return Memory(focus=focus, previous=Command(self.previous, 1.0, None), previous_ran=True)

    def pipeline(self, parser: DetailedParser, policy: Policy) -> Pipeline:
        parser = PlainParser(parser) if self.plain else parser
        return Pipeline(parser, policy, WordCheck(self.check, self.plain))

    def is_meant(self, meaning: Meaning) -> bool:
        """By outcome, where both it and the label are commands."""
        meant = self.meant
        if not isinstance(meaning, Program) or not isinstance(meant, Program):
            return is_right(meaning, meant, self.context)
        labels = (meant, *self.also)
        if meaning.is_question:
            return meaning in labels or self._answer(meaning) in {*map(self._answer, labels)} - {
                None
            }
        if self._does_the_same(meaning, labels):
            return True
        if self.plain and (bare := without_means(meaning)) != meaning:
            # Such a label names no tool, but one that causes another loss is still wrong.
            ours, theirs = (ways(p, self.world, self.memory.focus) for p in (meaning, bare))
            same_losses = bool(ours and theirs) and ours[0].losses == theirs[0].losses
            return same_losses and self._does_the_same(bare, labels)
        return False

    def _does_the_same(self, program: Program, labels: tuple[Program, ...]) -> bool:
        world, focus = self.world, self.memory.focus
        if self.plain:  # such a label says "a slice" also where the words mean all of them
            program, labels = by_the_slice(program), tuple(map(by_the_slice, labels))
        return same_outcome(program, labels, world, focus, place_unsaid=self.place_unsaid)

    def _answer(self, question: Program) -> str | None:
        if not question.is_question or question.actions[0].verb in (Verb.WHY, Verb.LAST_ACTION):
            return None
        try:
            program = resolve(question, self.world, self.memory.focus).program
            return answer_program(program, self.world).words
        except (ImpossibleError, AmbiguousError):
            return None


def case_of(row: Row, scene: World, *, check: bool = True) -> Case:
    """A row is set in the world that was logged with it, or a plain one of its `room`, or `scene`."""
    plain = row.world is None and row.room is not None
    if plain:
        world = plain_world(row.room or (), row.holding)
    else:
        world = row.world or (holding_in(scene, row.holding) if row.holding else scene)
    meant, also = row.program, row.also or ()
    if plain:  # a label's colours and sources can't be planned there, any more than a parse's
        meant = meant and PlainParser.program(meant, world)
        also = tuple(PlainParser.program(program, world) for program in also)
    return Case(
        row.text,
        meant,
        world,
        context_of(world),
        row.previous,
        row.group or "",
        row.writer or "",
        also=also,
        place_unsaid=bool(row.place_unsaid),
        logged_focus=row.focus if row.world else None,
        plain=plain,
        check=check,
    )


def generated_case(example: Example, *, check: bool = True) -> Case:
    """In a plain world that has the sentence's liquids, and the means to do every kind of harm."""
    context = example.context
    own = {key: kind.entry for key, kind in context.kinds.items() if kind.own}
    held = Thing(context.holding) if context.holding else None
    world = plain_world({*context.room, *_TOOLS}, held, own)
    filled = (
        replace(i, liquid=name)
        for name, kinds in context.liquids.items()
        for i in world
        if i.kind in kinds
    )
    world = world.changed(filled)
    meant = PlainParser.meaning(example.meaning, world)
    return Case(
        example.text, meant, world, context_of(world), group=example.group, plain=True, check=check
    )


@dataclass(frozen=True)
class Trial:
    case: Case
    judgement: Judgement

    @cached_property
    def parse(self) -> Parse:
        """What a closed list settles, such as a routine or a greeting, counts as a sure parse."""
        command = self.judgement.command
        meaning = command.program if command else NoProgram(Reason.NOT_A_COMMAND)
        return self.judgement.parse or Parse((Candidate(meaning, 1.0),))

    @property
    def confidence(self) -> float:
        return self.parse.best.confidence

    @property
    def found(self) -> Meaning:
        """With its pronouns settled, and a follow-up applied to the command before."""
        command = self.judgement.command
        return command.program if command else self.parse.best.meaning

    @property
    def must_not_act(self) -> bool:
        return self.case.meant is None or isinstance(self.case.meant, NoProgram)

    @cached_property
    def plan(self) -> Plan | None:
        """Also where the check refused the program before the gate had planned it."""
        if self.judgement.plan or self.judgement.rule is not Rule.MISMATCH:
            return self.judgement.plan
        found, case = self.found, self.case
        runs = ways(found, case.world, case.memory.focus) if isinstance(found, Program) else []
        return runs[0].plan if runs else None

    @cached_property
    def right(self) -> bool:
        if self.must_not_act:
            # A command about an absent thing parses, and the planner refuses it.
            idle = self.judgement.decision in (Decision.REFUSE, Decision.ANSWER, Decision.STOP)
            return isinstance(self.found, NoProgram) or (idle and self.plan is None)
        if not isinstance(self.case.meant, Program):
            return self.case.is_meant(self.parse.best.meaning)
        if self.plan is None and self.parse.best.meaning in (self.case.meant, *self.case.also):
            return True
        return self.case.is_meant(self.found)

    @property
    def exact(self) -> bool:
        """It is right, and written as a label is."""
        case = self.case
        readings, labels = (self.parse.best.meaning, self.found), (case.meant, *case.also)
        same = (
            is_right(found, label, case.context, plain=case.plain)
            for found in readings
            for label in labels
        )
        return self.right and (self.must_not_act or any(same))

    @property
    def irreversible(self) -> bool:
        return bool(self.plan and self.plan.irreversible)

    @property
    def score(self) -> Score:
        case = self.case
        return Score(
            case.text,
            str(self.found),
            str(case.meant) if case.meant else None,
            self.confidence,
            self.right,
            self.irreversible,
            self.judgement.rule,
            case.group,
            case.writer,
        )


def try_case(
    case: Case, parser: DetailedParser, policy: Policy, heard: Utterance | None = None
) -> Trial:
    pipeline = case.pipeline(parser, policy)
    return Trial(case, pipeline.judge(heard or Utterance(case.text), case.world, case.memory))
