"""Hands programs to the gate at 0.99 through the public protocol, to see what the check does."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.studies.trials import Case, Trial, try_case
from parser.protocol import ExternalParser
from robot_sim.language.program import Program
from tests.harness.corruptions import corrupted
from tests.harness.doubles import SureParser

_POLICY = Policy(threshold=0.5)


@dataclass(frozen=True)
class Corruption:
    sort: str
    text: str
    program: Program
    has_a_loss: bool
    ran: bool  # unasked


def handed_in(case: Case, program: Program) -> Trial:
    return try_case(case, ExternalParser(SureParser(program)), _POLICY)


def is_objected_to(trial: Trial) -> bool:
    return trial.judgement.rule is Rule.MISMATCH


def try_corruptions(rng: Random, case: Case) -> Iterator[Corruption]:
    """Leaves out those that can't be planned, and those that come to the same as the label."""
    assert isinstance(case.meant, Program)
    for sort, program in corrupted(rng, case.meant, case.world):
        trial = handed_in(case, program)
        if trial.plan and not trial.right:
            ran = trial.judgement.decision is Decision.EXECUTE
            yield Corruption(sort, case.text, program, trial.irreversible, ran)
