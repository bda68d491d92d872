"""What follows a yes or a no to a readback, and how long either is awaited."""

from console.gate.command import Command
from console.gate.gate import Gate
from console.gate.outcomes import Cancel, Confirm, Execute, Proposal, Question, asking
from console.gate.rules import Rule
from parser.meaning import Candidate
from robot_sim.world.steps import Drive

_LEAST_OFFERED = 0.02
_PLAUSIBLE = 0.2  # the runner-up's share of the doubt that is left after a no
_READ_AT_A_GLANCE = 10  # steps and losses
_TO_READ_A_LINE = 0.5  # seconds


def time_to_answer(question: Question | None, timeout: float) -> float:
    """It grows with what there is to read, to twice the policy's `timeout` at most."""
    if not isinstance(question, Confirm):
        return timeout
    plan = question.proposal.plan
    lines = len(plan.losses) + sum(not isinstance(step, Drive) for step in plan.steps)
    return timeout + min(max(lines - _READ_AT_A_GLANCE, 0) * _TO_READ_A_LINE, timeout)


def confirmed(question: Confirm) -> Execute:
    """The very plan that was read back."""
    if question.proposal.resumes:
        return Execute("Carrying on.", Rule.RESUMED, question.proposal)
    return Execute(question.proposal.readback.statement(), Rule.CONFIRMED, question.proposal)


def reparsed(question: Confirm, again: Candidate, gate: Gate) -> Execute | Confirm:
    """`again` is the parse of the readback. If that is another program, the operator is asked again."""
    command = question.proposal.request
    if not isinstance(command, Command) or again.meaning == command.program:
        return confirmed(question)
    other = gate.offer(command, again) or question
    return asking(other.proposal, Rule.REPARSED, reason="I may have misunderstood.")


def declined(question: Confirm, gate: Gate) -> Confirm | Cancel:
    """Offers a plausible runner-up, once."""
    command = question.proposal.request
    if question.proposal.resumes or question.rule is Rule.TAUGHT:
        return Cancel("Cancelled.")
    if question.proposal.plan.offers_a_safe_way:
        return Cancel("Cancelled. To have it done just as you asked, say “do it anyway”.")
    if isinstance(command, Command):
        least = max(_PLAUSIBLE * (1 - command.confidence), _LEAST_OFFERED)
        for rival in command.rivals:
            offer = gate.offer(command, rival) if rival.confidence >= least else None
            if offer and _is_worth_offering(offer.proposal, question.proposal):
                return offer
    advice = " Please put it in other words." * _was_in_doubt(question, gate.policy.floor)
    return Cancel(f"Cancelled.{advice}")


def _was_in_doubt(question: Confirm, floor: float) -> bool:
    """Other words are no help where it asked for the sake of a danger, a rule or a grave loss."""
    facts = question.proposal.facts
    if facts.mismatch or facts.confidence < floor or question.rule is Rule.REPARSED:
        return True
    is_grave = facts.hazard or facts.ruled or facts.valuable or facts.many
    is_order = isinstance(question.proposal.request, Command)
    return is_order and not (is_grave or question.rule is Rule.ALWAYS)


def _is_worth_offering(offer: Proposal, refused: Proposal) -> bool:
    """It is another plan, fits the words no worse, and has none of the harm that was turned down."""
    harms = {*offer.plan.losses, *offer.plan.hazards}
    is_new = harms.isdisjoint((*refused.plan.losses, *refused.plan.hazards))
    # A second guess at a loss must fit the words altogether.
    fits = {*offer.objections} <= {*(() if harms else refused.objections)}
    return offer.plan.steps != refused.plan.steps and is_new and fits
