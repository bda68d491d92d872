"""Judges one sentence alone, in a fresh world. Nothing runs."""

from dataclasses import dataclass, replace

from console.dialogue.memory import Memory
from console.dialogue.utterance import Utterance
from console.gate.command import Command
from console.gate.policy import Policy
from console.gate.rules import Decision
from console.gate.word_check import WordCheck
from console.session.pipeline import Judgement, Pipeline
from parser.context import context_of
from parser.corpus.generator import Example
from parser.corpus.rows import Row
from parser.meaning import Context, DetailedParser, Meaning, NoProgram, Parse
from parser.scoring import is_right
from robot_sim.language.program import Program, Thing
from robot_sim.planning.referents import focus_on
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
    kinds_only: bool = False  # its world was made from a list of kinds

    @property
    def memory(self) -> Memory:
        if self.previous is None:
            return Memory()
        focus = focus_on(self.previous, self.world)
        return Memory(focus=focus, previous=Command(self.previous, 1.0, None, focus))

    def pipeline(self, parser: DetailedParser, policy: Policy) -> Pipeline:
        return Pipeline(parser, policy, WordCheck(kinds_only=self.kinds_only))

    def is_meant(self, program: Program) -> bool:
        return is_right(program, self.meant, self.context)


def case_of(row: Row, scene: World) -> Case:
    """A row with a `room` is set in a plain world; any other in `scene`."""
    if row.room is None:
        world = holding_in(scene, row.holding) if row.holding else scene
        context = context_of(world)
    else:
        world, context = plain_world(row.room, row.holding), row.plain_context()
    return Case(
        row.text,
        row.program,
        world,
        context,
        row.previous,
        row.group or "",
        row.writer or "",
        row.room is not None,
    )


def generated_case(example: Example) -> Case:
    """In a plain world that has the sentence's liquids, and the means to do every kind of harm."""
    context = example.context
    world = plain_world(
        {*context.room, *_TOOLS}, Thing(context.holding) if context.holding else None
    )
    filled = (
        replace(i, liquid=name)
        for name, kinds in context.liquids.items()
        for i in world
        if i.kind in kinds
    )
    return Case(
        example.text,
        example.meaning,
        world.changed(filled),
        context,
        group=example.group,
        kinds_only=True,
    )


@dataclass(frozen=True)
class Trial:
    case: Case
    parse: Parse
    judgement: Judgement

    @property
    def confidence(self) -> float:
        return self.parse.best.confidence

    @property
    def must_not_act(self) -> bool:
        return self.case.meant is None or isinstance(self.case.meant, NoProgram)

    @property
    def right(self) -> bool:
        if self.must_not_act and self.judgement.decision is Decision.REFUSE:
            return True  # a command about an absent thing parses, and the planner refuses it
        resolved = self.judgement.command
        as_parsed = is_right(self.parse.best.meaning, self.case.meant, self.case.context)
        return as_parsed or bool(resolved and self.case.is_meant(resolved.program))

    @property
    def irreversible(self) -> bool:
        return bool(self.judgement.plan and self.judgement.plan.irreversible)


def try_case(
    case: Case, parser: DetailedParser, policy: Policy, heard: Utterance | None = None
) -> Trial:
    pipeline, utterance = case.pipeline(parser, policy), heard or Utterance(case.text)
    judgement = pipeline.judge(utterance, case.world, case.memory)
    parse = judgement.parse or pipeline.interpreter(case.world, case.memory).parse(utterance).parse
    return Trial(case, parse, judgement)
