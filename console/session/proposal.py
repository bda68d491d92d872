"""A reading of a command on its way through the gate, and the judgement that it gets."""

from dataclasses import dataclass

from console.gate.rules import Decision, Facts, Rule
from parser.meaning import Candidate
from robot_sim.language.program import Program, State
from robot_sim.planning.plan import Pins, Plan
from robot_sim.planning.referents import Focus


@dataclass(frozen=True)
class Proposal:
    program: Program
    confidence: float
    named: frozenset[str] = frozenset()  # kinds and liquids that the operator truly named
    presupposed: frozenset[tuple[str, State]] = frozenset()
    pins: Pins = ()
    rivals: tuple[Candidate, ...] = ()
    doubt: str | None = None  # the least sure token
    hedged: bool = False
    corrected: bool = False
    spoken: bool = False


@dataclass(frozen=True)
class Judgement:
    decision: Decision
    rule: Rule
    readback: str
    proposal: Proposal | None = None
    plan: Plan | None = None
    facts: Facts | None = None
    statement: str = ""  # what the robot says if it does go ahead
    gloss: str = ""  # the order as it was read back, for the re-parsed mode
    doubt: str | None = None
    candidates: tuple[Candidate, ...] = ()
    options: tuple[str, ...] = ()  # in words
    items: tuple[str, ...] = ()  # for "which one?": the id behind each option
    choices: tuple["Judgement", ...] = ()  # in selection mode: the judgement behind each option
    focus: Focus | None = None
    undoes: int | None = None  # the place in the history of the command that it takes back

    @property
    def waits(self) -> bool:
        return self.decision in (Decision.CONFIRM, Decision.CLARIFY)


def refusal(reason: str, proposal: Proposal | None = None, rule: Rule = Rule.UNFIT) -> Judgement:
    return Judgement(Decision.REFUSE, rule, reason, proposal)
