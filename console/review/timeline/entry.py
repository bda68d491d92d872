"""One line of a timeline: an input or a change of policy, and what came of it."""

from dataclasses import dataclass

from console.gate.policy import Policy
from console.gate.rules import Facts
from console.log.format import FACT_BITS
from robot_sim.world.losses import LossKind

FLAGS = {
    "margin": "ran unasked just above the threshold",
    "unsure": "ran unasked at less than an even chance",
    "ungated": "ran with the gate off, where it would have asked",
    "hasty": "confirmed too fast to have been read",
    "objected": "confirmed over an objection",
    "overridden": "confirmed against a rule that was taught",
    "hazard": "ran after a warning of a hazard",
    "grave": "lost something valuable, or many things",
    "regret": "stopped or undone right after",
    "restated": "corrected or said again right after",
    "missed": "what it lost was asked for soon after",
    "sought": "what it put away was asked for right after",
    "policy": "the policy was changed",
    "interrupted": "the plan was cut off",
}


@dataclass(slots=True)
class Entry:
    seq: int
    session: str
    time: str
    operator: str
    policy: Policy
    # From here to `set_by`, in the order of the log's summary.
    text: str
    source: str
    decision: str
    rule: str
    program: str | None
    confidence: float
    threshold: float
    losses: str  # their kinds, with spaces between
    victims: str
    bits: int | None  # the facts as FACT_BITS has them; None unless the gate weighed a plan
    reply: str | None
    waited: float | None
    words: int
    objections: str = ""  # their kinds, with commas between
    question: int | None = None
    answers: int | None = None
    set_by: str = ""  # of a timer that is due: the words that set it
    # What the records around it tell.
    outcome: str = ""  # of a plan: done, halted, failed or interrupted
    answer: str = ""  # to a readback: yes, no or none
    flags: tuple[str, ...] = ()
    is_command: bool = False  # it stands alone: no reply, answer, correction or timer
    is_input: bool = False  # false for all but one record of words that were logged twice
    asked_in: int = (
        0  # the seq of the question that it answers, or of the command that set its timer
    )
    ran_in: int = 0  # the seq of the decision that set it off, which may be its own
    log: int = 0  # the number of its log, among those that are open

    @property
    def weighed(self) -> bool:
        """The gate weighed a plan here."""
        return self.bits is not None

    @property
    def can_be_judged(self) -> bool:
        """It is a command, or a correction or choice that gave the gate a new plan."""
        return self.is_command or self.weighed

    def facts(self) -> Facts:
        flags = {name: bool((self.bits or 0) & bit) for name, bit in FACT_BITS.items()}
        losses, victims = tuple(map(LossKind, self.losses.split())), tuple(self.victims.split())
        return Facts(self.confidence, losses, victims, **flags)
