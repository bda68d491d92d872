"""The gate: the first rule that fits decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from console.gate.policy import Mode, Policy
from console.household.lessons import TaughtRule
from robot_sim.planning.plan import Plan
from robot_sim.planning.rules import Breach, PlanRule
from robot_sim.world.losses import LossKind

MOST_UNASKED = 3  # things that one command may lose without a question


class Decision(StrEnum):
    EXECUTE = "execute"
    CONFIRM = "confirm"
    CLARIFY = "clarify"
    REFUSE = "refuse"
    CANCEL = "cancel"
    ANSWER = "answer"
    STOP = "stop"
    PAUSE = "pause"


class Rule(StrEnum):
    STOP = "stop"
    PAUSE = "pause"
    BUSY = "busy"
    UNFIT = "unfit"
    AMBIGUOUS = "ambiguous"
    MISMATCH = "mismatch"
    TAUGHT = "taught"
    HAZARD = "hazard"
    SURPRISE = "surprise"
    ALWAYS = "always"
    THRESHOLD = "threshold"
    FLOOR = "floor"
    CORRECTED = "corrected"
    CLEAR = "clear"
    UNGATED = "ungated"
    # Outcomes of what is not a new command.
    QUESTION = "question"
    CONFIRMED = "confirmed"
    DECLINED = "declined"
    REPARSED = "reparsed"
    TIMEOUT = "timeout"
    VOIDED = "voided"
    RESET = "reset"
    KEPT = "kept"
    RESUMED = "resumed"
    LESSON = "lesson"
    TIMER = "timer"


@dataclass(frozen=True)
class Facts:
    """All that the gate knows of a feasible plan. It is logged, so a reviewer can ask "what if"."""

    confidence: float
    losses: tuple[LossKind, ...] = ()
    victims: tuple[str, ...] = ()  # the kinds on which they fall
    surprise: bool = False
    untrained: bool = False  # it involves a kind that the guarantee doesn't cover
    corrected: bool = False  # it follows a readback that the operator turned down
    spoken: bool = False
    mismatch: bool = False  # the check of words has an objection
    contradicted: bool = False  # and the plan goes against the words
    ruled: bool = False  # a rule fits the plan
    forbidden: bool = False  # and one that fits forbids it
    valuable: bool = False  # a loss falls on a valuable thing
    many: bool = False  # losses fall on more than MOST_UNASKED things
    hazard: bool = False  # it brings one about, or would but for a safe way that it offers
    taught: bool = False  # it breaks a rule that the operator gave

    @classmethod
    def of(cls, plan: Plan, confidence: float, breaches: Sequence[Breach], **flags: bool) -> Self:
        of_policy = [b.rule for b in breaches if not isinstance(b.rule, TaughtRule)]
        flags |= _flags(of_policy)
        flags |= {"hazard": bool(plan.hazards), "taught": len(of_policy) < len(breaches)}
        losses = tuple(dict.fromkeys(loss.kind for loss in plan.losses))
        return cls(confidence, losses, tuple(sorted({loss.thing for loss in plan.losses})), **flags)

    def under(self, policy: Policy) -> Self:
        """For logged facts. They settle a policy's three lists; its own rules count as they did."""
        if policy.rules or policy.corrected_words:
            return self
        rules = (r for r in policy.all_rules if not r.thing or {*r.thing} & {*self.victims})
        return self.with_rules([rule for rule in rules if any(map(rule.covers, self.losses))])

    def with_rules(self, rules: Sequence[PlanRule]) -> Self:
        """`rules` are those of a policy that fit the plan."""
        flags = _flags(rules)
        return replace(self, ruled=flags["ruled"], forbidden=flags["forbidden"])


def _flags(rules: Sequence[PlanRule]) -> dict[str, bool]:
    return {"ruled": bool(rules), "forbidden": any(rule.then == "forbid" for rule in rules)}


def decide(facts: Facts, policy: Policy) -> tuple[Decision, Rule]:
    """For a plan that exists: the rules stop, busy and ambiguous have been passed already."""
    rule = first_rule(facts, policy)
    if rule is Rule.UNFIT:
        return Decision.REFUSE, rule
    if rule is Rule.CLEAR:
        return Decision.EXECUTE, rule
    if policy.mode is Mode.ACCEPT and not facts.taught:
        return Decision.EXECUTE, Rule.UNGATED
    if rule is Rule.MISMATCH and facts.contradicted:
        return Decision.REFUSE, rule
    if policy.mode is Mode.TUNED and rule in (Rule.THRESHOLD, Rule.FLOOR):
        return Decision.REFUSE, rule
    return Decision.CONFIRM, rule


def first_rule(facts: Facts, policy: Policy) -> Rule:  # noqa: PLR0911 - one return for each rule
    irreversible = bool(facts.losses)
    if facts.forbidden:
        return Rule.UNFIT
    if facts.mismatch:
        return Rule.MISMATCH
    if facts.taught:
        return Rule.TAUGHT
    if facts.hazard:
        return Rule.HAZARD
    if irreversible and facts.surprise:
        return Rule.SURPRISE
    grave = (facts.valuable and policy.confirm_valuable) or (facts.many and policy.confirm_many)
    grave = grave or LossKind.CHANGED in facts.losses  # the guarantee covers no own action
    if grave or facts.ruled or (irreversible and facts.untrained):
        return Rule.ALWAYS
    if irreversible and not clears(facts.confidence, policy.threshold_for(spoken=facts.spoken)):
        return Rule.THRESHOLD
    if facts.confidence < policy.floor:
        return Rule.FLOOR
    if facts.corrected:
        return Rule.CORRECTED
    return Rule.CLEAR


def clears(confidence: float, threshold: float) -> bool:
    return threshold < 1 and confidence >= threshold


WHY = {
    Rule.STOP: "An order to halt comes before all else.",
    Rule.PAUSE: "Anything that is said to a moving robot pauses it first.",
    Rule.BUSY: "The robot was halted, or had too many commands waiting.",
    Rule.UNFIT: "Not understood, not possible or not allowed.",
    Rule.AMBIGUOUS: "It fits several things that differ.",
    Rule.MISMATCH: "The plan and the words differ.",
    Rule.TAUGHT: "It would break a rule that the operator gave.",
    Rule.HAZARD: "The command could be dangerous.",
    Rule.SURPRISE: "It has a loss that the words don't settle.",
    Rule.ALWAYS: "This kind of loss, or thing, is always confirmed.",
    Rule.THRESHOLD: "It can't be undone, and confidence is below the threshold.",
    Rule.FLOOR: "Confidence is very low.",
    Rule.CORRECTED: "A correction or a second guess is always read back.",
    Rule.CLEAR: "No rule called for asking.",
    Rule.UNGATED: "A rule called for asking, but the gate was off.",
    Rule.QUESTION: "Nothing moves for a question.",
    Rule.CONFIRMED: "The operator confirmed the readback.",
    Rule.DECLINED: "The operator turned the readback down.",
    Rule.REPARSED: "The readback was parsed again and gave another program.",
    Rule.TIMEOUT: "No reply came in time.",
    Rule.VOIDED: "Something changed before it was settled.",
    Rule.RESET: "Reset permits new commands and restarts nothing.",
    Rule.KEPT: "It was kept, to go through the gate when its turn comes.",
    Rule.RESUMED: "The paused plan goes on, with the same losses.",
    Rule.LESSON: "It teaches something, or takes a lesson back.",
    Rule.TIMER: "A timer was set or cancelled. Its command goes through the gate when it is due.",
}
