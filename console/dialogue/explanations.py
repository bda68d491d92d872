"""The answer to "why?"."""

from console.gate.outcomes import (
    Cancel,
    ChooseThing,
    Confirm,
    ConfirmLesson,
    Execute,
    Forbid,
    Outcome,
    Pause,
    Refuse,
    Stop,
    command_of,
    proposal_of,
)
from console.gate.rules import Rule
from console.gate.wording import objected

_ASKED_BECAUSE = {
    Rule.TAUGHT: "it would break a rule that I was given",
    Rule.HAZARD: "it could be dangerous",
    Rule.SURPRISE: "it can't be undone, and your words left room for doubt about it",
    Rule.ALWAYS: "I always ask before a loss like that",
    Rule.THRESHOLD: "it can't be undone, and I was {sure}, which isn't enough for that",
    Rule.FLOOR: "I was only {sure}",
    Rule.CORRECTED: "it replaces something else, and I always read that back",
    Rule.REPARSED: "I may have misunderstood you",
}


def reason_for(outcome: Outcome) -> str | None:  # noqa: C901, PLR0911 - one return for each outcome
    """None for an outcome that raises no "why?" of its own."""
    proposal = proposal_of(outcome)
    match outcome:
        case ChooseThing():
            return "I asked because your words fit several things, and I didn't want to guess."
        case Refuse() | Forbid() if outcome.rule is not Rule.BUSY:
            return f"I did nothing, for this reason: {outcome.message}"
        case Stop() | Pause():
            return "I stand still as soon as anything is said to me while I move, or I hear “stop”."
        case Cancel(rule=Rule.TIMEOUT):
            return "I cancelled it because no answer came in time."
        case Execute() | Confirm() if outcome.proposal.sources:
            return f"That was for the sake of this rule: {outcome.proposal.sources}."
        case ConfirmLesson():
            return "I asked because it changes what I do from now on."
        case Execute() if (command := command_of(outcome)) and command.unasked:
            return f"Nobody asked me to: {command.unasked}."
        case Execute(rule=Rule.CLEAR):
            return (
                f"I was told to {outcome.proposal.readback.order}, and no rule called for asking."
            )
    if proposal is None or isinstance(outcome, Execute):
        return None
    if outcome.rule is Rule.MISMATCH:
        return f"I asked because I may have misunderstood you. {objected(proposal.objections)}"
    sure = f"{int(100 * proposal.facts.confidence)}% sure that I had understood"
    return f"I asked because {_ASKED_BECAUSE[outcome.rule].format(sure=sure)}."
