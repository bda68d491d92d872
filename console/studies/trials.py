"""Judges one sentence alone, in a fresh world. Nothing runs."""

from dataclasses import dataclass, replace

from console.dialogue.utterance import Utterance
from console.gate.policy import Policy
from console.gate.rules import Decision
from console.session.judge import Judge
from console.session.proposal import Judgement, Proposal
from console.session.weighing import Scales
from parser.context import context_of
from parser.corpus.generator import Example
from parser.corpus.rows import Row
from parser.meaning import Context, DetailedParser, Meaning, NoProgram, Parse
from parser.scoring import is_right
from robot_sim.language.program import ROLES, Program, Role, Thing
from robot_sim.planning.referents import Focus
from robot_sim.world.plain_world import holding_in, plain_world
from robot_sim.world.state import HAND, World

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

    def judge(self, parser: DetailedParser, policy: Policy) -> Judge:
        focus = _focus(self.previous, self.world) if self.previous else Focus()
        scales = Scales(self.world, policy, parser.trained_kinds, focus)
        return Judge(
            parser,
            scales,
            self.context,
            previous=Proposal(self.previous, 1.0) if self.previous else None,
        )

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
        row.text, row.program, world, context, row.previous, row.group or "", row.writer or ""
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
    return Case(example.text, example.meaning, world.changed(filled), context, group=example.group)


def _focus(previous: Program, world: World) -> Focus:
    found: dict[Role, list[str]] = {role: [] for role in Role}
    for action in previous.actions:
        for role, arg in zip(ROLES[action.verb], action.args, strict=True):
            items = [i for i in world if i.kind == arg.head and arg.color in (None, i.color)]
            items = sorted(
                items or [i for i in world if i.kind == arg.head], key=lambda i: i.place != HAND
            )
            found[role] += [item.id for item in items[: None if arg.every else arg.count]]
    return Focus(tuple(found[Role.THING]), tuple(found[Role.PLACE]))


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
        resolved = self.judgement.proposal
        as_parsed = is_right(self.parse.best.meaning, self.case.meant, self.case.context)
        return as_parsed or bool(resolved and self.case.is_meant(resolved.program))

    @property
    def irreversible(self) -> bool:
        return bool(self.judgement.plan and self.judgement.plan.irreversible)


def try_case(
    case: Case, parser: DetailedParser, policy: Policy, heard: Utterance | None = None
) -> Trial:
    judge, utterance = case.judge(parser, policy), heard or Utterance(case.text)
    parse = judge.parse(utterance)
    return Trial(case, parse, judge.understood(utterance, parse))
