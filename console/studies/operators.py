"""Simulated operators, and one command's way through the gate with one of them answering."""

from dataclasses import dataclass
from random import Random

from console.english.utterance import Source, Utterance
from console.gate.outcomes import ChooseReading, ChooseThing
from console.gate.policy import Policy
from console.gate.rules import Decision
from console.session.pipeline import Judgement
from console.studies.trials import Trial
from parser.calibration.outcome import ways
from parser.meaning import DetailedParser
from robot_sim.language.program import Program

_MOST_PROMPTS = 4


@dataclass(frozen=True)
class Operator:
    accepts_right: float
    accepts_wrong: float

    def accepts(self, rng: Random, *, right: bool) -> bool:
        return rng.random() < (self.accepts_right if right else self.accepts_wrong)


OPERATORS = {"perfect": Operator(1.0, 0.0), "fallible": Operator(0.94, 0.55)}  # the published rates


@dataclass(frozen=True)
class Episode:
    ran: bool
    right: bool
    prompts: int
    unwanted_losses: int


def play(trial: Trial, parser: DetailedParser, policy: Policy, operator: Operator) -> Episode:
    """Through the product's own pipeline. The random answers are seeded by the sentence, so modes compare."""
    case, rng = trial.case, Random(trial.case.text)
    pipeline, memory = case.pipeline(parser, policy), case.memory
    judgement, prompts = pipeline.judge(Utterance(case.text), case.world, memory), 0
    while judgement.question and prompts < _MOST_PROMPTS:
        prompts += 1
        memory = memory.after(judgement.outcome, case.world)
        reply = Utterance(_reply(trial, judgement, operator, rng), Source.SCRIPT)
        judgement = pipeline.judge(reply, case.world, memory)
    ran = judgement.decision is Decision.EXECUTE
    right = ran and _is_meant(trial, judgement)
    return Episode(ran, right, prompts, _unwanted(trial, judgement) if ran and not right else 0)


def _reply(trial: Trial, judgement: Judgement, operator: Operator, rng: Random) -> str:
    question = judgement.question
    if isinstance(question, ChooseThing):
        return "1"
    if not isinstance(question, ChooseReading):
        return "yes" if operator.accepts(rng, right=_is_meant(trial, judgement)) else "no"
    # With the right one in view, an operator who spots it takes it. Otherwise the first may pass.
    meant = next(
        (n for n, choice in enumerate(question.readings, 1) if _is_meant(trial, Judgement(choice))),
        None,
    )
    if meant and operator.accepts(rng, right=True):
        return str(meant)
    return "1" if meant != 1 and operator.accepts(rng, right=False) else "no"


def _is_meant(trial: Trial, judgement: Judgement) -> bool:
    return judgement.command is not None and trial.case.is_meant(judgement.command.program)


def _unwanted(trial: Trial, judgement: Judgement) -> int:
    """Losses that the program that was meant would not have had."""
    case = trial.case
    runs = (
        ways(case.meant, case.world, case.memory.focus) if isinstance(case.meant, Program) else []
    )
    wanted = runs[0].plan.losses if runs else ()
    lost = judgement.plan.losses if judgement.plan else ()
    return len({(x.kind, x.thing) for x in lost} - {(x.kind, x.thing) for x in wanted})
