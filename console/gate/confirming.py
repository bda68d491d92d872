"""What follows a yes or a no to a readback."""

from dataclasses import replace

from console.gate.command import Command
from console.gate.gate import Gate
from console.gate.outcomes import Cancel, Confirm, Execute
from console.gate.rules import Rule
from parser.meaning import Candidate

_LEAST_OFFERED = 0.02
_PLAUSIBLE = 0.2  # the runner-up's share of the doubt that is left after a no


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
    message = f"On a second reading I must ask again. {other.message}"
    return replace(other, message=message, rule=Rule.REPARSED)


def declined(question: Confirm, gate: Gate) -> Confirm | Cancel:
    """Offers a plausible runner-up, once."""
    command = question.proposal.request
    if question.proposal.resumes or question.rule is Rule.TAUGHT:
        return Cancel("Cancelled.")
    if isinstance(command, Command):
        least = max(_PLAUSIBLE * (1 - command.confidence), _LEAST_OFFERED)
        for rival in command.rivals:
            offer = gate.offer(command, rival) if rival.confidence >= least else None
            if offer and offer.proposal.objections and offer.proposal.plan.losses:
                continue  # a second guess at a loss must at least fit the words
            if offer and offer.proposal.plan.steps != question.proposal.plan.steps:
                return offer
    return Cancel("Cancelled. Please put it in other words.")
