"""The gate's first rules, which need no parser: stop, busy, and input that is unfit on its face."""

from console.dialogue.refusals import HELP
from console.dialogue.replies import HALTING, Reply
from console.dialogue.utterance import MAX_COMMAND, Utterance
from console.gate.rules import Decision, Rule
from console.session.proposal import Judgement, refusal
from console.session.state import State


def opening(  # noqa: PLR0911 - one return for each rule
    utterance: Utterance, reply: Reply | None, state: State = State.READY, last_words: str = ""
) -> Judgement | None:
    """None if the input has to be judged."""
    objects = reply in HALTING
    if reply is Reply.STOP or (objects and state is State.MOVING):
        return Judgement(Decision.STOP, Rule.STOP, "Halted. Say “reset” to go on.")
    if state is State.MOVING:
        return refusal("I'm still moving, and I don't queue commands.", rule=Rule.BUSY)
    if reply is Reply.RESET:
        return Judgement(Decision.ANSWER, Rule.RESET, "Ready. Nothing has been restarted.")
    if state is State.STOPPED:
        return refusal("I'm halted. Say “reset” before a new command.", rule=Rule.BUSY)
    if utterance.fault:
        return refusal(utterance.fault)
    if len(utterance.text) > MAX_COMMAND:
        return refusal(f"That is over {MAX_COMMAND} characters. Please make it shorter.")
    if (objects and state is State.THINKING) or (reply is Reply.CANCEL and state is State.WAITING):
        return Judgement(Decision.CANCEL, Rule.DECLINED, "Cancelled.")
    if state is State.WAITING or reply in (None, Reply.UNDO):
        return None
    if words := {Reply.AGAIN: last_words, Reply.HELP: HELP}.get(reply):
        return Judgement(Decision.ANSWER, Rule.QUESTION, words)
    return refusal("Nothing is waiting for an answer.")
